"""A card face and a board, drawn from data alone."""

import hashlib
import math
from typing import Any

from django.utils.text import slugify

from decks.games.base import Facts
from engine.vanguard import zones
from engine.vanguard.units import SKILL_OF_GRADE, Unit
from engine.vanguard.views import PlayerView, View

_ROWS = (zones.FRONT_ROW, tuple(zones.BEHIND.values()))


def face(name: str, facts: Facts) -> dict[str, object]:
    grade = facts.get("grade")
    skill = "" if grade is None or grade > 3 else SKILL_OF_GRADE.get(grade, "twin-drive")
    colour = tint(facts.get("clan", ""))
    return {**facts, "name": name, "tint": colour, "skill": skill.replace("-", " "), "emblem": _emblem(name)}


def tint(clan: str) -> str:
    return f"clan-{slugify(clan)}"


def _emblem(name: str) -> list[str]:
    """In place of art: three stars, as SVG points, whose shapes follow from the name."""
    noise = hashlib.sha256(name.encode()).digest()
    tips = 3 + noise[0] % 6

    def star(radius: float, waist: float, turn: float) -> str:
        corners = (
            (radius * (waist if corner % 2 else 1), math.pi * (corner + turn) / tips)
            for corner in range(2 * tips)
        )
        return " ".join(f"{r * math.sin(angle):.1f},{-r * math.cos(angle):.1f}" for r, angle in corners)

    return [star(radius, 0.25 + noise[ring + 1] / 400, ring % 2) for ring, radius in enumerate((46, 34, 19))]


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
