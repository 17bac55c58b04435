"""Which trees the interpreter plays exactly, and without giving a secret away. It refuses all others."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, get_args

from msgspec import structs

from engine.core.trees import Node, nodes_in
from engine.vanguard.abilities import antecedents
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import OPPOSING_REAR_GUARD_DROPPED
from engine.vanguard.zones import BIND, DAMAGE, DECK, FIELD, HAND, HIDDEN, LOCKED

# Asking only the player who holds such a card would give the hand away. So after these events a player is
# always asked, and an AUTO can work from hand after these alone. Each is the turn player's, and is opened in
# the main phase by another player's card.
HAND_WINDOWS: Final = (OPPOSING_REAR_GUARD_DROPPED,)

# These decide which CONTs there are and whom they reach, so a granted CONT never has them.
FOUNDATIONS: Final = frozenset({t.Gains, t.AlsoClan, t.BreaksLimit, t.LosesKeyword})

_INTO_THE_OPEN: Final = ("dropped", "put-into-soul", "put-into-damage", "bound")
_ARRIVALS: Final = ("placed", "called", "rides")
_CAUSED: Final = (*get_args(t.Departure), *_ARRIVALS, "stands", "rests", "unlocked", "deleted")


def can_be_played_exactly(ability: t.Ability) -> bool:
    return why_inexact(ability) is None


@lru_cache(maxsize=4096)
def why_inexact(ability: t.Ability) -> str | None:
    """A plain reason, such as "it tests cards that not every player can see"."""
    return next(_faults(ability), None)


def _faults(ability: t.Ability) -> Iterator[str]:
    nodes = list(nodes_in(ability))
    whens = [node for node in nodes if isinstance(node, t.When)]
    anywhere = sum(isinstance(node, t.Cards) and not node.zones for node in nodes)
    if anywhere > sum(
        isinstance(c, t.Cards) and not c.zones for when in whens for c in (when.who, when.other)
    ):
        yield "it speaks of cards without saying where they are"
    for node in nodes:
        if isinstance(node, t.Ability):
            yield from _of_an_ability(node)
            yield from antecedents.faults_of(node)
        elif isinstance(node, t.CardEffect):
            yield from _of_an_effect(node)
        else:
            yield from _of_a_part(node)


def _of_an_ability(ability: t.Ability) -> Iterator[str]:
    is_shown_by_its_event = (
        isinstance(ability, t.Auto) and ability.when.who == t.This() and ability.when.event in _INTO_THE_OPEN
    )
    if LOCKED in ability.zones or (DECK in ability.zones and not is_shown_by_its_event):
        yield "it works from a deck or while locked"
    if isinstance(ability, t.Cont):
        yield from _of_a_cont(ability)
        return
    yield from _of_a_cost(ability.cost)
    is_in_hand = isinstance(ability, t.Auto) and HAND in ability.zones and not is_shown_by_its_event
    if is_in_hand and not (ability.cost and isinstance(ability, t.Auto) and ability.when in HAND_WINDOWS):
        yield "it works from hand at a moment when asking would give the hand away"


def _of_a_cont(cont: t.Cont) -> Iterator[str]:
    kinds = set(map(type, cont.grants))
    tests = list(nodes_in((cont.target, cont.conditions, cont.for_each)))
    matches = [node for node in tests if isinstance(node, t.Match)]
    if HAND in cont.zones and not isinstance(cont.target, t.This):
        yield "it works on other cards from a hand"
    if any(match.min_power is not None or match.max_power is not None for match in matches) or any(
        isinstance(node, t.Total) and node.figure == "critical" for node in tests
    ):
        yield "it is continuous, and depends on a figure that continuous abilities decide"
    if t.AlsoClan in kinds and any((m.clan, m.not_clan, m.same_clan) != (None, None, None) for m in matches):
        yield "it both gives a clan and depends on clans"
    if cont.limit_break and kinds & {t.AlsoClan, t.BreaksLimit}:
        yield "it is a Limit Break that changes clans or Limit Breaks"
    if cont.keyword and kinds & FOUNDATIONS:
        yield "it is a keyword that changes abilities, clans or keywords"
    if t.Gains in kinds and not set(
        cont.target.zones if isinstance(cont.target, t.Cards) else cont.zones
    ) <= {*FIELD}:
        yield "it grants an ability to cards that are not on a circle"
    for grant in cont.grants:
        gained = grant.ability if isinstance(grant, t.Gains) else None
        if isinstance(gained, t.Cont) and isinstance(gained.target, t.Cards):
            yield "it continuously grants a continuous ability that works on other cards"


def _of_a_cost(cost: tuple[t.CardEffect, ...]) -> Iterator[str]:
    nodes = list(nodes_in(tuple(part.target for part in cost)))
    if any(isinstance(node, t.Cards) and _are_hidden_from_you(node) for node in nodes):
        yield "its cost takes cards that its player cannot see"
    if any(
        isinstance(part, t.Select | t.Call | t.CallToGuard | t.Ride | t.Legion | t.Shift) for part in cost
    ):
        yield "a part of its cost could be chosen and then not be done"
    if any(isinstance(n, t.Choose) and (n.max_total_grade is not None or n.name_for_name) for n in nodes):
        yield "its cost limits which cards may be chosen together"
    named = [(type(part), part.target) for part in cost if not isinstance(part.target, t.Choose | t.Together)]
    if len(set(named)) < len(named) or sum(isinstance(node, t.Top) for node in nodes) > 1:
        yield "two parts of its cost take the very same cards"


def _of_an_effect(effect: t.CardEffect) -> Iterator[str]:
    sources = [_source_of(part) for part in _parts_of(effect.target)]
    is_hidden = any(
        isinstance(each, t.Top | t.Looked) or (isinstance(each, t.Cards) and HIDDEN.intersection(each.zones))
        for each in sources
    )
    if is_hidden and isinstance(effect, t.Give | t.NullifyShelter):
        yield "it gives something to a hidden card"
    if is_hidden and isinstance(effect, t.Lock) and not isinstance(effect.target, t.Top):
        yield "it locks a hidden card that is not the top of the deck"
    is_whole_deck = any(isinstance(each, t.Cards) and DECK in each.zones for each in _parts_of(effect.target))
    if is_whole_deck and not isinstance(effect, t.Reveal):
        yield "it takes cards from a deck without a search"
    if not isinstance(effect, t.Put):
        return
    if (effect.to != DECK and (effect.end or effect.any_order)) or (
        effect.face_down and effect.to not in (DAMAGE, BIND)
    ):
        yield "it puts cards into a pile in a way that the pile does not have"
    is_unseen = any(
        isinstance(s, t.Top) or (isinstance(s, t.Cards) and _are_hidden_from_you(s)) for s in sources
    )
    if is_unseen and (effect.any_order or effect.end == "top-or-bottom"):
        yield "it arranges cards that its player has not seen"


def _parts_of(selector: t.Selector) -> tuple[t.Selector, ...]:
    return selector.parts if isinstance(selector, t.Together) else (selector,)


def _source_of(selector: t.Selector) -> t.Selector:
    return selector.among if isinstance(selector, t.Choose) else selector


def _of_a_part(node: Node) -> Iterator[str]:
    match node:
        case t.Choose():
            is_hidden = isinstance(node.among, t.Cards) and _are_hidden_from_you(node.among)
            if is_hidden and (node.among.match or not node.at_random):
                yield "it chooses among cards that its player cannot see"
            if node.up_to + node.or_more + node.at_random > 1:
                yield "it chooses in two ways at once"
            if node.name_for_name and not (node.among.match and node.among.match.same_name_as):
                yield "it pairs cards by name without saying with which"
        case t.Cards() if LOCKED in node.zones and node.match is not None:
            yield "it tests a locked card, which shows nothing"
        case t.Declare(match=t.Match() as match):
            if structs.replace(match, clan=None, name_has=None, min_grade=None, max_grade=None) != t.Match():
                yield "it limits a declared name by more than clan, grade and a part of the name"
        case t.Pay():
            yield from _of_a_cost(node.cost)
        case t.Gains():
            if not set(node.ability.zones) <= {*FIELD}:
                yield "it grants an ability that works off the circles, where the grant has ended"
            if isinstance(node.ability, t.Cont) and not FOUNDATIONS.isdisjoint(
                map(type, node.ability.grants)
            ):
                yield "it grants a continuous ability that changes abilities or clans"
        case t.When():
            yield from _of_an_event(node)
        case t.Happened():
            matches = (each for each in nodes_in(node.when) if isinstance(each, t.Match))
            if node.when.during or any(map(_tests_a_passing_state, matches)):
                yield "it asks how things stood at an earlier moment"


def _of_an_event(when: t.When) -> Iterator[str]:
    if when.event in get_args(t.PlayerHappening) and (when.on or not isinstance(when.who, str)):
        yield "it waits for a card to do what only a player does"
    if when.event == "bound-face-down" and (not isinstance(when.who, t.Cards) or when.who.match):
        yield "it tests a card that is bound face down"
    zones = when.who.zones if isinstance(when.who, t.Cards) else ()
    if when.event not in get_args(t.Departure) and any(
        z and {*z}.isdisjoint(FIELD) for z in (zones, when.on)
    ):
        yield "it waits for a card off the circles to do what only a unit does"
    if (
        (when.other is not None and when.event not in antecedents.EVENTS_WITH_OTHERS)
        or (when.origin and when.event not in _ARRIVALS)
        or (when.by_your_effect and when.event not in _CAUSED)
    ):
        yield "it asks of an event what that event does not have"


def _tests_a_passing_state(match: t.Match) -> bool:
    states = (match.status, match.rested, match.face_up, match.min_power, match.max_power)
    return bool(match.not_status) or any(state is not None for state in states)


def _are_hidden_from_you(cards: t.Cards) -> bool:
    return cards.whose != "you" and not HIDDEN.isdisjoint(cards.zones)
