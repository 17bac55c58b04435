"""A card face and a board, drawn from data alone."""

from typing import Any

from django.utils.text import slugify

from decks.games.fields import Facts
from decks.games.vanguard.fields import NORMAL_UNIT, TRIGGER_UNIT, UNITS
from engine.vanguard import zones
from engine.vanguard.units import SKILL_OF_GRADE, Unit
from engine.vanguard.views import PlayerView, View

_ROWS = (zones.FRONT_ROW, tuple(zones.BEHIND.values()))


def face(facts: Facts) -> dict[str, object]:
    grade, kind = facts.get("grade"), facts.get("type")
    has_skill = kind in UNITS and grade is not None and grade <= 3
    skill = SKILL_OF_GRADE.get(facts["grade"], "twin-drive") if has_skill else ""
    plain_tag = None if kind == NORMAL_UNIT else "trigger" if kind == TRIGGER_UNIT else kind
    tag = facts.get("trigger") or ("sentinel" if facts.get("sentinel") else plain_tag)
    return {"skill": skill.replace("-", " "), "tag": tag}


def tint(clan: str) -> str:
    return f"clan-{slugify(clan)}"


def board(view: View) -> dict[str, object]:
    """Seat 0 is at the bottom. The far player is turned half round, as across a table."""
    far, near = view.facing[0], 0
    return {
        "halves": [
            _half(view, far, [row[::-1] for row in _ROWS[::-1]]),
            _half(view, near, list(_ROWS)),
        ]
    }


def _half(view: View, seat: int, rows: list[Any]) -> dict[str, object]:
    player: PlayerView = view.players[seat]
    pips = ["up"] * len(player.face_up_damage) + ["down"] * len(player.face_down_damage)
    return {
        "seat": seat,
        "player": player,
        "pips": pips + ["none"] * (view.lethal_damage - len(pips)),
        "circles": [_circle(player, circle) for row in rows for circle in row],
    }


def _circle(player: PlayerView, circle: str) -> dict[str, object]:
    on = player.circles.get(circle)
    unit: Unit | None = on.unit if on else None
    return {"name": circle, "on": on, "tint": tint(unit.clans[0]) if unit else ""}
