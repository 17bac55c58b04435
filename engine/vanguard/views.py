"""All that one seat may know (V3, T11). Cards appear as their definitions, so no identity can be tracked."""

from msgspec import Struct

from engine.vanguard.abilities.trees import Grant
from engine.vanguard.units import Unit


class UnitView(Struct, frozen=True):
    unit: Unit
    power: int
    critical: int
    rested: bool
    deleted: bool = False
    traits: tuple[Grant, ...] = ()  # what it has now besides figures, such as a ban on attacking


class PlayerView(Struct, frozen=True):
    circles: dict[str, UnitView]  # without another seat's face-down first vanguard
    locked: dict[str, Unit]  # by circle; an unknown card if it came straight from the deck
    has_used_legion: bool
    hand: tuple[Unit, ...]  # of a hand that the seat cannot see, only the cards that were revealed
    hand_size: int
    deck_size: int
    found: tuple[Unit, ...]  # what the seat may choose from its own deck, while it searches
    face_up_damage: tuple[Unit, ...]
    face_down_damage: tuple[Unit, ...]
    soul: tuple[Unit, ...]
    drop: tuple[Unit, ...]
    bind: tuple[Unit, ...]
    trigger: tuple[Unit, ...]
    guardians: tuple[Unit, ...]
    face_down_bind: tuple[Unit, ...] = ()  # unknown cards to all but their owner
    looking: tuple[Unit, ...] = ()  # the cards of its own deck that the seat is looking at

    @property
    def damage(self) -> int:
        return len(self.face_up_damage) + len(self.face_down_damage)


class TargetView(Struct, frozen=True):
    circle: str
    defence: int
    guardians: tuple[Unit, ...]
    can_be_hit: bool


class BattleView(Struct, frozen=True):
    attacker: str  # circles
    booster: str | None
    attack: int
    critical: int
    drive_checks: int
    targets: tuple[TargetView, ...]  # the vanguard first, if it is among them
    has_hit: bool | None = None  # None until powers are compared

    @property
    def target(self) -> str:
        return self.targets[0].circle

    @property
    def defence(self) -> int:
        return self.targets[0].defence


class View(Struct, frozen=True):
    seat: int | None
    teams: tuple[tuple[int, ...], tuple[int, ...]]
    facing: tuple[int, ...]
    turn: int
    turn_seat: int
    phase: str
    may_attack: bool
    lethal_damage: int
    deciding: int | None  # whose move it is, which everybody may know
    players: tuple[PlayerView, ...]
    battle: BattleView | None
    battles: int = 0  # begun in this turn
    actions_this_turn: int = 0

    def team_of(self, seat: int) -> tuple[int, ...]:
        return self.teams[seat in self.teams[1]]

    def team_damage(self, seat: int) -> int:
        return sum(self.players[member].damage for member in self.team_of(seat))
