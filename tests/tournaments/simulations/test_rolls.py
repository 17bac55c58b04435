"""Nobody gets a second roll: whatever the staff do, a meeting's games come back."""

import hashlib

import pytest
from msgspec import structs

from engine.core import records
from engine.core.messages import Outcome
from foundation.accounts.actors import SYSTEM
from tests.tournaments.running import entry, match_of, pair, seat, win
from tests.tournaments.simulations.bots import starters, work
from tests.tournaments.test_simulations import simulate
from tournaments.events import deck_lists, editing, exports, results, rounds, services
from tournaments.events.models import Entry, Match, Player, Seat
from tournaments.leagues.merging import merge
from tournaments.play.models import PlayedGame
from tournaments.simulations.models import Roll, Simulation
from tournaments.simulations.seeds import seed_of
from tournaments.simulations.services import simulate_round
from tournaments.simulations.showing import event_report, match_report


def played(event):
    """The first table's winner and records."""
    match = Match.objects.filter(round__event=event).first()
    simulate(match, SYSTEM)
    return match.winner and match.winner.name, [game.document for game in match.games.all()]


def clear(event):
    results.clear_result(match=Match.objects.get(), by=SYSTEM)


def undo(event):
    rounds.undo_round(event=event, confirmed=True, by=SYSTEM)


def pair_afresh(event):
    undo(event)
    pair(event)


def change_decks(event):
    clear(event)
    for each in Seat.objects.all():
        deck_lists.register_deck(
            seat=each, deck=starters(event.format, each.revision.deck.owner)[3], by=SYSTEM
        )


def change_sides(event):
    undo(event)
    match = pair(event).matches.get()
    Match.objects.update(a=match.b, b=match.a)


def pair_by_hand(event):
    clear(event)
    editing.pair_by_hand(event=event, a=entry(event, "B"), b=entry(event, "A"), by=SYSTEM)


def make_it_a_cut(event):
    undo(event)
    services.change_event(event=event, structure="cut-only", by=SYSTEM)
    pair(event)


def merge_into_a_newcomer(event):
    newcomer = event.organisation.players.create(name="Z")
    merge(duplicate=seat(event, "A").player, into=newcomer, by=SYSTEM)
    Entry.objects.filter(name="Z").update(name="A")
    Player.objects.filter(name="Z").update(name="A")


def clear_and_merge(event):
    clear(event)
    merge_into_a_newcomer(event)


def undo_and_merge(event):
    undo(event)
    merge_into_a_newcomer(event)
    pair(event)


@pytest.mark.parametrize(
    "meddle",
    [
        clear,
        pair_afresh,
        change_decks,
        change_sides,
        pair_by_hand,
        make_it_a_cut,
        clear_and_merge,
        undo_and_merge,
    ],
)
def test_the_same_games_and_the_same_winner_come_back(decked, meddle):
    pair(event := decked("AB"))
    first = played(event)
    meddle(event)
    assert played(event) == first
    assert (Simulation.objects.get().state, PlayedGame.objects.get().winner) == ("restored", first[0])


