"""Bots playing whole games. Game i of a run depends on the run's seed and on i alone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from engine.bots.players import BOTS
from engine.core.decks import Deck
from engine.core.game import AnyGame, start
from engine.core.randomness import derive
from engine.core.records import Record, record_of
from engine.rulesets import RULE_SETS


class Played(Struct, frozen=True):
    record: Record[Any]
    decisions: int  # those with two or more options


class Tally(Struct, frozen=True):
    games: int = 0
    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    unfinished: int = 0
    decisions: int = 0

    @staticmethod
    def of(played: Played) -> "Tally":
        outcome = played.record.outcome
        assert outcome is not None
        return Tally(
            games=1,
            wins=(int(outcome.winner == 0), int(outcome.winner == 1)),
            draws=int(outcome.result == "draw"),
            unfinished=int(outcome.result == "unfinished"),
            decisions=played.decisions,
        )

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.games + other.games,
            (self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]),
            self.draws + other.draws,
            self.unfinished + other.unfinished,
            self.decisions + other.decisions,
        )


class Run(Struct, frozen=True):
    rules: str
    decks: tuple[Deck[Any], ...]
    bots: tuple[str, str]  # one a side
    seed: str

    def play(self, index: int) -> Played:
        """Game `index`, with the sides taking turns to start."""
        teams = RULE_SETS[self.rules].seating.teams
        team = teams[index % 2]
        return self.play_from(derive(self.seed, index), first=team[index // 2 % len(team)])

    def play_from(self, seed: str, first: int | None) -> Played:
        game = start(RULE_SETS[self.rules], self.decks, seed, first)
        decisions = play_out(game, self.bots, seed)
        return Played(record_of(game, self.decks, seed, first), decisions)


def play_out(game: AnyGame, bot_names: Sequence[str], seed: str) -> int:
    """Let bots finish a game, and count their real choices."""
    seating = game.rules.seating
    bots = [BOTS[bot_names[seating.side_of[s]]](game.rules, derive(seed, "bot", s)) for s in seating.seats]
    looks = [partial(game.view, seat) for seat in seating.seats]
    decisions = 0
    while decision := game.decision:
        if len(decision.options) == 1:
            game.apply(decision.options[0])
        else:
            decisions += 1
            game.apply(bots[decision.seat].choose(looks[decision.seat], decision))
    return decisions
