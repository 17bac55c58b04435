"""Walking an ability in order, to see that each pointer means something, and that no test tells a secret."""

from collections.abc import Iterator, Mapping
from typing import Final, TypeAlias

from engine.core.trees import Node, nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.zones import BIND, DECK, HIDDEN, LOCKED

DEED_OF: Final[Mapping[type, t.Deed]] = {
    t.Select: "selected",
    t.Call: "called",
    t.CallToGuard: "called",
    t.Ride: "ridden",
    t.Retire: "retired",
    t.Put: "put",
    t.Stand: "stood",
    t.Rest: "rested",
    t.Reveal: "revealed",
    t.Lock: "locked",
    t.Unlock: "unlocked",
}
BLASTS: Final = frozenset({t.CounterBlast, t.SoulBlast})
_NAMING: Final = frozenset({t.Choose, t.Together, t.Top, t.Cards})
EVENTS_WITH_OTHERS: Final = frozenset(
    {
        *("ridden", "rides", "attacks", "attacked", "boosts", "boosted", "hits", "boosted-attack-hits"),
        *("drive-reveals", "battle-ends", "boost-ends", "defence-ends"),
    }
)

# What can be spoken of so far, and whether everybody knows which cards those are.
Known: TypeAlias = dict[str, bool]


def names_cards(effect: t.CardEffect) -> bool:
    """Whether its cards become `It`."""
    return type(effect) not in BLASTS and type(effect.target) in _NAMING


def faults_of(ability: t.Ability) -> Iterator[str]:
    known: Known = {}
    if isinstance(ability, t.Cont):
        own_grants = tuple(grant for grant in ability.grants if not isinstance(grant, t.Gains))
        yield from _mentions((ability.target, ability.conditions, _counted(ability), own_grants), known)
        return
    if isinstance(ability, t.Auto):
        yield from _mentions(ability.when, known)
        if not isinstance(ability.when.who, str) and ability.when.event != "bound-face-down":
            known["subject"] = True
        if ability.when.event in EVENTS_WITH_OTHERS:
            known["that"] = True
    yield from _mentions(ability.conditions, known)
    yield from _cost(ability.cost, known)
    yield from _effects(ability.effects, known)


def _counted(granting: t.Cont | t.Give) -> t.Count | None:
    """A multiplier tells as much as a count does."""
    return None if granting.for_each is None else t.Count(granting.for_each)


def _cost(cost: tuple[t.CardEffect, ...], known: Known) -> Iterator[str]:
    before = known.copy()
    for index, part in enumerate(cost):
        if not isinstance(part.target, t.It):
            yield from _mentions(part.target, before)  # all its cards are chosen before any is paid
        elif not (index and names_cards(cost[index - 1])):
            yield "a part of its cost speaks of cards that the part before has not chosen"
        yield from _card_effect(part, known)
        known["paid"] = known.get("paid", True) and _is_open_afterwards(part, known)
        if (deed := DEED_OF.get(type(part))) and deed != "revealed" and deed not in before:
            del known[deed]


def _effects(effects: tuple[t.Effect, ...], known: Known) -> Iterator[str]:
    for effect in effects:
        match effect:
            case t.If():
                yield from _mentions(effect.conditions, known)
                yield from _branches(known, effect.effects, effect.otherwise)
            case t.May():
                yield from _branches(known, effect.effects, ())
            case t.Pay():
                paid = known.copy()
                yield from _cost(effect.cost, paid)
                _merge(known, paid)
            case t.Repeat():
                yield from _effects(effect.effects, known)
                yield from _mentions(effect.conditions, known)
            case t.Later():
                yield from _effects(effect.effects, known.copy())
            case t.AsOpponent() | t.EachPlayer():
                _forget_what_one_player_saw(known)
                yield from _effects(effect.effects, known)
                _forget_what_one_player_saw(known)
            case t.Look():
                known.update(it=False, looked=False)
            case t.Declare():
                known["declared"] = True
            case _ if isinstance(effect, t.CardEffect):
                yield from _card_effect(effect, known)
            case _:
                yield from _mentions(effect, known)


