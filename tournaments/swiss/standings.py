"""Standings in exact fractions: rounding before comparing would misorder tied players."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Final, NamedTuple

from engine.core.randomness import derive
from tournaments.swiss.results import Player, Result, Showing

THIRD: Final = Fraction(1, 3)


@dataclass(slots=True)
class ScoreCard:
    """A player's results, with running totals."""

    showings: list[Showing] = field(default_factory=list)
    opponents: list[Player] = field(default_factory=list)  # once for each meeting
    wins: int = 0
    losses: int = 0
    game_points: int = 0
    games: int = 0

    def add(self, showing: Showing) -> None:
        self.showings.append(showing)
        if showing.opponent is not None:
            self.opponents.append(showing.opponent)
        self.wins += showing.is_win
        self.losses += showing.is_loss
        self.game_points += 3 * showing.won + showing.drawn
        self.games += showing.won + showing.lost + showing.drawn

    @property
    def record(self) -> tuple[int, int, int]:
        return self.wins, self.losses, len(self.showings) - self.wins - self.losses

    @property
    def match_points(self) -> int:
        wins, _, draws = self.record
        return 3 * wins + draws


class Rate(NamedTuple):
    """A part of a whole, from a player's own card."""

    ratio: Callable[[ScoreCard], tuple[int, int]]
    has_floor: bool = True


class OfOpponents(NamedTuple):
    """The mean of a figure over a player's opponents."""

    figure: "Rate | OfOpponents"


Figure = Rate | OfOpponents


class System(NamedTuple):
    score_name: str
    score: Callable[[ScoreCard], int]
    tiebreaks: Mapping[str, Figure]  # in order

    @property
    def columns(self) -> tuple[str, ...]:
        return self.score_name, *self.tiebreaks


_OMW: Final = OfOpponents(Rate(lambda card: (card.match_points, 3 * len(card.showings))))
_GW: Final = Rate(lambda card: (card.game_points, 3 * card.games))
_SOS: Final = OfOpponents(Rate(lambda card: (card.game_points, len(card.showings)), has_floor=False))

SYSTEMS: Final = {
    "omw": System(
        "points", lambda card: card.match_points, {"omw": _OMW, "gw": _GW, "ogw": OfOpponents(_GW)}
    ),
    "sos": System("points", lambda card: card.game_points, {"sos": _SOS, "esos": OfOpponents(_SOS)}),
    "wins": System("wins", lambda card: card.wins, {"omw": _OMW, "oomw": OfOpponents(_OMW)}),
}


class Standing(NamedTuple):
    player: Player
    score: int
    tiebreaks: tuple[Fraction, ...]
    card: ScoreCard


class Term(NamedTuple):
    """One player's share in a figure. `value` is `part` / `whole`, or the floor if that is higher."""

    player: Player
    value: Fraction
    part: int | None = None  # None where the value is itself a mean
    whole: int | None = None
    floored: bool = False


class Working(NamedTuple):
    """A tiebreak, which is the mean of its terms, or 0 without any."""

    key: str
    value: Fraction
    terms: list[Term]


def standings(
    players: Iterable[Player], results: Iterable[Result], *, system: str, seed: str, floor: Fraction = THIRD
) -> list[Standing]:
    """Best first. The seed breaks an exact tie."""
    sheet = _Sheet(players, results, floor)
    scores = {player: SYSTEMS[system].score(card) for player, card in sheet.cards.items()}
    columns = [sheet.column(figure) for figure in SYSTEMS[system].tiebreaks.values()]

    def merit(player: Player) -> tuple[int | str, ...]:
        return scores[player], *(column.numerators[player] for column in columns), derive(seed, player)

    return [
        Standing(player, scores[player], tuple(column.of(player) for column in columns), sheet.cards[player])
        for player in sorted(scores, key=merit, reverse=True)
    ]


def workings(
    player: Player,
    players: Iterable[Player],
    results: Iterable[Result],
    *,
    system: str,
    floor: Fraction = THIRD,
) -> list[Working]:
    """How each of a player's tiebreaks comes about, in their order."""
    sheet = _Sheet(players, results, floor)
    return [
        Working(key, sheet.value(figure, player), sheet.terms(figure, player))
        for key, figure in SYSTEMS[system].tiebreaks.items()
    ]


class _Column(NamedTuple):
    """Everybody's figure over one denominator: integers add and sort far faster than fractions."""

    numerators: Mapping[Player, int]
    denominator: int

    def of(self, player: Player) -> Fraction:
        return Fraction(self.numerators[player], self.denominator)


class _Sheet:
    """Everybody's cards, and the figures that follow from them."""

    def __init__(self, players: Iterable[Player], results: Iterable[Result], floor: Fraction) -> None:
        self.floor = floor
        self.cards = {player: ScoreCard() for player in players}
        for result in results:
            for showing in result.showings():
                self.cards[showing.player].add(showing)

    def column(self, figure: Figure) -> _Column:
        return self._rates(figure) if isinstance(figure, Rate) else self._means(self.column(figure.figure))

    def value(self, figure: Figure, player: Player) -> Fraction:
        terms = self.terms(figure, player)
        return Fraction(sum(term.value for term in terms), len(terms) or 1)

    def terms(self, figure: Figure, player: Player) -> list[Term]:
        if isinstance(figure, Rate):
            return [self._term(figure, player)]
        return [self._term(figure.figure, opponent) for opponent in self.cards[player].opponents]

    def _term(self, figure: Figure, player: Player) -> Term:
        if isinstance(figure, OfOpponents):
            return Term(player, self.value(figure, player))
        part, whole = figure.ratio(self.cards[player])
        value = self._rate(figure, part, whole)
        return Term(player, value, part, whole, floored=value > Fraction(part, whole or 1))

    def _rate(self, rate: Rate, part: int, whole: int) -> Fraction:
        value = Fraction(part, whole or 1)
        return max(value, self.floor) if rate.has_floor else value

    def _rates(self, rate: Rate) -> _Column:
        ratios = {player: rate.ratio(card) for player, card in self.cards.items()}
        values = {ratio: self._rate(rate, *ratio) for ratio in set(ratios.values())}
        denominator = lcm(*(value.denominator for value in values.values()))
        numerators = {ratio: int(value * denominator) for ratio, value in values.items()}
        return _Column({player: numerators[ratio] for player, ratio in ratios.items()}, denominator)

    def _means(self, column: _Column) -> _Column:
        met = {player: card.opponents for player, card in self.cards.items()}
        scale = lcm(*{len(opponents) or 1 for opponents in met.values()})
        numerators = {
            player: sum(map(column.numerators.__getitem__, opponents)) * (scale // (len(opponents) or 1))
            for player, opponents in met.items()
        }
        return _Column(numerators, column.denominator * scale)
