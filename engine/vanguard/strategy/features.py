"""How a side stands as a turn begins. Power and shield are counted in steps of 5000."""

from math import exp, sqrt
from typing import Final

from engine.vanguard import figures
from engine.vanguard.state import Table
from engine.vanguard.strategy.outlook import SHIELD_STEP, TOP_GRADE
from engine.vanguard.zones import BEHIND, FRONT_LEFT, FRONT_RIGHT, MATE, VANGUARD

_SENTINEL: Final = 3  # the steps of shield that it is as good as
# These count again for the side whose turn it is, and as the end comes nearer.
_BY_TURN: Final = ("room", "grade", "top grade", "no next ride", "recruits")
_BY_TENSION: Final = (
    "room",
    "hand",
    "shield",
    "shield demanded",
    "interceptors",
    "vanguard power",
    "triggers",
)


def features_of(table: Table, side: int) -> dict[str, float]:
    team = table.seating.teams[side]
    room, foes_room = _room(table, team[0]), _room(table, table.seating.facing[team[0]])
    features = {"room": float(room), "root of room": sqrt(room)}
    for seat in team:
        for name, amount in (_in_hand(table, seat) | _on_the_table(table, seat)).items():
            features[name] = features.get(name, 0.0) + amount
    tension = sqrt(8 / (room + foes_room + 2)) - 1
    for name in _BY_TENSION:
        features[f"{name} by tension"] = features[name] * tension
    is_to_move = table.turn_seat in team
    if is_to_move:
        features["to move"] = 1.0
        for name in _BY_TURN:
            features[f"{name} to move"] = features[name]
    demands = _demands(table, table.seating.following[table.turn_seat] if is_to_move else table.turn_seat)
    shield, when = features["shield"] + features["interceptors"], "next turn" if is_to_move else "now"
    features[f"peril {when}"] = _peril(demands, shield, room)
    features[f"peril of a critical {when}"] = _peril(demands, shield, room - 1)
    return {f"tag {name}": amount for name, amount in features.items()} if len(team) > 1 else features


def _room(table: Table, seat: int) -> int:
    return max(1, table.mode.lethal_damage - table.team_damage(seat))


def _in_hand(table: Table, seat: int) -> dict[str, float]:
    player = table.players[seat]
    grade, grades = player.vanguard.grade, [card.grade for card in player.hand]
    shield = 0
    for card in player.hand:
        if card.grade <= grade + 1:
            shield += _SENTINEL if card.unit.sentinel else (card.unit.shield or 0) // SHIELD_STEP
    will_ride = grade < TOP_GRADE and grade + 1 in grades
    attackers = len([each for each in grades if each >= 2]) - (will_ride and grade > 0)
    vacancies = [player.circles[FRONT_LEFT], player.circles[FRONT_RIGHT]].count(None)
    return {
        "hand": float(len(grades)),
        "shield": float(shield),
        "recruits": float(min(attackers, vacancies)),
        "no next ride": float(grade < TOP_GRADE and not will_ride),
        "no later ride": float(grade + 1 < TOP_GRADE and grade + 2 not in grades),
    }


def _on_the_table(table: Table, seat: int) -> dict[str, float]:
    player = table.players[seat]
    demands = _demands(table, seat)
    front = [card for card in (player.circles[FRONT_LEFT], player.circles[FRONT_RIGHT]) if card]
    back = [card for circle in BEHIND.values() if (card := player.circles[circle])]
    return {
        "grade": float(min(player.vanguard.grade, TOP_GRADE)),
        "top grade": float(player.vanguard.grade >= TOP_GRADE),
        "vanguard power": player.vanguard.unit.power / SHIELD_STEP,
        "front row power": sum([card.unit.power for card in front]) / SHIELD_STEP,
        "attacks": float(len(demands) - demands.count(0)),
        "shield demanded": float(sum(demands)),
        "interceptors": float([card.skill for card in front].count("intercept")),
        "boosters": float([card.skill for card in back].count("boost")),
        "counter blast": float(len([card for card in player.damage if card not in table.face_down])),
        "triggers": 3 * len([card for card in player.deck if card.unit.trigger]) / max(1, len(player.deck)),
    }


def _demands(table: Table, seat: int) -> list[int]:
    """The shield that it takes to stop each of that seat's columns, the least first."""
    circles = table.players[seat].circles
    wall = figures.power(table, table.players[table.seating.facing[seat]].vanguard)
    demands: list[int] = []
    for front, behind in BEHIND.items():
        card, booster, mate = circles[front], circles[behind], circles[MATE] if front == VANGUARD else None
        power = figures.power(table, card) if card else 0
        power += (booster.unit.power if booster and booster.skill == "boost" else 0) + (
            mate.unit.power if mate else 0
        )
        steps = max(0, (power - wall) // SHIELD_STEP + 1) if card else 0
        demands.append(steps + (front == VANGUARD))  # one more for a trigger
    return sorted(demands)


def _peril(demands: list[int], shield: float, room: int) -> float:
    """From 0 to 1, as the shield falls short of stopping all but the hits that there is room for."""
    if room > len(demands):
        return 0.0
    needed = sum(demands[: len(demands) - room + 1])
    return 1 / (1 + exp(min((shield - needed) / 2, 50.0)))
