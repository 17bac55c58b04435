import hashlib
import json

import pytest

from decks.builder.edits import change_count
from decks.cards.models import Card
from engine.core.randomness import derive
from engine.core.replay import replay
from engine.rulesets import RULE_SETS
from foundation.audit.services import log_of
from foundation.errors import Refused
from foundation.jobs import runner
from foundation.jobs.models import Job
from foundation.jobs.services import cancel
from tests.data import ODDITY, TD01_WITH_ODDITY, import_rows, make_deck
from tournaments.events import deck_lists, penalties, results, rounds
from tournaments.events.models import Event, Match, Seat
from tournaments.play.models import PlayedGame
from tournaments.simulations.seeds import seed_of
from tournaments.simulations.services import simulate_match
from tournaments.simulations.showing import match_report


def simulate(match, by):
    simulation = simulate_match(match=match, by=by)
    runner.run(simulation.job_id)
    match.refresh_from_db()
    return simulation


def test_the_engine_plays_the_registered_decks_and_its_winner_gets_the_result(match, deck, cast):
    change_count(deck=deck, card="TD01/009EN", change=-2, by=cast.player)
    simulate(match, cast.organiser)
    record = match.games.get().record
    assert [each.name for each in record.decks] == [each.seats.get().revision.name for each in match.entries]
    assert [sum(each.cards.values()) for each in record.decks] == [50, 50]
    assert (match.source, match.winner) == (
        "simulated",
        match.entries[replay(RULE_SETS["vanguard"], record).outcome.winner],
    )


def test_a_best_of_three_goes_to_two_wins_and_the_loser_starts(match, cast):
    Event.objects.update(best_of=3)
    simulate(match, cast.organiser)
    games = list(match.games.all())
    assert (max(match.wins_a, match.wins_b), match.wins_a + match.wins_b) == (2, len(games))
    assert games[1].record.first == 1 - games[0].record.outcome.winner


def test_a_deck_that_is_not_automated_registers_but_is_named_and_not_played(match, cast, classic):
    import_rows(ODDITY)
    odd = make_deck(name="Odd", format=classic, text=TD01_WITH_ODDITY, by=cast.organiser)
    deck_lists.register_deck(seat=match.a.seats.get(), deck=odd, by=cast.organiser)
    with pytest.raises(Refused, match=f"deck of {match.a}: Clockwork Oddity"):
        simulate_match(match=match, by=cast.organiser)
    assert not Job.objects.exists()


def test_a_player_without_a_deck_is_named(match, cast):
    Seat.objects.filter(player__name="opponent").update(revision=None)
    with pytest.raises(Refused, match="none registered for opponent"):
        simulate_match(match=match, by=cast.organiser)


def test_asking_twice_or_again_after_cancelling_is_no_new_roll(match, cast):
    first = simulate_match(match=match, by=cast.organiser)
    assert simulate_match(match=match, by=cast.organiser).job == first.job
    cancel(job=first.job, by=cast.organiser)
    simulate(match, cast.organiser)
    hashes = [line.details["seed_hashes"] for line in log_of(match.event).filter(verb="handed to the bots")]
    seed = match_report(match, cast.organiser).seed
    assert hashes == 2 * [{str(match.pk): hashlib.sha256(seed.encode()).hexdigest()}]
    assert match.games.get().record.seed == derive(seed, "game", 1)
    with pytest.raises(Refused, match="already has its result"):
        simulate_match(match=match, by=cast.organiser)


def test_a_result_reported_meanwhile_stands(match, cast):
    job = simulate_match(match=match, by=cast.organiser).job
    results.report_result(match=match, wins={}, draws=1, by=cast.judge)
    runner.run(job.pk)
    match.refresh_from_db()
    assert (match.source, match.games.count(), Job.objects.get().result["left"]) == ("reported", 0, 1)


def test_a_match_that_is_undone_meanwhile_gets_no_result(match, cast):
    job = simulate_match(match=match, by=cast.organiser).job
    rounds.undo_round(event=match.event, by=cast.organiser)
    runner.run(job.pk)
    assert (Match.objects.count(), PlayedGame.objects.count()) == (0, 0)
    assert Job.objects.get().result["played"] == 0


def test_a_match_with_a_game_lost_by_penalty_is_left_to_its_players(match, cast):
    Event.objects.update(best_of=3)
    penalties.give_penalty(seat=match.a.seats.get(), kind="game-loss", reason="Late", by=cast.judge)
    with pytest.raises(Refused, match="lost by penalty"):
        simulate_match(match=match, by=cast.organiser)


def test_a_reader_sees_the_hands_of_only_those_whose_lists_they_may_see(match, cast, as_user):
    simulate(match, cast.organiser)
    code, seed = match.games.get().code, seed_of(match)

    def hidden_draws(user):
        turns = as_user(user).get(f"/api/v1/games/{code}/turns/").json()
        return {
            line["text"].split()[0]
            for turn in turns
            for line in turn["lines"]
            if "draws a card" in line["text"]
        }

    assert [hidden_draws(user) for user in (None, cast.player, cast.organiser)] == [
        {"player", "opponent"},
        {"opponent"},
        set(),
    ]
    assert [
        seed in as_user(user).get(match.get_absolute_url()).text for user in (cast.player, cast.organiser)
    ] == [False, True]


def test_a_game_that_no_longer_replays_still_opens_and_says_where(match, cast, client):
    simulate(match, cast.organiser)
    document = json.loads(match.games.get().document)
    document["actions"][9] = {"seat": 0, "do": "ride", "card": "Nobody"}
    PlayedGame.objects.update(document=json.dumps(document))
    page = client.get(match.games.get().get_absolute_url() + "?turn=all").text
    assert "Action 9 is no longer legal" in page
    assert "Victory for" in page


def test_a_record_keeps_the_trees_that_it_was_played_with(match, cast, classic, client):
    text = "[AUTO]:When this unit is placed on (VC) or (RC), draw {}."
    import_rows(ODDITY | {"effect": text.format("a card")})
    odd = make_deck(format=classic, text=TD01_WITH_ODDITY, by=cast.organiser)
    deck_lists.register_deck(seat=match.a.seats.get(), deck=odd, by=cast.organiser)
    as_played = Card.objects.get(name="Clockwork Oddity").definition()
    simulate(match, cast.organiser)
    import_rows(ODDITY | {"effect": text.format("three cards")})
    game = match.games.get()
    assert as_played in game.record.cards
    assert Card.objects.get(name="Clockwork Oddity").definition() not in game.record.cards
    assert replay(RULE_SETS["vanguard"], game.record).outcome == game.record.outcome
    assert client.get(game.get_absolute_url()).status_code == 200
