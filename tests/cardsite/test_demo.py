import re
from collections import Counter

import pytest
from django.apps import apps

from cardsite import demo
from decks.builder.models import Deck
from decks.builder.services import copy_deck
from decks.games.registry import GAMES
from foundation.accounts.models import User
from foundation.accounts.services import issue_owner_link
from foundation.throttles.models import Allowance
from tests.data import ODDITY, WINGAL, import_rows
from tournaments.disputes.models import Case
from tournaments.events import entries, services
from tournaments.events.models import Event, Match
from tournaments.leagues.models import Season
from tournaments.leagues.tables import tables_of
from tournaments.online.models import Table
from tournaments.simulations.services import simulate_match

pytestmark = pytest.mark.usefixtures("db")


def test_an_empty_site_is_filled_once_with_labelled_samples(client):
    issue_owner_link()
    demo.fill_empty_site()
    demo.fill_empty_site()
    starters = sum(len(game.starter_decks) for game in GAMES.values())
    assert [deck.is_sample for deck in Deck.objects.all()] == [True] * starters
    assert client.get("/events/").text.count(">Sample</span>") == Event.objects.count() == 7
    simulated = Match.objects.filter(source="simulated")
    assert Counter(simulated.values_list("round__event__format__slug", flat=True)) == {
        "vanguard-classic": 3 * 3 + 2,
        "vanguard-tag": 2,
        "buddyfight": 2 + 1,
        "farmilliar": 3,
    }
    assert not simulated.filter(games=None).exists()
    by_lot = Event.objects.filter(rounds__matches__source="reported").distinct()
    assert ["drawn by lot" in event.about for event in by_lot] == [True, True]
    [table] = tables_of(Season.objects.get(is_for_teams=False))
    assert (len(table.stages), len(table.lines)) == (3, 7)
    assert Case.objects.open().get().findings.get().report.verdict == "valid"


def test_each_sample_is_one_click_from_the_front_page_for_those_who_may_see_it(client):
    demo.fill_empty_site()
    for is_owner in (False, True):
        if is_owner:
            client.force_login(User.objects.create_superuser("owner"))
        tour = client.get("/").text.partition('id="tour"')[2].partition("</section>")[0]
        links = re.findall(r'href="(/(\w+)/[^"]+)"', tour)
        expected = Counter(events=1 + 3, leagues=1, games=3, decks=3, cases=int(is_owner))
        assert Counter(kind for _, kind in links) == expected
        assert {client.get(path).status_code for path, _ in links} == {200}
        assert ("Remove the samples" in tour) == is_owner
        for path, deck in re.findall(r'action="(/play/[^"]+)".*?name="deck" value="([^"]+)"', tour, re.S):
            client.post(path, {"deck": deck})
    against_bots = Table.objects.in_play().filter(chairs__bot="standard")
    assert Counter(against_bots.values_list("format__game", flat=True)) == dict.fromkeys(GAMES, 2)


@pytest.mark.parametrize(
    "use",
    [
        lambda: User.objects.create_user("ada"),
        lambda: import_rows(WINGAL),
        lambda: import_rows(ODDITY | {"effect": None}),
    ],
)
def test_a_site_with_data_is_left_alone(use):
    use()
    demo.fill_empty_site()
    assert not Deck.objects.exists()


def rows_by_table():
    """But for the throttles' counts, which name nobody and are swept once they run out."""
    models = set(apps.get_models(include_auto_created=True)) - {Allowance}
    return Counter({model._meta.label: model._base_manager.count() for model in models})


def test_removed_samples_leave_only_the_note_of_it_and_stay_away():
    owner = User.objects.create_superuser("owner")
    before = rows_by_table()
    demo.fill_empty_site()
    simulate_match(match=Match.objects.undecided().first(), by=owner)
    demo.remove_samples(by=owner)
    demo.fill_empty_site()
    after = rows_by_table()
    assert (after - before, before - after) == (Counter(["cardsite.Milestone", "audit.AuditEntry"]), {})


def test_removing_samples_keeps_what_people_made_of_them(classic):
    demo.fill_empty_site()
    owner, sample = User.objects.create_superuser("owner"), Deck.objects.filter(format=classic).first()
    event = services.create_event(name="Real", format=classic, date=sample.updated_at.date(), by=owner)
    entries.sign_up(event=event, deck=sample, by=owner)
    copy = copy_deck(deck=sample, by=owner)
    demo.remove_samples(by=owner)
    assert (list(Deck.objects.all()), list(Event.objects.all())) == ([copy], [event])
    assert event.entries.get().seats.get().revision.contents(classic).verdict(event.date).legal
