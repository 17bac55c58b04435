"""What a position may expect of the table, by name."""

from collections.abc import Iterable
from typing import Final

from engine.core.rules import Fact
from engine.vanguard.state import Table
from engine.vanguard.units import Unit
from engine.vanguard.viewing import open_view_of, view_of
from engine.vanguard.views import PlayerView
from engine.vanguard.zones import CIRCLES, REAR_CIRCLES, VANGUARD

_STRIKES: Final = ("hit", "miss", "nullified")


def of_the_game(table: Table) -> dict[str, Fact]:
    facts: dict[str, Fact] = {"turn": table.turn, "turn-seat": table.turn_seat, "phase": table.phase}
    if battle := open_view_of(table).battle:
        facts |= {"attack": battle.attack, "defence": battle.defence, "critical": battle.critical}
        facts |= {f"{target.circle}-defence": target.defence for target in battle.targets}
    strikes = [event for event in table.events if event.kind in _STRIKES]
    facts["hits"] = sum(event.kind == "hit" for event in strikes)
    facts["drive-checks"] = sum(event.kind == "drive-check" for event in table.events)
    if strikes:
        facts |= {"last-attack": strikes[-1].amount or 0, "last-defence": strikes[-1].against or 0}
    return facts


def of_a_seat(table: Table, seat: int) -> dict[str, Fact]:
    player, partner = open_view_of(table).players[seat], table.partner_of(seat)
    facts: dict[str, Fact] = {
        "damage": player.damage,
        "face-up-damage": len(player.face_up_damage),
        "face-down-damage": len(player.face_down_damage),
        "damage-zone": _keys(player.face_up_damage + player.face_down_damage),
        "deck-size": player.deck_size,
        "guardians": _keys(player.guardians),
        "hand-known-to-opponent": _keys(view_of(table, table.seating.facing[seat]).players[seat].hand),
    }
    piles = {"hand": player.hand, "soul": player.soul, "drop": player.drop, "bind": player.bind}
    for name, pile in piles.items():
        facts |= {name: _keys(pile), f"{name}-size": len(pile)}
    facts["face-down-bind"] = _keys(player.face_down_bind)
    if partner is not None:
        facts["team-damage"] = table.team_damage(seat)
        facts["hand-known-to-partner"] = _keys(view_of(table, partner).players[seat].hand)
    return facts | _of_the_circles(player)


def _of_the_circles(player: PlayerView) -> dict[str, Fact]:
    facts: dict[str, Fact] = dict.fromkeys(CIRCLES, "")
    facts |= {f"{circle}-locked": circle in player.locked for circle in REAR_CIRCLES}
    for circle, on in player.circles.items():
        facts[circle] = on.unit.key
        facts |= {
            f"{circle}-power": on.power,
            f"{circle}-critical": on.critical,
            f"{circle}-rested": on.rested,
        }
    facts["vanguard-deleted"] = VANGUARD in player.circles and player.circles[VANGUARD].deleted
    return facts


def _keys(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.key for unit in units)
