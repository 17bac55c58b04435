"""Choosing attacks, and what a change of strength would do to them."""

from collections.abc import Iterator

from engine.core.messages import Action
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.combat import damage_taken
from engine.farmilliar.strategy.outlook import RAID, Outlook, harm, is_on, worth
from engine.farmilliar.views import PieceView


def attack_worths(outlook: Outlook, options: tuple[Action, ...]) -> dict[Action, float]:
    """Attacks gang up on what they can kill, and the weakest attacker that will do goes first."""
    worths: dict[Action, float] = {}
    fights = {(a.label, foe.label): _fight(a, foe, 0) for a in outlook.ready for foe in outlook.foes}
    hits = {foe.label: sum(fights[a.label, foe.label][0] for a in outlook.ready) for foe in outlook.foes}
    can_clear = sum(foe.endurance for foe in outlook.foes) < len(outlook.ready) and all(
        hits[foe.label] >= foe.endurance for foe in outlook.foes
    )
    for option in options:
        if option.do == "attack-player":
            attacker = outlook.piece(option.at, opposing=False)
            worths[option] = RAID + len(list(_effects_on(attacker, "raids")))
        elif option.do == "attack":
            attacker, foe = outlook.piece(option.at, opposing=False), outlook.piece(option.to, opposing=True)
            dealt, taken = fights[attacker.label, foe.label]
            gain = harm(foe, dealt)
            if dealt and hits[foe.label] >= foe.endurance:
                gain = (worth(foe) + RAID * can_clear) * min(dealt / foe.endurance, 1)
            net = gain - harm(attacker, taken)
            worths[option] = net * (1 + 0.5 / (1 + attacking_strength(attacker))) if dealt else -1
    return worths


def attacking_strength(piece: PieceView) -> int:
    gifts = (effect for effect in _effects_on(piece, "attacks") if isinstance(effect, t.Give))
    traits = (trait for gift in gifts if isinstance(gift.target, t.This | t.Bearer) for trait in gift.traits)
    return piece.strength + sum(trait.amount for trait in traits if isinstance(trait, t.Strength))


def best_attack(outlook: Outlook, attacker: PieceView, boost: int = 0) -> float:
    return max((_net(attacker, foe, boost) for foe in _targets(outlook)), default=0)


def strength_now(outlook: Outlook, piece: PieceView, change: int) -> float:
    """What this turn's attacks gain if its strength changes."""
    if piece.seat == outlook.seat:
        if not outlook.may_attack(piece):
            return 0
        return best_attack(outlook, piece, change) - best_attack(outlook, piece)
    if piece not in _targets(outlook):
        return 0
    lead = -max(change, -piece.strength)
    gains = (_net(each, piece, lead) - 0.7 * best_attack(outlook, each) for each in outlook.ready)
    return min(sum(gain for gain in gains if gain > 0), worth(piece)) if lead > 0 else 0


def _targets(outlook: Outlook) -> tuple[PieceView, ...]:
    return tuple(foe for foe in outlook.foes if "guard" in foe.marks) or outlook.foes


def _net(attacker: PieceView, foe: PieceView, boost: int) -> float:
    dealt, taken = _fight(attacker, foe, boost)
    return max(harm(foe, dealt) - harm(attacker, taken), 0) if dealt else 0


def _fight(attacker: PieceView, foe: PieceView, boost: int) -> tuple[int, int]:
    """The damage that the attacker would deal, and take."""
    lead = attacking_strength(attacker) + boost - foe.strength
    dealt, taken = (
        damage_taken(-lead, foe.marks, attacker.marks),
        damage_taken(lead, attacker.marks, foe.marks),
    )
    if lead > 0:
        return dealt + _damage_to_foe(attacker, "wins"), taken + _damage_to_foe(foe, "loses")
    if lead < 0:
        return dealt + _damage_to_foe(attacker, "loses"), taken + _damage_to_foe(foe, "wins")
    return dealt, taken


def _damage_to_foe(piece: PieceView, event: str) -> int:
    return sum(e.amount for e in _effects_on(piece, event) if isinstance(e, t.Damage) and e.target == t.Foe())


def _effects_on(piece: PieceView, event: str) -> Iterator[t.Effect]:
    for face in (piece.face, *piece.borne):
        for ability in face.abilities:
            if isinstance(ability, t.Triggered) and is_on(ability, event):
                yield from ability.effects
