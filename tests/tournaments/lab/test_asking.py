"""Who may have which decks played, and how many times."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from decks.builder.models import Deck
from decks.formats.models import Format
from foundation.accounts.actors import SYSTEM, Visitor
from foundation.errors import Refused
from foundation.jobs.models import Job
from tests.data import ODDITY, TD01, TD01_WITH_ODDITY, TD02, import_rows, make_deck
from tests.tournaments.lab.studying import STARTERS, report_of, rewrite, started, studied
from tests.tournaments.simulations.bots import with_decks, work
from tournaments.events import deck_lists
from tournaments.events.models import Seat
from tournaments.events.services import publish_lists
from tournaments.lab import entrants, services
from tournaments.lab.models import Study
from tournaments.lab.planning import Terms, propose
from tournaments.lab.plans import read_plan
from tournaments.play.models import PlayedGame

KNIGHTS, DRAGONS, THIRD, FOURTH = STARTERS["vanguard"]


@pytest.fixture
def odd(cast, classic):
    import_rows(ODDITY)
    return make_deck(name="Odd", format=classic, text=TD01_WITH_ODDITY, by=cast.player)


@pytest.mark.parametrize("place", ["deck", "against", "partner", "opposing_partner"])
def test_a_private_deck_is_its_owners_alone(cast, deck, place):
    terms = {"deck": KNIGHTS, "rules": "vanguard-tag", place: deck.code}
    with pytest.raises(Refused, match="that you may see"):
        started(by=cast.outsider, **terms)
    started(by=cast.player, **terms)


def test_a_shared_deck_is_found_by_its_link_but_its_history_is_not(cast, classic):
    shared = make_deck(name="Shared", format=classic, text=TD02, visibility="unlisted", by=cast.player)
    assert started(KNIGHTS, cast.outsider, against=f"https://cards.test/d/{shared.code}").names[1] == "Shared"
    with pytest.raises(PermissionDenied):
        started(shared, cast.outsider, before=1)


def test_an_events_lists_are_a_field_for_the_staff_until_they_are_published(cast, match, as_user):
    event = match.event

    def is_offered():
        return event.code in as_user(cast.player).get(f"/lab/decks/{KNIGHTS}/").text

    with pytest.raises(Refused, match="has not published"):
        started(KNIGHTS, cast.player, against=event.code)
    assert not is_offered()
    assert set(started(KNIGHTS, cast.judge, against=event.code).names[1:]) == {
        "player: Knights",
        "opponent: Dragons",
    }
    publish_lists(event=event, published=True, by=cast.organiser)
    assert is_offered()
    assert started(KNIGHTS, cast.outsider, against=event.get_absolute_url()).games == 4


def test_a_large_event_gives_its_best_placed_and_says_so(cast, new_event, monkeypatch):
    monkeypatch.setattr(entrants, "MAX_FIELD", 2)
    study = started(KNIGHTS, cast.judge, against=with_decks(new_event("ABC"), cast.organiser).code)
    assert (len(study.names), study.caveats) == (
        3,
        ["Of 3 opponents in Cup, the field has the 2 best placed."],
    )


def test_a_larger_field_takes_no_more_queries(cast, new_event):
    def queries(players):
        event = with_decks(new_event(players), cast.organiser)
        with CaptureQueriesContext(connection) as made:
            propose(Terms(KNIGHTS, against=event.code), cast.judge)
        return len(made)

    assert queries("AB") >= queries("CDEFG")


@pytest.mark.parametrize(
    ("page", "choices"),
    [
        ("", {"rules": "vanguard-tag", "partner": THIRD, "against": DRAGONS, "round_robin": True}),
        ("change/", {"before": 2, "after": 1, "address": f"https://cards.test/{DRAGONS}/"}),
    ],
)
def test_a_new_study_is_offered_the_same_choices_but_for_the_seed(cast, deck, as_user, page, choices):
    rewrite(deck, TD02)
    choices = choices | {"games": 7, "bot": "random"}
    client = as_user(cast.player)
    study = client.post(f"/lab/decks/{deck.code}/{page}", choices | {"seed": "old"}, follow=True)
    form = client.get(study.context["again"]).context["form"]
    assert {name: str(form[name].value()) for name in choices} == {k: str(v) for k, v in choices.items()}
    assert not form["seed"].value()


def chosen_in(menu):
    """What a browser would show and send: the selected option, or else the first."""
    options = [each.data for each in menu]
    option = next((each for each in options if each["selected"]), options[0])
    return option["label"], option["value"]


@pytest.mark.parametrize("place", ["partner", "opposing_partner"])
def test_a_new_study_keeps_a_partner_that_is_not_in_the_menu(cast, classic, as_user, place):
    shared = make_deck(name="Shared", format=classic, text=TD02, visibility="unlisted", by=cast.player)
    study = started(KNIGHTS, cast.outsider, rules="vanguard-tag", against=THIRD, **{place: shared.code})
    client = as_user(cast.outsider)
    again = client.get(study.get_absolute_url()).context["again"]
    assert chosen_in(client.get(again).context["form"][place]) == ("Shared", shared.code)

    terms = {"rules": "vanguard-tag", place: shared.code}
    mistyped = client.post(f"/lab/decks/{KNIGHTS}/", terms | {"games": 0})
    assert chosen_in(mistyped.context["form"][place]) == ("Shared", shared.code)

    Deck.objects.filter(pk=shared.pk).update(visibility="private")
    assert chosen_in(client.get(again).context["form"][place]) == (shared.code, shared.code)
    assert "that you may see" in client.post(again, terms | {"bot": "random"}).text


def test_partners(cast, new_event):
    def seats(**terms):
        study = started(KNIGHTS, SYSTEM, rules="vanguard-tag", **terms)
        names = [deck.name for deck in read_plan(study.rules, study.plan).run_of((0, 1)).decks]
        return [next(n for n in range(1, 5) if f"TD0{n}" in name) for name in names]

    assert seats(against=DRAGONS) == [1, 1, 2, 2]
    assert seats(against=DRAGONS, partner=THIRD, opposing_partner=FOURTH) == [1, 3, 2, 4]
    event = new_event(["Ann & Bob"], format=Format.objects.named("vanguard-tag"), teams="tag", team_size=2)
    assert seats(against=with_decks(event, cast.organiser).code, opposing_partner=FOURTH) == [1, 1, 1, 2]


@pytest.mark.parametrize("place", ["deck", "against", "partner"])
def test_cards_that_are_not_automated_are_refused_by_name(cast, odd, place):
    with pytest.raises(Refused, match="Odd has cards that are not automated: Clockwork Oddity"):
        started(by=cast.player, **{"deck": KNIGHTS, "rules": "vanguard-tag", place: odd.code})
    assert not Job.objects.exists()


def test_a_field_loses_such_a_deck_only_when_asked_to_and_says_so(cast, odd, new_event):
    event = with_decks(new_event("AB"), cast.organiser)
    deck_lists.register_deck(seat=Seat.objects.get(player__name="B"), deck=odd, by=SYSTEM)
    with pytest.raises(Refused, match=r"B: Odd has .* Clockwork Oddity\. You can choose to leave"):
        started(KNIGHTS, cast.judge, against=event.code)
    study = started(KNIGHTS, cast.judge, against=event.code, leave_out=True)
    assert (study.games, study.caveats) == (
        2,
        ["Left out: B: Odd has cards that are not automated: Clockwork Oddity."],
    )


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"against": STARTERS["buddyfight"][0]}, "of another game"),
        ({"against": "http://["}, "no deck or event"),
        ({"rules": "buddyfight"}, "can be played as vanguard, "),
        ({"partner": DRAGONS}, "Only a Tag Fight"),
        ({"before": 7}, "no revision 7"),
        ({"after": 1}, "which revision"),
        ({"before": 1, "round_robin": True}, "takes one revision"),
        ({"games": 25_001}, "100,004 games.* 25,000 games a matchup"),
        ({"games": 251, "bot": "strong", "before": 1}, "2,008 games.* 250 games a matchup"),
    ],
)
def test_refusals(cast, deck, terms, message):
    with pytest.raises(Refused, match=message):
        started(deck, cast.player, **terms)


@pytest.mark.parametrize(
    ("text", "message"), [("4 Wingal", "is not legal"), (f"{TD01}\n1 Nobody", "know: Nobody")]
)
def test_a_deck_must_be_whole_and_legal(cast, deck, text, message):
    rewrite(deck, text)
    with pytest.raises(Refused, match=message):
        started(deck, cast.player)


def test_limits(cast):
    with pytest.raises(Refused, match="5,000 without an account"):
        started(KNIGHTS, Visitor("key"), games=1251)
    assert started(KNIGHTS, Visitor("key"), games=None, bot="strong", round_robin=True).games == 100
    studies = [started(KNIGHTS, cast.player, games=25_000) for _ in range(3)]
    with pytest.raises(Refused, match="3 studies under way"):
        started(KNIGHTS, cast.player)
    assert Job.objects.filter(requested_by=cast.player).count() == 3
    services.stop_study(study=studies[0], by=cast.player)
    started(KNIGHTS, cast.player)


def test_ended_studies_take_up_room_too(cast, monkeypatch):
    monkeypatch.setattr(services, "MAX_KEPT", 1)
    monkeypatch.setattr(services, "MAX_KEPT_OF_ALL_GUESTS", 1)
    started(KNIGHTS, Visitor("one"), against=KNIGHTS)
    with pytest.raises(Refused, match="no more room for studies without an account"):
        started(KNIGHTS, Visitor("another"), against=KNIGHTS)
    services.stop_study(study=(study := started(KNIGHTS, cast.player, against=KNIGHTS)), by=cast.player)
    with pytest.raises(Refused, match="Remove one first"):
        started(KNIGHTS, cast.player, against=KNIGHTS)
    services.remove_study(study=study, by=cast.player)
    started(KNIGHTS, cast.player, against=KNIGHTS)


def test_a_guest_keeps_sight_of_a_study_and_its_replays_and_nobody_else_has_any(as_user):
    guest, other = as_user(None), as_user(None)
    url = guest.post(f"/lab/decks/{KNIGHTS}/", {"against": DRAGONS, "games": 2, "bot": "random"}).url
    work()
    record = f"/games/{report_of(Study.objects.get()).replays[0].game}/record.json"
    assert [guest.get(each).status_code for each in (url, record)] == [200, 200]
    assert 200 not in [other.get(each).status_code for each in (url, record)]
    assert not guest.get("/games/").context["page"]


def test_a_guests_studies_pass_to_the_account_that_they_sign_up_for(as_user):
    guest, other = as_user(None), as_user(None)
    terms = {"against": DRAGONS, "games": 2, "bot": "random"}
    url, others_url = (each.post(f"/lab/decks/{KNIGHTS}/", terms).url for each in (guest, other))
    work()
    password = "a long passphrase"
    guest.post("/sign-up/", {"username": "ann", "password1": password, "password2": password}, follow=True)
    study = Study.objects.get(user__username="ann")
    record = f"/games/{report_of(study).replays[0].game}/record.json"
    elsewhere = as_user(study.user)
    assert [elsewhere.get(each).status_code for each in (url, record, others_url)] == [200, 200, 404]


def test_a_change_is_compared_with_the_last_deck_that_could_be_played(cast, deck, as_user):
    short = TD01.replace("2 TD01/009EN Wingal", "1 TD01/009EN Wingal")
    for text in (short, f"{short}\n1 Blaster Blade"):
        rewrite(deck, text)
    client, address = as_user(cast.player), f"/lab/decks/{deck.code}/change/"
    assert address in client.get(deck.get_absolute_url()).text
    page = client.get(address).context
    assert (page["form"].initial, page["faults"]) == ({"before": 1, "after": 3}, [])
    assert page["changes"] == [(-1, "Wingal"), (1, "Blaster Blade")]
    assert "Revision 2, 49 cards, " in str(page["form"]["before"])
    assert "revision 2 is not legal" in client.get(f"{address}?before=2").text


def test_an_old_study_goes_with_its_replays(cast):
    studied(KNIGHTS, cast.player, games=1)
    services.clear_away(timezone.now() + timedelta(days=29))
    assert PlayedGame.objects.exists()
    services.clear_away(timezone.now() + timedelta(days=31))
    assert (Study.objects.count(), PlayedGame.objects.count()) == (0, 0)
