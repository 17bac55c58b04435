"""What a view tells of the cards that a tree means, and of its conditions."""

from collections.abc import Sequence
from typing import Final

from engine.vanguard.abilities import trees as t
from engine.vanguard.strategy.outlook import fits
from engine.vanguard.strategy.spots import EVERYWHERE, TYPICAL, Spot, roles_of, spots_of
from engine.vanguard.strategy.summaries import summary_of
from engine.vanguard.views import UnitView, View
from engine.vanguard.zones import DECK, FACE_DOWN_DAMAGE, MATE, REAR_CIRCLES, ROW_OF, VANGUARD

_TOSS_UP: Final = 0.5


class Sight:
    """A view as the ability of `this` would read it. A test that a view cannot answer is passed."""

    __slots__ = ("this", "view", "you")

    def __init__(self, view: View, this: Spot, you: int) -> None:
        self.view = view
        self.this = this
        self.you = you

    def seats(self, whose: t.Whose) -> Sequence[int]:
        if whose == "each":
            return range(len(self.view.players))
        if whose == "team":
            return self.view.team_of(self.you)
        return (self.you if whose == "you" else self.view.facing[self.you],)

    def cards(self, cards: t.Cards) -> list[Spot]:
        spots: list[Spot] = []
        for seat in self.seats(cards.whose):
            spots += spots_of(self.view, seat, cards.zones or EVERYWHERE)
        return spots if cards.match is None else [spot for spot in spots if self.matches(cards.match, spot)]

    def matches(self, match: t.Match | None, spot: Spot) -> bool:
        if match is None or spot.unit is TYPICAL:
            return True
        on = spot.on
        return (
            fits(match, spot.unit)
            and not (match.another and spot.is_like(self.this))
            and (
                match.same_clan is None
                or match.same_clan != set(spot.unit.clans).isdisjoint(self.this.unit.clans)
            )
            and match.face_up != (spot.place == FACE_DOWN_DAMAGE)
            and match.trigger != (spot.unit.trigger is None)
            and match.row in (None, ROW_OF.get(spot.place))
            and (match.status is None or self._has_status(spot, match.status))
            and (on is None or match.rested in (None, on.rested))
            and (on is None or match.min_power is None or on.power >= match.min_power)
            and (on is None or match.max_power is None or on.power <= match.max_power)
        )

    def _has_status(self, spot: Spot, status: t.Status) -> bool:
        match status:
            case "deleted":
                return spot.on is not None and spot.on.deleted
            case "in-legion" | "mate":
                return spot.zone == VANGUARD and MATE in self.view.players[spot.seat].circles
            case "backed":
                return True
            case _:
                return status in roles_of(self.view, spot)

    def likelihood(self, conditions: tuple[t.Condition, ...]) -> float:
        chance = 1.0
        for condition in conditions:
            chance *= self._likelihood(condition)
        return chance

    def _likelihood(self, condition: t.Condition) -> float:
        match condition:
            case t.Count(cards=t.Cards() as cards) if DECK not in cards.zones:
                return condition.allows(len(self.cards(cards)))
            case t.Count(cards=t.OpenCircles() as circles):
                players = [self.view.players[seat] for seat in self.seats(circles.whose)]
                taken = [c in each.circles or c in each.locked for each in players for c in REAR_CIRCLES]
                return condition.allows(taken.count(False))
            case t.MoreThan(cards=t.Cards() as cards, than=t.Cards() as than):
                return len(self.cards(cards)) + condition.or_equal > len(self.cards(than))
            case t.Is(cards=t.This()):
                return self.matches(condition.match, self.this)
            case t.During():
                is_the_turn = self.view.turn_seat in self.seats(condition.whose)
                return is_the_turn and condition.phase in (None, self.view.phase)
            case t.Did():
                return 1
            case t.Not():
                return 1 - self.likelihood(condition.conditions)
            case t.AnyOf():
                return max(map(self._likelihood, condition.conditions), default=0)
            case _:
                return _TOSS_UP


def bars_its_own_attack(view: View, seat: int, circle: str, on: UnitView) -> bool:
    """If that seat had this unit on that circle."""
    this = Spot(seat, circle, on.unit, on)
    for ban in summary_of(on.unit).attack_bans:
        if this.zone in ban.zones and Sight(view, this, seat).likelihood(ban.conditions) == 1:
            return True
    return False
