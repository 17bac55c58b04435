"""All that one seat may know (V3). Cards appear as their definitions, so no identity can be tracked."""

from msgspec import Struct

from engine.vanguard import figures
from engine.vanguard.cards import Card
from engine.vanguard.state import Battle, Table
from engine.vanguard.units import Unit
from engine.vanguard.zones import BIND, DROP, SOUL, TRIGGER


class UnitView(Struct, frozen=True):
    unit: Unit
    power: int
    critical: int
    rested: bool


class PlayerView(Struct, frozen=True):
    circles: dict[str, UnitView]  # without another seat's face-down first vanguard
    hand: tuple[Unit, ...]  # of another seat, only the cards that were revealed
    hand_size: int
    deck_size: int
    face_up_damage: tuple[Unit, ...]
    face_down_damage: tuple[Unit, ...]
    soul: tuple[Unit, ...]
    drop: tuple[Unit, ...]
    bind: tuple[Unit, ...]
    trigger: tuple[Unit, ...]
    guardians: tuple[Unit, ...]

    @property
    def damage(self) -> int:
        return len(self.face_up_damage) + len(self.face_down_damage)


class BattleView(Struct, frozen=True):
    attacker: str  # circles
    target: str
    attack: int
    defence: int
    critical: int
    drive_checks: int


class View(Struct, frozen=True):
    seat: int | None
    facing: tuple[int, ...]
    turn: int
    turn_seat: int
    phase: str
    may_attack: bool
    lethal_damage: int
    deciding: int | None  # whose move it is, which everybody may know
    players: tuple[PlayerView, ...]
    battle: BattleView | None


def view_of(table: Table, seat: int | None) -> View:
    return View(
        seat=seat,
        facing=table.seating.facing,
        turn=table.turn,
        turn_seat=table.turn_seat,
        phase=table.phase,
        may_attack=table.turn >= table.mode.first_attack_turn,
        lethal_damage=table.mode.lethal_damage,
        deciding=table.decision.seat if table.decision else None,
        players=tuple(_player(table, other, own=other == seat) for other in table.seating.seats),
        battle=_battle(table, table.battle) if table.battle else None,
    )


def _player(table: Table, seat: int, *, own: bool) -> PlayerView:
    player = table.players[seat]
    hand = _units(player.hand)
    if not own:
        by_key = {unit.key: unit for unit in hand}
        hand = tuple(by_key[key] for key in sorted(player.revealed))
    return PlayerView(
        circles={
            circle: _unit(table, card)
            for circle, card in player.circles.items()
            if card and (own or card not in table.face_down)
        },
        hand=hand,
        hand_size=len(player.hand),
        deck_size=len(player.deck),
        face_up_damage=_units([card for card in player.damage if card not in table.face_down]),
        face_down_damage=_units([card for card in player.damage if card in table.face_down]),
        soul=_units(player.piles[SOUL]),
        drop=_units(player.piles[DROP]),
        bind=_units(player.piles[BIND]),
        trigger=_units(player.piles[TRIGGER]),
        guardians=_units(player.guardians),
    )


def _units(cards: list[Card]) -> tuple[Unit, ...]:
    return tuple([card.unit for card in cards]) if cards else ()


def _unit(table: Table, card: Card) -> UnitView:
    unit, rested = card.unit, card in table.rested
    if card in table.face_down or not figures.grants(table, card):
        return UnitView(unit, unit.power, unit.critical, rested)
    return UnitView(unit, figures.power(table, card), figures.critical(table, card), rested)


def _battle(table: Table, battle: Battle) -> BattleView:
    return BattleView(
        attacker=battle.attacker.place,
        target=battle.target.place,
        attack=figures.attack_power(table, battle),
        defence=figures.defence_power(table, battle),
        critical=figures.critical(table, battle.attacker.card),
        drive_checks=figures.drive_checks(table, battle),
    )
