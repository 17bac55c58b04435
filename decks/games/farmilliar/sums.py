"""What a fight comes to."""

from decks.games.mats import Clash, Sum
from engine.farmilliar.combat import damage_taken
from engine.farmilliar.views import PieceView


def clash(attacker: PieceView, target: PieceView) -> Clash:
    """By strength and keywords alone: abilities that the fight sets off may yet change it."""
    lead = attacker.strength - target.strength
    blows = (
        ("the target", target, damage_taken(-lead, target.marks, attacker.marks)),
        ("the attacker", attacker, damage_taken(lead, attacker.marks, target.marks)),
    )
    harm = [
        f"{who} takes {damage}{' (lethal)' * (damage >= piece.endurance)}"
        for who, piece, damage in blows
        if damage
    ]
    verdict = " and ".join(harm or ["nobody is hurt"]).capitalize()
    return Clash(_strength("Attacker", attacker), _strength("Target", target), verdict, lead > 0)


def _strength(label: str, piece: PieceView) -> Sum:
    bonus = piece.strength - piece.face.strength
    return Sum(
        label, piece.strength, [str(piece.face.strength), f"{bonus} from effects"] if bonus > 0 else []
    )
