"""Whether the engine can play a card exactly. A tree may be well typed and still mean nothing.

A fault is said to the card's author, who is typing its text.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from engine.core.trees import Node, nodes_in
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import ATTACHABLE, CHARM, CURSE, FARMILLIAR, ITEM, SPELL, TOKEN, Face

WITH_A_FOE: Final = ("attacks", "attacks-farmilliar", "attacked", "fights", "wins", "loses", "ties")
_STAYING: Final = (FARMILLIAR, *ATTACHABLE)
_REMOVALS: Final = (t.Destroy, t.Sacrifice, t.SendHome)
_ABOUT_ANY_ALLY: Final = frozenset({t.AtLeast(1, t.Each("you")), t.NoneOf(t.Each("you"))})

WHICH_ONE: Final = "It is not clear which Farmilliar is meant. Name it: “this”, “the bearer”, “its foe”."
NO_FOE: Final = "There is a foe only in an ability that a fight sets off. To choose one, say “an enemy”."
NOT_A_FARMILLIAR: Final = "This card is no Farmilliar. Say “the bearer” for the one that it is attached to."
NOT_IN_PLAY: Final = "A Spell is never in play and has no bearer. Say which Farmilliar, such as “an enemy”."
AT_ONCE: Final = (
    "A Spell acts once, as it is cast. Make the card a Charm, a Curse or an Item if it should stay."
)
SAY_WHEN: Final = "Say when this happens: begin with “Activate:”, “When …” or “At the start of your turn”."
DOES_NOTHING: Final = "Say what happens then."
_NOT_ATTACHED: Final = (
    "Only a Charm, a Curse or an Item is attached to a bearer. Say “this” for a Farmilliar."
)
_GONE: Final = (
    "A Farmilliar that has died is in the graveyard with all that it bore, so this could not happen."
)
HAS_LEFT: Final = "An ability can point back only at the Farmilliar last chosen, which has left play by then."
_OTHER: Final = "“Other” and “another” can only mean other than the Farmilliar that has or bears this card."


@lru_cache(maxsize=1024)
def is_playable(face: Face) -> bool:
    if face.endurance == 0 if face.kind == FARMILLIAR else face.strength or face.endurance:
        return False
    instants = [ability for ability in face.abilities if isinstance(ability, t.Instant)]
    if face.kind == TOKEN and (not instants or instants[0].cost or instants[0].condition):
        return False
    return len(instants) < 2 and not any(fault_in(ability, face.kind) for ability in face.abilities)


def fault_in(ability: t.Ability, kind: str) -> str | None:
    """Why a card of this kind cannot have the ability."""
    return None if isinstance(ability, t.Limit) else next(_faults(ability, kind), None)


def _faults(ability: t.Constant | t.Resolving, kind: str) -> Iterator[str]:
    nodes = list(nodes_in(ability))
    yield from _unsuited(ability, nodes, kind)
    yield from filter(None, map(_unsound, nodes))
    if (
        kind in (FARMILLIAR, CHARM, ITEM)
        and not _ABOUT_ANY_ALLY.isdisjoint(nodes)
        and not _follows_death(ability)
    ):
        yield "The Farmilliar that has or bears this card is one of yours. Say “another” or “no other”."
    if isinstance(ability, t.Constant):  # strength is worked out from these, so they cannot ask about it
        groups = (node for node in nodes if isinstance(node, t.Each))
        if any((each.min_strength, each.max_strength) != (None, None) for each in groups):
            yield "An ability that is always on cannot depend on a Farmilliar's strength."
        return
    when = ability.when if isinstance(ability, t.Triggered) and isinstance(ability.when, t.Happens) else None
    dead = when.who if when and when.event == "dies" else None
    if t.Foe() in nodes and not (when and when.event in WITH_A_FOE):
        yield NO_FOE
    if isinstance(dead, t.This | t.Bearer):
        if {dead, t.Spend()} & set(nodes_in(ability.effects)):
            yield _GONE
    elif t.Retrieve() in nodes:
        yield "A card can bring itself back from the graveyard only when it, or its bearer, dies."
    is_about_another = when is not None and isinstance(when.who, t.Each)
    unknown = WHICH_ONE if not is_about_another else _GONE if dead else None
    yield from _unknown_references(ability.effects, unknown)
    yield from _unclear_others(ability.effects, after_another=is_about_another)


def _follows_death(ability: t.Ability) -> bool:
    return isinstance(ability, t.Triggered) and ability.when.event == "dies"


def _unsuited(ability: t.Ability, nodes: list[Node], kind: str) -> Iterator[str]:
    used = {type(node) for node in nodes}
    others = [node for node in nodes if isinstance(node, t.Each) and node.other]
    if kind in (SPELL, TOKEN):
        if not isinstance(ability, t.Instant):
            yield AT_ONCE
        if not used.isdisjoint((t.This, t.Bearer, t.Spend)):
            yield NOT_IN_PLAY
    elif isinstance(ability, t.Instant) or kind not in _STAYING:
        yield SAY_WHEN
    if kind == FARMILLIAR and not used.isdisjoint((t.Bearer, t.Spend, t.Attached)):
        yield _NOT_ATTACHED
    if kind in ATTACHABLE and t.This in used:
        yield NOT_A_FARMILLIAR
    if kind == CURSE and t.Sacrifice(t.Bearer()) in nodes:
        yield "You can sacrifice only a Farmilliar of your own. Say “destroy the bearer”."
    if any(
        kind in (SPELL, TOKEN) or each.whose == ("you" if kind == CURSE else "opponent") for each in others
    ):
        yield _OTHER


def _unknown_references(effects: tuple[t.Effect, ...], unknown: str | None) -> Iterator[str]:
    """`unknown` is the fault of speaking of "it" at this point, if that is one."""
    for index, effect in enumerate(effects):
        if isinstance(effect, t.Targeted):
            if isinstance(effect.target, t.It) and unknown:
                yield unknown
            if isinstance(effect.target, t.Choose):
                is_one = effect.target.count == 1
                unknown = WHICH_ONE if not is_one else HAS_LEFT if isinstance(effect, _REMOVALS) else None
            if isinstance(effect, t.Pick) and not _speak_of_it(effects[index + 1 :]):
                yield "Choose one Farmilliar, and then say what happens to “it”."
        for branch in branches(effect):
            yield from _unknown_references(branch, unknown)
        if any(isinstance(node, t.Choose) for node in nodes_in(branches(effect))):
            unknown = WHICH_ONE


def _speak_of_it(effects: tuple[t.Effect, ...]) -> bool:
    """Before they choose another Farmilliar, which would then be "it"."""
    for effect in effects:
        if isinstance(effect, t.Targeted) and isinstance(effect.target, t.It | t.Choose):
            return isinstance(effect.target, t.It)
        if any(map(_speak_of_it, branches(effect))):
            return True
    return False


def _unclear_others(effects: tuple[t.Effect, ...], *, after_another: bool) -> Iterator[str]:
    """Once another Farmilliar has been spoken of, "other" would be taken to mean other than that one."""
    for node in nodes_in(effects):
        if isinstance(node, t.Targeted):
            group = node.target.among if isinstance(node.target, t.Choose) else node.target
            if after_another and isinstance(group, t.Each) and group.other:
                yield _OTHER
            after_another |= isinstance(node.target, t.Choose | t.Foe)


def branches(effect: t.Effect) -> tuple[t.Branch, ...]:
    match effect:
        case t.If():
            return effect.effects, effect.otherwise
        case t.May():
            return ((effect.cost, *effect.effects) if effect.cost else effect.effects,)
        case t.Flip():
            return effect.heads, effect.tails
        case t.Roll():
            return tuple(result.effects for result in effect.results)
    return ()


def _is_yours_to_pay(cost: t.Cost) -> bool:
    match cost:
        case t.Discard():
            return cost.player == "you"
        case t.Damage() if cost.per:
            return False
        case t.Damage(target=t.Choose() as choice) | t.Sacrifice(target=t.Choose() as choice):
            return choice.among.whose == "you" and choice.manner != "up-to"
        case t.Damage():
            return isinstance(cost.target, t.This | t.Bearer)
    return True


def _unsound(node: Node) -> str | None:
    match node:
        case t.Sacrifice(target=t.Choose(among=among)) if among.whose != "you":
            return "You can sacrifice only a Farmilliar of your own."
        case t.Activated() | t.Instant() | t.May() if node.cost and not _is_yours_to_pay(node.cost):
            return "A cost must be a fixed loss of your own: discarding, sacrificing or taking damage."
        case t.If(effects=()) | t.May(effects=()) | t.Result(effects=()) | t.Flip(heads=(), tails=()):
            return DOES_NOTHING
        case t.Choose(manner="strongest" | "weakest") if node.count > 1:
            return "Only one Farmilliar is the strongest or the weakest."
        case t.Strength(amount=0) | t.Endurance(amount=0):
            return "A change of 0 does nothing."
        case t.Each(min_strength=int(least)) if not node.allows(least):
            return "Give the lower strength first."
        case t.Happens(event="summoned", who=t.Bearer()):
            return "The bearer was summoned before this card came. Say “When you play this card”."
        case t.Roll():
            pips = [pip for result in node.results for pip in range(result.low, result.high + 1)]
            if len(pips) > len(set(pips)) or any(result.low > result.high for result in node.results):
                return "Each number of the die may have one outcome."
    return None
