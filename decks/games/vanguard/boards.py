"""The mat, drawn from a view."""

from collections.abc import Iterable
from typing import Final

from decks.games.mats import ATTACKER, RESTED, TARGET, Heap, Stat, Tile, heap, row, spot
from decks.games.vanguard.faces import tint
from decks.games.vanguard.sums import clashes
from engine.vanguard import zones
from engine.vanguard.abilities.wording import describe_grant
from engine.vanguard.narration import place_in_words
from engine.vanguard.state import BATTLE, DRAW, END, MAIN, RIDE, SETUP, STAND
from engine.vanguard.units import UNKNOWN_UNIT, Unit
from engine.vanguard.views import UnitView, View

_CIRCLES: Final = (*zones.FRONT_ROW, *zones.BACK_ROW)
_PHASES: Final = (STAND, DRAW, RIDE, MAIN, BATTLE, END)
_FACE_DOWN: Final = ("face-down",)


def tile(unit: Unit) -> Tile:
    shield = (Stat("shield", unit.shield),) if unit.shield else ()
    return Tile(
        unit,
        tint(unit.clans[0]),
        " · ".join(filter(None, (*unit.clans, unit.race, unit.skill.replace("-", " ")))),
        Stat("grade", unit.grade),
        unit.trigger or ("sentinel" if unit.sentinel else ""),
        (Stat("power", unit.power), *shield),
    )


def board(view: View, bottom: int) -> dict[str, object]:
    """One table for each two players who face each other. That of `bottom` is last, by the buttons."""
    near = sorted(view.team_of(bottom), key=lambda seat: seat == bottom)
    teams = (view.team_of(view.facing[bottom]), view.team_of(bottom)) if len(near) > 1 else ()
    return {
        "phases": _PHASES,
        "tables": [_table(view, seat) for seat in near],
        "teams": [_team(view, seats) for seats in teams],
    }


def _team(view: View, seats: tuple[int, ...]) -> dict[str, object]:
    damage = view.team_damage(seats[0])
    return {"seats": seats, "damage": damage, "pips": [at < damage for at in range(view.lethal_damage)]}


def _table(view: View, near: int) -> dict[str, object]:
    far = view.facing[near]
    is_active = view.turn_seat in (near, far)
    # A partner's guardians protect a unit on the other table.
    guarding = range(len(view.players)) if is_active else ()
    return {
        "far": _half(view, far, _CIRCLES[::-1]),  # turned half round, as across a table
        "near": _half(view, near, _CIRCLES),
        "is_active": is_active,
        "guardian_circle": spot(view.facing[view.turn_seat], zones.GUARDIAN) if is_active else "",
        "guardians": [t for s in guarding for t in row(tile, view.players[s].guardians, s, zones.GUARDIAN)],
        "checks": [t for s in (far, near) for t in row(tile, view.players[s].trigger, s, zones.TRIGGER)],
        "battle": view.battle if is_active else None,
        "clashes": clashes(view) if is_active else [],
    }


def _half(view: View, seat: int, circles: Iterable[str]) -> dict[str, object]:
    player = view.players[seat]
    damage = _up_and_down(seat, zones.DAMAGE, player.face_up_damage, player.face_down_damage)
    bound = _up_and_down(seat, zones.BIND, player.bind, player.face_down_bind)
    room = view.lethal_damage - view.team_damage(seat)
    if len(view.team_of(seat)) > 1:
        room = min(room, 1)  # partners share it, so each is drawn only the next empty place
    return {
        "seat": seat,
        "player": player,
        "circles": [_circle(view, seat, circle) for circle in circles],
        "damage": heap("Damage", spot(seat, zones.DAMAGE), damage),
        "strips": damage + [None] * room,
        "soul": _heap("Soul", seat, zones.SOUL, player.soul),
        "drop": _heap("Drop", seat, zones.DROP, player.drop),
        "bind": heap("Bind", spot(seat, zones.BIND), bound),
        "deck": spot(seat, zones.DECK),
        "hand": row(tile, player.hand, seat, zones.HAND),
        "seen": row(tile, player.looking or player.found, seat, zones.DECK),
    }


def _heap(label: str, seat: int, pile: str, units: Iterable[Unit]) -> Heap:
    return heap(label, spot(seat, pile), row(tile, units, seat, pile))


def _up_and_down(seat: int, pile: str, up: Iterable[Unit], down: Iterable[Unit]) -> list[Tile]:
    place = zones.FACE_DOWN_DAMAGE if pile == zones.DAMAGE else zones.FACE_DOWN_BIND
    return row(tile, up, seat, pile) + [each.but(states=_FACE_DOWN) for each in row(tile, down, seat, place)]


def _circle(view: View, seat: int, circle: str) -> dict[str, object]:
    player, at = view.players[seat], spot(seat, circle)
    held = (circle, zones.MATE) if circle == zones.VANGUARD else (circle,)
    tiles = [_unit(view, seat, each, player.circles[each]) for each in held if each in player.circles]
    if locked := player.locked.get(circle):
        tiles = [tile(locked).but(spot=at, states=("locked",), tag="locked", stats=())]
    elif circle == zones.VANGUARD and not tiles and view.phase == SETUP and player.hand_size:
        tiles = [tile(UNKNOWN_UNIT).but(spot=at)]
    return {"name": circle, "label": place_in_words(circle), "spot": at, "tiles": tiles}


def _unit(view: View, seat: int, circle: str, on: UnitView) -> Tile:
    critical = (Stat.now("critical", on.critical, 1),) if on.critical != 1 else ()
    states = (RESTED * on.rested, "deleted" * on.deleted, _part_in_the_battle(view, seat, circle))
    return tile(on.unit).but(
        spot=spot(seat, circle),
        tag="deleted" if on.deleted else "mate" if circle == zones.MATE else "",
        stats=(Stat.now("power", on.power, on.unit.power), *critical),
        states=tuple(filter(None, states)),
        notes=tuple(describe_grant(grant) for grant in dict.fromkeys(on.traits)),
    )


def _part_in_the_battle(view: View, seat: int, circle: str) -> str:
    battle = view.battle
    if battle and seat == view.turn_seat:
        attacks = battle.attacker == (zones.VANGUARD if circle == zones.MATE else circle)
        return ATTACKER if attacks else "booster" if circle == battle.booster else ""
    if battle and seat == view.facing[view.turn_seat]:
        return TARGET if any(target.circle == circle for target in battle.targets) else ""
    return ""
