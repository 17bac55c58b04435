"""What the abilities of a card in play are worth to its player for as long as it stays."""

from typing import Final

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import Face
from engine.farmilliar.strategy.effects import effects_worth
from engine.farmilliar.strategy.outlook import Outlook, is_among
from engine.farmilliar.strategy.traits import FOR_GOOD, stay, traits_worth
from engine.farmilliar.strategy.units import Unit

_EVERY_TURN: Final = ("turn-begins", "turn-ends", "draws")


def constant_worth(outlook: Outlook, ability: t.Constant, home: Unit) -> float:
    """`home` need not be in play yet."""
    target = ability.target
    reached = outlook.each(target, home) if isinstance(target, t.Each) else [home]
    is_new = home.sign > 0 and home not in outlook.own
    if is_new and isinstance(target, t.Each) and target.whose != "opponent" and is_among(home, target, home):
        reached = [*reached, home]
    worth = traits_worth(outlook, ability.traits, FOR_GOOD, reached, home)
    return worth if outlook.holds(ability.condition, home) else worth / 3


def times_expected(when: t.Occasion, life: int) -> float:
    """How often it may be counted on, if the Farmilliar has this much endurance."""
    if isinstance(when, t.Attached):
        return 1.0
    if isinstance(when, t.Happens):
        return 0.6 if isinstance(when.who, t.Each) or when.event in ("attacks", "fights") else 0.3
    return (0.7 if when.event in _EVERY_TURN else 0.3) * life * (1.6 if when.player == "each" else 1.0)


def attachment_worth(outlook: Outlook, face: Face, bearer: Unit) -> float:
    total, life = 0.0, min(bearer.endurance, 3)
    for ability in face.abilities:
        if isinstance(ability, t.Constant):
            total += constant_worth(outlook, ability, bearer)
        elif isinstance(ability, t.Triggered):
            share = 1.0 if isinstance(ability.when, t.Attached) else stay(outlook, bearer)
            total += (
                share * times_expected(ability.when, life) * effects_worth(outlook, ability.effects, bearer)
            )
        elif isinstance(ability, t.Activated):
            total += 0.6 * life * stay(outlook, bearer) + max(resolving_worth(outlook, ability, bearer), 0.0)
        elif isinstance(ability, t.LastChance):
            is_saved = saves(ability)
            total += (
                bearer.sign * bearer.worth / 2
                if is_saved
                else 0.5 * effects_worth(outlook, ability.effects, bearer)
            )
    for kind, trait in bearer.profile.growth:
        if kind == face.kind:
            total += traits_worth(outlook, (trait,), FOR_GOOD, [bearer], bearer)
    return total


def resolving_worth(outlook: Outlook, ability: t.Activated | t.Instant, home: Unit | None) -> float:
    return effects_worth(outlook, (ability.cost, *ability.effects) if ability.cost else ability.effects, home)


def saves(ability: t.LastChance) -> bool:
    """Whether it is sure to keep its Farmilliar from dying."""
    for effect in ability.effects:
        if isinstance(effect, (t.Heal, t.SendHome)) and effect.target == ability.who:
            return True
    return False
