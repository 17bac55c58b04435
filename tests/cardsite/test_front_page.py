import re

import pytest


def test_a_player_is_led_back_to_their_table(match, cast, as_user):
    way_back = f'href="/events/{match.event.code}/me/'
    for path in ("/", "/events/"):
        assert way_back in as_user(cast.player).get(path).text
        assert way_back not in as_user(cast.outsider).get(path).text


@pytest.mark.parametrize(
    ("path", "sections"),
    [("/", []), ("/formats/", ["Decks"]), ("/play/", ["Play"]), ("/matches/{match.pk}/", ["Events"])],
)
def test_the_masthead_marks_the_section(match, client, path, sections):
    masthead = client.get(path.format(match=match)).text.partition("</header>")[0]
    assert re.findall(r'aria-current="true">(\w+)', masthead) == sections
