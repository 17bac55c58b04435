"""Simulated matches of Tag Fight, of teams that play seat against seat, and of each game."""

import pytest
from msgspec import structs

from decks.formats.models import Format
from engine.bots.runs import Played, Run
from engine.core.messages import Outcome
from engine.core.replay import replay
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from foundation.jobs import runner
from tests.data import make_deck
from tests.tournaments.running import guest, pair, seat, win
from tests.tournaments.test_simulations import simulate
from tournaments.events import deck_lists, results
from tournaments.events.models import Event, Seat
from tournaments.play.replays import replay_for
from tournaments.simulations.models import Simulation
from tournaments.simulations.services import simulate_match

PAIRS = ["Knights: A, B", "Owls: C, D"]
TRIOS = ["Knights: A, B, C", "Owls: D, E, F"]


@pytest.fixture
def table(new_event, cast):
    """A first-round match in which each player has a starter deck that bears their name."""

    def paired(slug, names, **chosen):
        format_ = Format.objects.named(slug)
        event, starters = new_event(names, format=format_, **chosen), format_.of_game.starter_decks
        for index, each in enumerate(Seat.objects.filter(entry__event=event)):
            text = starters[index % len(starters)].text
            deck = make_deck(name=str(each), format=format_, text=text, by=cast.organiser)
            deck_lists.register_deck(seat=each, deck=deck, by=cast.organiser)
        return pair(event).matches.get()

    return paired


def decks_of(game):
    return "".join(deck.name for deck in game.record.decks)


@pytest.mark.parametrize(
    ("slug", "names"),
    [
        *((slug, "AB") for slug in ("vanguard-classic-jp", "vanguard-clan", "vanguard-extreme")),
        ("vanguard-tag", PAIRS),
        ("buddyfight", "AB"),
        ("farmilliar", "AB"),
    ],
)
def test_an_event_of_each_format_simulates_its_match_and_shows_the_game(table, slug, names, client):
    match = table(slug, names)
    simulate(match, SYSTEM)
    game = match.games.get()
    outcome = replay(RULE_SETS[game.record.rules], game.record).outcome
    assert (match.source, match.winner) == ("simulated", match.entries[outcome.winner])
    for turn in ("0", "2", "all"):
        page = client.get(game.get_absolute_url(), {"turn": turn}).text
        assert 'class="mat' in page
    assert "Victory for" in page
    assert f'#{outcome.rule}"' in page


@pytest.mark.parametrize(("hands", "rules"), [("open", "vanguard-tag"), ("closed", "vanguard-tag-closed")])
def test_a_tag_fight_seats_the_four_decks_as_the_table_does(table, hands, rules):
    match = table("vanguard-tag", PAIRS, hands=hands)
    simulate(match, SYSTEM)
    game = match.games.get()
    assert (game.record.rules, decks_of(game)) == (rules, "ABCD" if match.a.name == "Knights" else "CDAB")


def test_the_losing_team_starts_the_next_tag_fight(table):
    match = table("vanguard-tag", PAIRS, best_of=3)
    simulate(match, SYSTEM)
    first, second, *_ = match.games.all()
    assert second.record.first in {0: (2, 3), 1: (0, 1)}[first.record.outcome.winner]


def test_a_tag_player_reads_their_own_draws_alone(table):
    match = table("vanguard-tag", PAIRS)
    simulate(match, SYSTEM)
    turns = replay_for(match.games.get(), guest(seat(match.event, "B"))).turns
    assert {str(line)[0] for turn in turns for line in turn.lines if "draws a card" in str(line)} == {*"ACD"}


def test_a_tag_fight_names_the_partner_without_a_deck(table):
    match = table("vanguard-tag", PAIRS)
    Seat.objects.filter(player__name="D").update(revision=None)
    with pytest.raises(Refused, match=r"none registered for D\."):
        simulate_match(match=match, by=SYSTEM)


def test_only_the_seats_without_a_result_are_played(table):
    match = table("vanguard-classic", TRIOS, teams="seats", team_size=3)
    win(match, "Knights", board=2)
    simulate(match, SYSTEM)
    assert {game.board: "".join(sorted(decks_of(game))) for game in match.games.all()} == {1: "AD", 3: "CF"}
    assert [board.source for board in match.boards.all()] == ["simulated", "reported", "simulated"]
    knights = 1 + sum(match.entries[game.winning_side].name == "Knights" for game in match.games.all())
    assert (match.wins_a if match.a.name == "Knights" else match.wins_b) == knights
    assert (match.source, match.wins_a + match.wins_b) == ("simulated", 3)


def test_a_team_score_is_simulated_for_as_long_as_one_of_its_seats_is(table):
    match = table("vanguard-classic", TRIOS, teams="seats", team_size=3)
    simulate(match, SYSTEM)
    sources = []
    for game in match.games.all():
        win(match, match.entries[game.winning_side].name, board=game.board, correct=True)
        sources.append(match.source)
    assert sources == ["simulated", "simulated", "reported"]


def test_a_cleared_result_is_played_again_to_the_same_games(table):
    match = table("vanguard-classic", TRIOS, teams="seats", team_size=3)
    simulate(match, SYSTEM)
    before = match.score, list(match.games.values_list("code", "document"))
    results.clear_result(match=match, by=SYSTEM)
    assert not match.boards.exclude(source="").exists()
    simulate(match, SYSTEM)
    assert (match.score, list(match.games.values_list("code", "document"))) == before


def test_a_deck_that_is_replaced_while_the_engine_plays_voids_the_games(table, monkeypatch):
    match, play = table("vanguard-classic", "AB"), Run.play_from

    def play_and_swap(run, seed, first):
        Seat.objects.filter(player__name="A").update(revision=seat(match.event, "B").revision)
        return play(run, seed, first)

    monkeypatch.setattr(Run, "play_from", play_and_swap)
    runner.run(simulate_match(match=match, by=SYSTEM).job_id)
    assert "changed while the engine was playing" in Simulation.objects.get().note
    assert not match.games.exists()


@pytest.mark.parametrize(("chosen", "games", "draws"), [({}, 1, 1), ({"structure": "cut-only"}, 2, 0)])
def test_a_drawn_game_stands_in_swiss_and_is_played_again_in_the_cut(
    table, monkeypatch, chosen, games, draws
):
    match, play, played = table("vanguard-classic", "AB", cut="single", **chosen), Run.play_from, []

    def draw_the_first(run, seed, first):
        played.append(play(run, seed, first))
        drawn = structs.replace(played[0].record, outcome=Outcome("draw", None, "V7"))
        return played[-1] if played[1:] else Played(drawn, 0)

    Event.objects.update(cut_best_of=1)
    monkeypatch.setattr(Run, "play_from", draw_the_first)
    simulate(match, SYSTEM)
    assert (match.games.count(), match.draws, match.wins_a + match.wins_b) == (games, draws, 1 - draws)
