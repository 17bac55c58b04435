"""Standings in exact fractions: rounding before comparing would misorder tied players."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Final, NamedTuple

from engine.core.randomness import derive
from tournaments.swiss.results import Player, Result, Showing

THIRD: Final = Fraction(1, 3)
Figures = Mapping[Player, Fraction]


class ScoreCard(NamedTuple):
    showings: list[Showing]

    @property
    def record(self) -> tuple[int, int, int]:
        wins = sum(each.is_win for each in self.showings)
        losses = sum(each.is_loss for each in self.showings)
        return wins, losses, len(self.showings) - wins - losses

    @property
    def match_points(self) -> int:
        wins, _, draws = self.record
        return 3 * wins + draws

    @property
    def game_points(self) -> int:
        return sum(3 * each.won + each.drawn for each in self.showings)

    @property
    def games(self) -> int:
        return sum(each.won + each.lost + each.drawn for each in self.showings)


class Field:
    """Everybody's cards, and the figures that the tiebreak systems are made of."""

    def __init__(self, cards: Mapping[Player, ScoreCard], floor: Fraction) -> None:
        self.cards = cards
        self.floor = floor

    def each(self, figure: Callable[[ScoreCard], Fraction | int]) -> Figures:
        return {player: Fraction(figure(card)) for player, card in self.cards.items()}

    def match_win_rate(self) -> Figures:
        return self.each(lambda card: max(self.floor, _ratio(card.match_points, 3 * len(card.showings))))

    def game_win_rate(self) -> Figures:
        return self.each(lambda card: max(self.floor, _ratio(card.game_points, 3 * card.games)))

    def of_opponents(self, figures: Figures) -> Figures:
        def mean(card: ScoreCard) -> Fraction:
            theirs = [figures[each.opponent] for each in card.showings if each.opponent is not None]
            return _ratio(sum(theirs, Fraction()), len(theirs))

        return self.each(mean)


def _ratio(part: Fraction | int, whole: int) -> Fraction:
    return Fraction(part, whole) if whole else Fraction()


def _omw(field: Field) -> list[Figures]:
    games = field.game_win_rate()
    points = field.each(lambda card: card.match_points)
    return [points, field.of_opponents(field.match_win_rate()), games, field.of_opponents(games)]


def _sos(field: Field) -> list[Figures]:
    strength = field.of_opponents(field.each(lambda card: _ratio(card.game_points, len(card.showings))))
    return [field.each(lambda card: card.game_points), strength, field.of_opponents(strength)]


def _wins(field: Field) -> list[Figures]:
    opponents = field.of_opponents(field.match_win_rate())
    return [field.each(lambda card: card.record[0]), opponents, field.of_opponents(opponents)]


class System(NamedTuple):
    figures: Callable[[Field], list[Figures]]
    columns: tuple[str, ...]  # the score, then the tiebreaks in order


SYSTEMS: Final = {
    "omw": System(_omw, ("points", "omw", "gw", "ogw")),
    "sos": System(_sos, ("points", "sos", "esos")),
    "wins": System(_wins, ("wins", "omw", "oomw")),
}


class Standing(NamedTuple):
    player: Player
    score: int
    tiebreaks: tuple[Fraction, ...]
    card: ScoreCard


def standings(
    players: Iterable[Player], results: Iterable[Result], *, system: str, seed: str, floor: Fraction = THIRD
) -> list[Standing]:
    """Best first. The seed breaks an exact tie."""
    cards = {player: ScoreCard([]) for player in players}
    for result in results:
        for showing in result.showings():
            cards[showing.player].showings.append(showing)
    score, *tiebreaks = SYSTEMS[system].figures(Field(cards, floor))
    table = [
        Standing(player, int(score[player]), tuple(figures[player] for figures in tiebreaks), card)
        for player, card in cards.items()
    ]
    return sorted(table, key=lambda row: (row.score, row.tiebreaks, derive(seed, row.player)), reverse=True)
