import re

from tests.data import TD01
from tests.tournaments.running import pair


def test_the_match_leads_to_each_missing_deck_and_back(new_event, cast, as_user):
    organiser, page = as_user(cast.organiser), pair(new_event("AB")).matches.get().get_absolute_url()
    for missing in (2, 1):
        ways = re.findall(r'href="(/seats/\d+/\?next=[^"]+)"', organiser.get(page).text)
        assert len(ways) == missing
        assert organiser.post(ways[0], {"text": TD01}).url == page
    assert "First register a deck" not in organiser.get(page).text