def _branches(known: Known, one: tuple[t.Effect, ...], other: tuple[t.Effect, ...]) -> Iterator[str]:
    aside = known.copy()
    yield from _effects(one, aside)
    yield from _effects(other, known)
    _merge(known, aside)


def _merge(known: Known, other: Known) -> None:
    known.update({name: is_open and known.get(name, True) for name, is_open in other.items()})


def _forget_what_one_player_saw(known: Known) -> None:
    if known.get("looked") is False:
        del known["looked"]


def _card_effect(effect: t.CardEffect, known: Known) -> Iterator[str]:
    if isinstance(effect, t.Give):
        yield from _mentions((effect.target, _counted(effect)), known)
        yield from _mentions(tuple(grant for grant in effect.grants if not isinstance(grant, t.Gains)), {})
    else:
        yield from _mentions(effect, known)
    is_open = _is_open_afterwards(effect, known)
    if names_cards(effect) or isinstance(effect.target, t.It):
        known["it"] = is_open
    if deed := DEED_OF.get(type(effect)):
        known[deed] = is_open
    if isinstance(effect, t.Reveal) and isinstance(effect.target, t.Top | t.Looked):
        known["looked"] = isinstance(effect.target, t.Top) or effect.target.match is None
    if (
        isinstance(effect.target, t.Top)
        and not is_open
        and not (isinstance(effect, t.Put) and effect.to != DECK)
    ):
        known.pop("it")  # not even their owner has seen them


def _is_open_afterwards(effect: t.CardEffect, known: Known) -> bool:
    if isinstance(effect, t.Put):
        is_shown = effect.revealed or not (effect.to in HIDDEN or (effect.to == BIND and effect.face_down))
    else:
        is_shown = isinstance(effect, t.Reveal | t.Unlock | t.Ride | t.Call | t.CallToGuard)
    return is_shown or _is_open(effect.target, known)


def _is_open(selector: t.Selector, known: Known) -> bool:
    match selector:
        case t.Top():
            return False
        case t.Choose():
            return _is_open(selector.among, known)
        case t.Together():
            return all(_is_open(part, known) for part in selector.parts)
        case t.Cards():
            return HIDDEN.isdisjoint(selector.zones) and LOCKED not in selector.zones
        case _:
            return known.get(_name_of(selector) or "", True)


def _name_of(node: Node) -> str | None:
    if isinstance(node, t.Affected):
        return node.deed
    if isinstance(node, t.Subject | t.That | t.It | t.Looked):
        return str(node.__struct_config__.tag)
    return "declared" if isinstance(node, t.Match) and node.declared else None


def _mentions(tree: object, known: Known) -> Iterator[str]:
    for node in nodes_in(tree):
        if (name := _name_of(node)) and name not in known:
            yield f"it speaks of cards (“{name}”) that nothing before has named"
        if not all(_is_open(group, known) for group in _tested_by(node)):
            yield "it tests cards that not every player can see"


def _tested_by(node: Node) -> Iterator[t.Group]:
    """Everybody sees what comes of a test, so it may ask how many cards a hand holds, but not which."""
    measures: tuple[t.Measure | None, ...] = ()
    match node:
        case t.Is() | t.DifferentNames() | t.Total():
            yield node.cards
        case t.Match():
            yield from filter(None, (node.same_name_as, node.same_grade_as, node.legions_with))
        case t.Count():
            measures = (node.cards,)
        case t.MoreThan():
            measures = (node.cards, node.than)
        case t.Choose(among=t.Affected() as among):
            yield among
    if isinstance(node, t.Choose | t.Draw | t.SoulCharge):
        measures = (node.for_each,)
    yield from (each for each in measures if isinstance(each, t.Cards | t.Looked | t.Affected) and each.match)
