"""How a player stands as a turn begins, in figures that a model can weigh."""

from math import fsum
from operator import attrgetter
from typing import Final

from engine.farmilliar.faces import FARMILLIAR
from engine.farmilliar.figures import CANNOT_ATTACK
from engine.farmilliar.state import SUMMONS_A_TURN
from engine.farmilliar.strategy.fighting import assault, urgency
from engine.farmilliar.strategy.study import profile_of, units_of
from engine.farmilliar.strategy.typical import newcomer
from engine.farmilliar.strategy.units import MARK_WORTH, Unit, body_worth
from engine.farmilliar.views import PlayerView, View

_STRENGTH: Final = attrgetter("strength")
_FAR_MORE: Final = 1_000.0  # than any attacks gain without a raid


def features_of(view: View, seat: int) -> dict[str, float]:
    """Cards that the view does not show count as other than Farmilliars."""
    player, opponent = view.players[seat], view.players[1 - seat]
    own, foes = units_of(player, 1), units_of(opponent, -1)
    summonable = [face for face in player.hand if face.kind == FARMILLIAR]
    newcomers = [Unit(newcomer(face, seat), 1, profile_of(face)) for face in summonable]
    newcomers.sort(key=_STRENGTH, reverse=True)
    role = "moving" if view.turn_seat == seat else "waiting"
    found = _field(own) | _hand(player, newcomers)
    found[f"tokens {len(player.tokens)}"] = found[role] = 1.0
    for name, amount in _threat(own + newcomers[:SUMMONS_A_TURN], foes, len(opponent.tokens)).items():
        found[f"{role}: {name}"] = amount
    return found


def _field(own: list[Unit]) -> dict[str, float]:
    found = {
        "in play": float(len(own)),
        "any in play": float(bool(own)),
        "crowd": float(max(len(own) - 3, 0)),
        "strength": 0.0,
        "great strength": 0.0,
        "endurance": 0.0,
        "strength by endurance": 0.0,
        "marks": 0.0,
        "talent": 0.0,
        "borne talent": 0.0,
    }
    for unit in own:
        strength, lives = min(unit.strength, 6), min(unit.endurance + unit.tricks.spare_lives, 6)
        found["strength"] += strength
        found["great strength"] += min(unit.strength - strength, 3)
        found["endurance"] += lives
        found["strength by endurance"] += strength * lives / 4
        found["talent"] += _bounded(unit.profile.talent)
        for face in unit.seen.borne:
            found["borne talent"] += _bounded(profile_of(face).talent)
        for mark in unit.marks:
            found["marks"] += MARK_WORTH[mark] * body_worth(strength, lives)
    return found


def _hand(player: PlayerView, newcomers: list[Unit]) -> dict[str, float]:
    others = [profile_of(face) for face in player.hand if face.kind != FARMILLIAR]
    return {
        "Farmilliars in hand": float(min(len(newcomers), SUMMONS_A_TURN)),
        "more Farmilliars in hand": float(max(len(newcomers) - SUMMONS_A_TURN, 0)),
        "promise of those": fsum(
            [_bounded(unit.profile.promise + unit.profile.welcome) for unit in newcomers]
        ),
        "other cards in hand": float(player.hand_size - len(newcomers)),
        "promise of the others": fsum([_bounded(profile.promise) for profile in others]),
    }


def _threat(own: list[Unit], foes: list[Unit], tokens: int) -> dict[str, float]:
    """What its attacks would do if it summoned what it holds and nothing else changed."""
    ready = [unit for unit in own if CANNOT_ATTACK not in unit.marks]
    gain = assault(ready, sorted(foes, key=urgency, reverse=True), _FAR_MORE)[0]
    raids = gain >= _FAR_MORE
    strongest = max([foe.might for foe in foes if CANNOT_ATTACK not in foe.marks], default=0)
    return {
        "attacks": min(gain - _FAR_MORE * raids, 20.0),
        "raid": float(raids),
        "last raid": float(raids and tokens == 1),
        "unbeatable": float(min(len([unit for unit in own if unit.strength > strongest]), 3)),
        "strongest": float(any(unit.strength > strongest for unit in ready)),
    }


def _bounded(worth: float) -> float:
    """Home-made cards can be worth far more than any that the model has met."""
    return max(-8.0, min(worth, 8.0))
