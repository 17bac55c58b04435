"""Whole abilities in words, with the effects that hold effects or grant abilities."""

from typing import Final

from engine.core.trees import Node, nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.wording import deeds
from engine.vanguard.abilities.wording.conditions import all_of, event
from engine.vanguard.abilities.wording.selectors import IT, SUBJECT, THAT, for_each, selector, signs
from engine.vanguard.abilities.wording.traits import figure, trait
from engine.vanguard.zones import FIELD

_NOT_VERBS: Final = ("as ", "for ", "if ", "the ", "you ", "your ", "through ", "every ")
DURATIONS: Final[dict[str, str]] = {
    "battle": "for the battle",
    "turn": "for the turn",
    "game": "for the rest of the game",
    "next-stand-phase": "through its owner's next stand phase",
    "next-end-phase": "through its owner's next end phase",
}
_MOMENTS: Final = {
    "battle-ends": "as the battle ends",
    "end-begins": "as this turn's end phase begins",
    "your-end-begins": "as your next end phase begins",
    "turn-ends": "as the turn ends",
}
_OTHERS: Final[dict[t.Happening, str]] = {
    "ridden": "the rider",
    "rides": "the ridden unit",
    "drive-reveals": "the checked card",
    "boosted": "the booster",
    "boosts": "the boosted unit",
    "boost-ends": "the boosted unit",
    "attacked": "the attacker",
    "defence-ends": "the attacker",
    "attacks": "the attack's target",
    "hits": "the attack's target",
    "boosted-attack-hits": "the attack's target",
    "battle-ends": "the attack's target",
}
# Their words run on to the end of whatever they hold.
_OpenEnded = t.May | t.Pay | t.If | t.Repeat | t.EachPlayer | t.AsOpponent | t.Later


def describe(ability: t.Ability) -> str:
    head = f"[{type(ability).__name__.upper()}]"
    if ability.zones != FIELD:
        head += signs(ability.zones)
    if ability.limit_break:
        head += f"[Limit-Break {ability.limit_break}]"
    body = _body(ability)
    if not any(map(_means_several, nodes_in(ability))):
        body = body.replace(IT, "that card")
    body = f"{f'{ability.keyword}: ' if ability.keyword else ''}{body[0].upper()}{body[1:]}."
    if isinstance(ability, t.Act) and ability.is_legion:
        return f"{head}[Legion] ({body})"  # as on the card, the rest is a reminder
    return f"{head} {body}"


def describe_grant(grant: t.Grant) -> str:
    """A few words for the board, which has no room for a whole ability."""
    if isinstance(grant, t.Gains):
        return "has an extra ability"
    return figure(grant) if isinstance(grant, t.Figure) else trait(grant)


def describe_effect(effect: t.Effect) -> str:
    """As a sentence of its own, for the player who has to decide about it."""
    words = _effect(effect).replace(IT, "what was singled out")
    return f"{words[0].upper()}{words[1:]}."


def _means_several(node: Node) -> bool:
    if isinstance(node, t.Choose) and (node.or_more or node.for_each):
        return True
    if isinstance(node, t.Choose | t.Top | t.Look):
        return node.count != 1
    return isinstance(node, t.CardEffect) and isinstance(node.target, t.Cards | t.Together)


def _body(ability: t.Ability) -> str:
    if isinstance(ability, t.Auto):
        return _auto(ability)
    terms = [f"while {all_of(ability.conditions)}"] if ability.conditions else []
    if isinstance(ability, t.Cont):
        return ", ".join([*terms, f"{selector(ability.target)} {_grants(ability.grants, ability.for_each)}"])
    limits = [*["once only"] * ability.once, *["once a turn"] * ability.once_a_turn]
    return ", ".join([*limits, *terms, _bargain(ability)])


def _auto(ability: t.Auto) -> str:
    limits = [*["once a turn"] * ability.once_a_turn, *["once a battle"] * ability.once_a_battle]
    clauses = [*limits, f"when {event(ability.when)}"]
    if ability.conditions:
        clauses.append(f"if {all_of(ability.conditions)}")
    words = ", ".join([*clauses, _bargain(ability)]).replace(SUBJECT, "the unit that set this off")
    return words.replace(THAT, _OTHERS.get(ability.when.event, THAT))


def _bargain(ability: t.Act | t.Auto) -> str:
    effects = _outermost(ability.effects)
    if not ability.cost:
        return effects
    link = ", and if you do, " if effects.startswith(_NOT_VERBS) else " to "
    return f"you may {_cost(ability.cost)}{link}{effects}"


def _cost(cost: tuple[t.CardEffect, ...]) -> str:
    return " and ".join(map(_effect, cost))


def _grants(grants: tuple[t.Grant, ...], measure: t.Measure | None) -> str:
    """Only figures are multiplied, so each says so itself."""
    times = f" {for_each(measure)}" if measure else ""
    return " and ".join(
        f'has "{describe(grant.ability).removesuffix(".")}"'
        if isinstance(grant, t.Gains)
        else trait(grant) + times * isinstance(grant, t.Figure)
        for grant in grants
    )


def _outermost(effects: tuple[t.Effect, ...]) -> str:
    """A semicolon ends an "if" or a "may"."""
    links = (f"{';' if isinstance(effect, _OpenEnded) else ','} then " for effect in effects[:-1])
    pairs = zip(("", *links), effects, strict=False)
    return "".join(link + _effect(effect) for link, effect in pairs) or "do nothing"


def _inner(effects: tuple[t.Effect, ...], *, is_last: bool = True) -> str:
    """Within another effect, brackets end an "if" or a "may"."""
    last = len(effects) - 1 if is_last else None
    parts = (
        f"({_effect(effect)})" if isinstance(effect, _OpenEnded) and index != last else _effect(effect)
        for index, effect in enumerate(effects)
    )
    return ", then ".join(parts) or "do nothing"


def _effect(effect: t.Effect) -> str:
    match effect:
        case t.Give():
            return _give(effect)
        case t.Forbid():
            cards = f"{selector(effect.cards)} (now or later)"
            return f"{DURATIONS[effect.until]}, {cards} {trait(effect.ban)}"
        case t.May():
            words = _inner(effect.effects)
            return f"you may{' have it that' * words.startswith(_NOT_VERBS)} {words}"
        case t.Pay():
            return f"you may, as a cost, {_cost(effect.cost)}"
        case t.If():
            words = f"if {all_of(effect.conditions)}: {_inner(effect.effects, is_last=not effect.otherwise)}"
            return f"{words}, and if not: {_inner(effect.otherwise)}" if effect.otherwise else words
        case t.Repeat():
            return f"do this, and again for as long as {all_of(effect.conditions)}: {_inner(effect.effects)}"
        case t.EachPlayer():
            return f"for every player in turn: {_inner(effect.effects)}"
        case t.AsOpponent():
            return f"your opponent is told: “{_outermost(effect.effects)}”"
        case t.Later():
            return f"{_MOMENTS[effect.at]}, {_inner(effect.effects)}"
        case _:
            return deeds.on_players(effect) if isinstance(effect, t.PlayerEffect) else deeds.on_cards(effect)


def _give(effect: t.Give) -> str:
    target, duration = selector(effect.target), DURATIONS[effect.until]
    figures = [figure(grant) for grant in effect.grants if isinstance(grant, t.Figure)]
    if len(figures) == len(effect.grants) and not effect.for_each:
        return f"give {target} {' and '.join(figures)} {duration}"
    return f"{duration}, {target} {_grants(effect.grants, effect.for_each)}"
