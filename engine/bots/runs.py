"""Bots playing whole games. Game i of a run depends on the run's seed and on i alone."""

from functools import cached_property
from typing import Any

from msgspec import Struct

from engine.bots.players import play_out
from engine.core.decks import Deck
from engine.core.game import begin, require_fit
from engine.core.randomness import derive
from engine.core.records import Record, blank_record, filled_in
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


class Run(Struct, frozen=True, dict=True):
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
        rules, blank = RULE_SETS[self.rules], self._blank_record
        game = begin(rules, self.decks, seed, first)
        decisions = play_out(game, self.bots, seed, self.decks)
        return Played(filled_in(blank, game, seed, first), decisions)

    @cached_property
    def _blank_record(self) -> Record[Any]:
        """The decks are checked and listed once, not for each game."""
        rules = RULE_SETS[self.rules]
        require_fit(rules, self.decks)
        return blank_record(rules, self.decks)
