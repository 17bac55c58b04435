"""A deck as it is shuffled for a game: sample hands, and the odds of its draws."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

from decks.builder.contents import Contents
from decks.builder.lines import Line, merged
from decks.builder.odds import Mulligan, Need, chance_of
from decks.formats.checks.zones import may_fill
from decks.formats.rules import MAIN
from engine.core.randomness import Stream

MAX_TURN = 12


class CardOdds(NamedTuple):
    line: Line
    in_hand: float
    by_turn: float
    with_mulligan: float


class CurveOdds(NamedTuple):
    way: str
    without_mulligan: float
    with_mulligan: float


class Playtest:
    def __init__(self, contents: Contents, on: date) -> None:
        self.rules, self.opening = contents.format.rules, contents.format.of_game.opening
        main = [line for line in contents.lines if line.zone == MAIN]
        roles = {role.code for role in self.rules.roles}
        self.set_aside = [line for line in contents.lines if line.zone in roles] or _likely_roles(
            contents, on
        )
        taken = (replace(line, count=-1) for line in self.set_aside if line.zone == MAIN)
        self.lines = merged([*main, *taken])
        self.size = sum(line.count for line in self.lines)
        flags = (line.card for line in contents.lines if line.zone == self.rules.flag_zone)
        self.hand_size = next((f.profile.hand for f in flags if f and f.profile.hand), self.opening.hand)
        self.mulligan: Mulligan = self.rules.mulligan if self.opening.has_mulligan else "none"

    def hand(self, seed: str, returned: Collection[int], draws: int) -> tuple[list[Line], list[Line]]:
        """The hand after its mulligan, and the cards drawn since."""
        stream, deck = Stream(seed), [line for line in self.lines for _ in range(line.count)]
        stream.shuffle(deck)
        hand, deck = deck[: self.hand_size], deck[self.hand_size :]
        if back := [line for at, line in enumerate(hand) if at in returned and self.mulligan != "none"]:
            deck += back
            if self.mulligan == "shuffled":
                stream.shuffle(deck)
            hand = [deck.pop(0) if at in returned else line for at, line in enumerate(hand)]
            stream.shuffle(deck)
        return hand, deck[:draws]

    def _draws_by(self, turn: int, goes_first: bool) -> int:
        return turn - (goes_first and not self.opening.first_player_draws)

    def card_odds(self, turn: int, *, goes_first: bool) -> list[CardOdds]:
        """Of holding at least one copy, for each name."""

        @cache
        def chance(copies: int, draws: int, mulligan: Mulligan) -> float:
            return float(
                chance_of([Need(copies, draws)], deck=self.size, hand=self.hand_size, mulligan=mulligan)
            )

        copies: Counter[str] = Counter()
        for line in self.lines:
            copies[line.name] += line.count
        lines = {line.name: replace(line, count=copies[line.name]) for line in self.lines}.values()
        draws = self._draws_by(turn, goes_first)
        return [
            CardOdds(
                x,
                chance(x.count, 0, "none"),
                chance(x.count, draws, "none"),
                chance(x.count, draws, self.mulligan),
            )
            for x in sorted(lines, key=lambda line: (-line.count, line.name))
        ]

    @property
    def has_curve(self) -> bool:
        """Not where a zone, such as a ride deck, holds the cards for it."""
        held_ready = {quota.trait for zone in self.rules.zones for quota in zone.quotas}
        return bool(self.opening.curve) and held_ready.isdisjoint(self.opening.curve)

    def curve_odds(self) -> list[CurveOdds]:
        """Empty if some card's grade is unknown."""
        curve = self.opening.curve
        if not self.has_curve or any(line.has(trait) is None for line in self.lines for trait in curve):
            return []
        copies = [sum(line.count for line in self.lines if line.has(trait)) for trait in curve]

        def chance(first_check: int, mulligan: Mulligan) -> float:
            needs = [Need(n, turn + max(0, turn - first_check)) for turn, n in enumerate(copies, 1)]
            return float(chance_of(needs, deck=self.size, hand=self.hand_size, mulligan=mulligan))

        first = self.opening.first_check
        ways = {"By draws alone": len(curve), "Going first": first, "Going second": first - 1}
        return [
            CurveOdds(way, chance(check, "none"), chance(check, self.mulligan)) for way, check in ways.items()
        ]


def _likely_roles(contents: Contents, on: date) -> list[Line]:
    """Where the list names no first vanguard: one that may be, and is no trigger if there is such a one."""
    case, chosen = contents.case(on), []
    for role in case.rules.roles:
        keys = {held.key for held in may_fill(case, role)}
        able = [line for line in contents.lines if line.zone == MAIN and line.card and line.card.key in keys]
        chosen += sorted(able, key=lambda line: sum(bool(line.has(q.trait)) for q in case.rules.quotas))[:1]
    return chosen
