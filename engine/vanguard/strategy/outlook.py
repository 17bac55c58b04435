"""What the bot makes of its view: the worth of a card in hand, and of a column."""

from typing import Final

from msgspec import structs

from engine.core.messages import Action, Decision
from engine.vanguard.abilities import trees as t
from engine.vanguard.state import END
from engine.vanguard.units import Unit
from engine.vanguard.views import PlayerView, UnitView, View
from engine.vanguard.zones import BEHIND, MATE, REAR_CIRCLES, VANGUARD

SHIELD_STEP: Final = 5000  # the least that a guardian adds, so power matters in steps of this
TOP_GRADE: Final = 3
NEXT_RIDE: Final = 20  # the worth of the only card of a grade that is still to be ridden
CANNOT_ATTACK: Final = t.CannotAttack()
FRONT_OF: Final = {circle: front for front, behind in BEHIND.items() for circle in (front, behind)}
_TOP_BOOSTER: Final = 1  # its grade


class Outlook:
    """Worth is in rough points: a column that can hit is 10, and each guardian more that it draws is 4.

    Never add worths with `sum`: it rounds differently from Python 3.12 on, and a seed must give one game.
    """

    __slots__ = ("about", "card", "foe", "me", "options", "seat", "team", "view")

    def __init__(self, view: View, decision: Decision) -> None:
        self.view = view
        self.options = decision.options
        self.card = decision.card
        self.about = decision.about
        self.seat = seat = decision.seat
        self.team = view.team_of(seat)
        self.me = view.players[seat]
        self.foe = view.players[view.facing[seat]]

    @property
    def passing(self) -> Action:
        return self.options[-1]

    @property
    def partner(self) -> PlayerView | None:
        for seat in self.team:
            if seat != self.seat:
                return self.view.players[seat]
        return None

    @property
    def grade(self) -> int:
        return self.me.circles[VANGUARD].unit.grade

    @property
    def open_circles(self) -> list[str]:
        return [each for each in REAR_CIRCLES if each not in self.me.circles and each not in self.me.locked]

    def can_attack(self, seat: int) -> bool:
        """Now, or later in this turn."""
        return seat == self.view.turn_seat and self.view.may_attack and self.view.phase != END

    def room_of(self, seat: int) -> int:
        """The damage that would end the game for that seat's team."""
        view = self.view
        room = view.lethal_damage
        for member in view.team_of(seat):
            player = view.players[member]
            room -= len(player.face_up_damage) + len(player.face_down_damage)
        return room

    def in_hand(self, key: str | None) -> Unit:
        for unit in self.me.hand:
            if unit.key == key:
                return unit
        raise KeyError(key)

    def imagining(self, me: PlayerView) -> View:
        players = self.view.players
        return structs.replace(self.view, players=(*players[: self.seat], me, *players[self.seat + 1 :]))

    def gain(self, circle: str, unit: UnitView | None) -> float:
        """From having this on one of the bot's circles, in place of what is there."""
        front = FRONT_OF.get(circle)
        if front is None:
            return 0.0
        ahead, behind = self.me.circles.get(front), self.me.circles.get(BEHIND[front])
        before = self.worth_of_column(front, ahead, behind)
        if circle == front:
            return self.worth_of_column(front, unit, behind) - before
        return self.worth_of_column(front, ahead, unit) - before

    def worth_of_column(self, front: str, ahead: UnitView | None, behind: UnitView | None) -> float:
        if ahead is None or ahead.rested or (ahead.traits and CANNOT_ATTACK in ahead.traits):
            return behind.power / 2500 if behind is not None and behind.unit.grade <= _TOP_BOOSTER else 0.0
        power = ahead.power
        if behind is not None and behind.unit.grade <= _TOP_BOOSTER and not behind.rested:
            power += behind.power
        if front == VANGUARD and MATE in self.me.circles:
            power += self.me.circles[MATE].power
        margin = power - self.foe.circles[VANGUARD].power
        reach = 10 + 4 * (margin // SHIELD_STEP) if margin >= 0 else 0
        return reach + power / 2500 + ahead.unit.grade + 3 * (ahead.critical - 1)


def as_called(unit: Unit) -> UnitView:
    return UnitView(unit, unit.power, unit.critical, False)


def column_power(player: PlayerView, front: str) -> int:
    circles = player.circles
    power, behind = circles[front].power, circles.get(BEHIND[front])
    if behind is not None and behind.unit.grade <= _TOP_BOOSTER and not behind.rested:
        power += behind.power
    return power + circles[MATE].power if front == VANGUARD and MATE in circles else power


def worth_in_hand_of(player: PlayerView, unit: Unit) -> float:
    grade = unit.grade
    is_still_to_ride = player.circles[VANGUARD].unit.grade < grade <= TOP_GRADE
    if is_still_to_ride and [other.grade for other in player.hand].count(grade) == 1:
        return NEXT_RIDE
    return worth_as_a_guardian(unit)


def missing_grade(player: PlayerView) -> int | None:
    """The grade to ride next, if the hand has none of it."""
    grade = player.circles[VANGUARD].unit.grade + 1
    return grade if grade <= TOP_GRADE and grade not in [unit.grade for unit in player.hand] else None


def worth_as_a_guardian(unit: Unit) -> float:
    return 8 if unit.sentinel else 1 + (unit.shield or 0) / 1400


def fits(match: t.Match | None, unit: Unit) -> bool:
    return match is None or match.fits(unit.name, unit.clans, unit.grade)


def total(grants: tuple[t.Grant, ...], kind: type[t.Figure]) -> int:
    amount = 0
    for grant in grants:
        if isinstance(grant, kind):
            amount += grant.amount
    return amount
