"""The mat, drawn from a view."""

from collections.abc import Iterable

from decks.games.vanguard.faces import tint
from engine.vanguard.abilities.wording import describe_grant
from engine.vanguard.narration import place_in_words
from engine.vanguard.views import View
from engine.vanguard.zones import BACK_ROW, FRONT_ROW, MATE, VANGUARD

_CIRCLES = (*FRONT_ROW, *BACK_ROW)


def board(view: View) -> dict[str, object]:
    """One table for each two players who face each other. The first team sits at the bottom."""
    has_partners = len(view.teams[0]) > 1
    return {
        "view": view,
        "tables": [_table(view, near) for near in view.teams[0]],
        "teams": [{"seats": team, **_damage(view, team)} for team in view.teams if has_partners],
    }


def _table(view: View, near: int) -> dict[str, object]:
    far = view.facing[near]
    return {
        # The far player is turned half round, as across a table.
        "halves": [_half(view, far, _CIRCLES[::-1]), _half(view, near, _CIRCLES)],
        "battle": view.battle if view.turn_seat in (near, far) else None,
    }


def _half(view: View, seat: int, circles: Iterable[str]) -> dict[str, object]:
    return {
        "seat": seat,
        "player": view.players[seat],
        "circles": [_circle(view, seat, circle) for circle in circles],
        **_damage(view, (seat,)),
    }


def _damage(view: View, seats: tuple[int, ...]) -> dict[str, object]:
    """Empty pips show how far a loss is, so only a whole side has them."""
    players = [view.players[seat] for seat in seats]
    pips = ["up" for player in players for _ in player.face_up_damage]
    pips += ["down" for player in players for _ in player.face_down_damage]
    room = view.lethal_damage - len(pips) if seats in view.teams else 0
    return {"damage": len(pips), "pips": pips + ["none"] * room}


def _circle(view: View, seat: int, circle: str) -> dict[str, object]:
    player = view.players[seat]
    on = player.circles.get(circle)
    return {
        "name": circle,
        "label": place_in_words(circle),
        "on": on,
        "mate": player.circles.get(MATE) if circle == VANGUARD else None,
        "locked": player.locked.get(circle),
        "tint": tint(on.unit.clans[0]) if on else "",
        "part": _part_in_the_battle(view, seat, circle) if on else "",
        "traits": [describe_grant(grant) for grant in dict.fromkeys(on.traits)] if on else [],
    }


def _part_in_the_battle(view: View, seat: int, circle: str) -> str:
    battle = view.battle
    if battle and seat == view.turn_seat:
        return "attacker" if circle == battle.attacker else "booster" if circle == battle.booster else ""
    if battle and seat == view.facing[view.turn_seat]:
        return "target" if any(target.circle == circle for target in battle.targets) else ""
    return ""