def test_the_hash_is_public_from_the_pairing_on_and_the_seed_fits_it(decked, cast, as_user):
    match = pair(decked("AB", played="simulated")).matches.get()
    path = f"/api/v1/matches/{match.pk}/simulation/"
    before = as_user(cast.organiser).get(path).json()
    assert (before["seed"], before["state"]) == (None, None)
    assert before["seed_hash"] in as_user(None).get(match.get_absolute_url()).text
    simulate(match, SYSTEM)
    seed = as_user(cast.organiser).get(path).json()["seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == before["seed_hash"]
    assert as_user(None).get(path).json()["seed"] is None


def test_merging_a_player_leaves_the_seed_that_was_played(decked):
    match = pair(event := decked("AB")).matches.get()
    seed = seed_of(match)
    played(event)
    merge_into_a_newcomer(event)
    assert match_report(Match.objects.get(), SYSTEM).seed == seed


@pytest.mark.parametrize(("first", "then"), [(1, 3), (3, 1)])
def test_another_length_of_match_is_no_second_chance(decked, first, then):
    pair(event := decked("AB", best_of=first))
    played(event)
    undo(event)
    services.change_event(event=event, best_of=then, by=SYSTEM)
    pair(event)
    assert played(event) == (None, [])
    assert f"as a best of {first}" in Simulation.objects.get().note
    assert len(event_report(event, SYSTEM).set_aside) == 1


def test_a_draw_that_the_cut_plays_again_needs_its_decks(decked):
    pair(event := decked("AB"))
    played(event)
    drawn = structs.replace(Roll.objects.get().games()[0], outcome=Outcome("draw", None, "V7"))
    Roll.objects.update(documents=[document := records.encode(drawn).decode()])
    make_it_a_cut(event)
    own = seat(event, "A").revision
    Seat.objects.filter(player__name="A").update(revision=seat(event, "B").revision)
    assert played(event) == (None, [])
    assert "with other decks" in Simulation.objects.get().note
    Seat.objects.filter(player__name="A").update(revision=own)
    first, *later = played(event)[1]
    assert (first, len(later)) == (document, 1)


def test_the_events_own_seed_is_in_no_page_or_file_and_in_no_copy(decked, cast, as_user):
    match = pair(event := decked("AB")).matches.get()
    played(event)
    at, api, game = event.get_absolute_url(), f"/api/v1/events/{event.code}/", match.games.get()
    pages = [at, api, match.get_absolute_url(), f"/api/v1/matches/{match.pk}/simulation/"]
    pages += [f"{at}{tab}/" for tab in ("settings", "log", "simulations")]
    pages += [*(f"{at}export/{name}" for name in exports.FILES), f"/games/{game.code}/record.json"]
    answers = {page: as_user(cast.organiser).get(page) for page in pages}
    assert [page for page, each in answers.items() if each.status_code != 200] == []
    assert [page for page, each in answers.items() if event.seed in each.text] == []
    assert services.repeat_event(event=event, by=SYSTEM).seed != event.seed


def test_another_line_up_is_no_new_roll(decked):
    pair(event := decked(["Knights: A, B", "Owls: C, D"], "vanguard-tag"))
    played(event)
    undo(event)
    for name, number in (("A", 2), ("B", 1)):
        Seat.objects.filter(player__name=name).update(number=number)
    pair(event)
    assert played(event) == (None, [])
    assert "another line-up" in Simulation.objects.get().note


def test_a_second_meeting_and_another_event_have_seeds_of_their_own(decked):
    events = decked("AB", planned_rounds=2), decked("AB", name="Other")
    matches = [pair(event).matches.get() for event in events]
    win(matches[0], "A")
    assert len({*map(seed_of, [*matches, pair(events[0]).matches.get()])}) == 3


def test_a_result_that_the_staff_set_aside_stays_in_public_view(decked, client):
    pair(event := decked())
    simulate_round(event=event, number=1, by=SYSTEM)
    work()
    assert not event_report(event, SYSTEM).set_aside
    match = match_of(event, "A")
    told, loser = f"Round 1, {match}: {match.winner} wins 1–0", match.b if match.wins_a else match.a
    win(match, loser.name, correct=True)
    assert client.get(f"/api/v1/events/{event.code}/simulations/").json()["set_aside"] == [told]
    undo(event)
    assert len(event_report(event, SYSTEM).set_aside) == 2
    assert told in client.get(f"/events/{event.code}/simulations/").text


def test_the_seed_stays_secret_while_it_could_foretell_a_seat(decked):
    event = decked(["Knights: A, B, C", "Owls: D, E, F"], teams="seats", team_size=3)
    match = pair(event).matches.get()
    win(match, "Knights", board=2)
    simulate(match, SYSTEM)
    assert (match_report(match, SYSTEM).seed, list(event_report(event, SYSTEM).set_aside)) == (None, [])
    services.finish_event(event=match.event, by=SYSTEM)
    assert match_report(match, SYSTEM).seed == seed_of(match)
