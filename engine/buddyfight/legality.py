"""Which calls, equips, casts and Acts are open to a player, and what stands in the way of the others.

Options and refusals both come from the `*_obstacle` functions, so they cannot disagree.
"""

from typing import Final

from msgspec import Struct

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.costs import unpaid_part
from engine.buddyfight.abilities.queries import holds, select
from engine.buddyfight.cards import ACT, BUDDY_CALL, CAST, EQUIP, Card
from engine.buddyfight.printed import IMPACTS, MONSTERS, SPELLS
from engine.buddyfight.state import COUNTER, FINAL, MAIN, Context, Table
from engine.buddyfight.zones import MAX_SIZE, MONSTER_AREAS
from engine.core.messages import Action


class Obstacle(Struct, frozen=True):
    rule: str
    text: str  # may speak of {card}, and of the {part} of its abilities that is not met
    part: t.Payment | t.Condition | t.Cards | None = None


_NOT_ALLOWED: Final = Obstacle("B19", "Your flag cannot use {card}. You can only charge or discard it.")
_NO_COUNTER: Final = Obstacle("B21", "That is no Counter, so {card} cannot be played now.")
_NOT_IN_MAIN: Final = Obstacle("B5", "{card} can be played only in your own main phase.")
_NO_MOMENT: Final = Obstacle(
    "B21",
    "Outside your main phase, {card} needs a play to answer, or a battle in which you have a Counter left.",
)
_IMPACT: Final = Obstacle("B18", "{card} is an impact, for your final phase alone.")
_IMPACT_MONSTER: Final = Obstacle("B28", "{card} is an impact monster, called only in your final phase.")
_SECOND_IMPACT_MONSTER: Final = Obstacle("B28", "You have already called an impact monster this turn.")
_TOO_LARGE: Final = Obstacle("B7", f"{{card}} alone is over size {MAX_SIZE}.")
_BUDDY_CALLED: Final = Obstacle("B8", "You have already made your buddy call in this game.")
_NOT_THE_BUDDY: Final = Obstacle("B8", "{card} does not have your buddy's name.")
_NOT_AN_ITEM: Final = Obstacle("B28", "{card} is no item, and has neither Transform nor Ride.")


def options(table: Table, seat: int, prompt: str) -> list[Action]:
    """At the prompt MAIN, FINAL or COUNTER."""
    player = table.players[seat]
    found: list[Action] = []
    for card in {card.key: card for card in player.hand}.values():
        if card.kind in SPELLS:
            if not cast_obstacle(table, card, prompt):
                found.append(Action(seat, CAST, card.key))
        elif prompt != COUNTER:
            if card.kind in MONSTERS:
                found += _calls(table, card, prompt)
            if (card.kind == "item" or card.transform) and not equip_obstacle(table, card, prompt):
                found.append(Action(seat, EQUIP, card.key))
    for card in {(card.key, table.place[card.index]): card for card in player.field}.values():
        at = table.place[card.index]
        if card.transform and at in MONSTER_AREAS and not equip_obstacle(table, card, prompt):
            found.append(Action(seat, EQUIP, card.key, at))
        for number, act in card.acts.items():
            if not act_obstacle(table, card, act, prompt):
                found.append(Action(seat, ACT, card.key, at, ability=number))
    return found


def _calls(table: Table, card: Card, prompt: str) -> list[Action]:
    calls = [call for call in card.calls if not call_obstacle(table, card, call.to, prompt)]
    if not swap_obstacle(table, card):
        areas = [area for area in MONSTER_AREAS if not buddy_call_obstacle(table, card, area, prompt)]
        calls += [Action(card.owner, BUDDY_CALL, card.key, to=area) for area in areas]
    return calls


def call_obstacle(
    table: Table, card: Card, area: str | None, prompt: str, shown: Card | None = None
) -> Obstacle | None:
    if obstacle := _timing_obstacle(card, prompt):
        return obstacle
    if card.kind in IMPACTS and table.this_turn.has_called_impact_monster:
        return _SECOND_IMPACT_MONSTER
    if card.printed.size > MAX_SIZE:
        return _TOO_LARGE
    return _text_obstacle(table, card, "B6", area, shown or card)


def buddy_call_obstacle(table: Table, shown: Card, area: str | None, prompt: str) -> Obstacle | None:
    buddy = table.players[shown.owner].buddy
    return swap_obstacle(table, shown) or call_obstacle(table, buddy, area, prompt, shown)


def swap_obstacle(table: Table, shown: Card) -> Obstacle | None:
    """What keeps this card from taking the buddy's place."""
    player = table.players[shown.owner]
    if player.has_buddy_called:
        return _BUDDY_CALLED
    buddy = player.buddy
    if buddy.kind not in MONSTERS or not (shown.stands_in or shown.printed.name == buddy.printed.name):
        return _NOT_THE_BUDDY
    return None if shown.is_allowed else _NOT_ALLOWED


def equip_obstacle(table: Table, card: Card, prompt: str) -> Obstacle | None:
    if card.kind == "item":
        return _timing_obstacle(card, prompt) or _text_obstacle(table, card, "B9", None, card)
    if card.transform is None:
        return _NOT_AN_ITEM
    return _timing_obstacle(card, prompt) or _cost_obstacle(
        table, card.transform.cost, table.context(card), card
    )


def cast_obstacle(table: Table, card: Card, prompt: str) -> Obstacle | None:
    return (
        _timing_obstacle(card, prompt)
        or _text_obstacle(table, card, "B10", None, card)
        or _target_obstacle(table, card, card.spell.target if card.spell else None, "B10")
    )


def act_obstacle(table: Table, card: Card, act: t.Act, prompt: str) -> Obstacle | None:
    return (
        _moment_obstacle(prompt, is_counter=act.counter)
        or _cost_obstacle(table, act.cost, table.context(card), card)
        or _target_obstacle(table, card, act.target, "B5")
    )


def _timing_obstacle(card: Card, prompt: str) -> Obstacle | None:
    if not card.is_allowed:
        return _NOT_ALLOWED
    if card.kind in IMPACTS:
        return None if prompt == FINAL else _IMPACT if card.kind == "impact" else _IMPACT_MONSTER
    return _moment_obstacle(prompt, is_counter=card.spell is not None and card.spell.counter)


def _moment_obstacle(prompt: str, *, is_counter: bool) -> Obstacle | None:
    if prompt == MAIN:
        return None
    if prompt == COUNTER:
        return None if is_counter else _NO_COUNTER
    return _NO_MOMENT if is_counter else _NOT_IN_MAIN


def _text_obstacle(table: Table, card: Card, rule: str, area: str | None, shown: Card) -> Obstacle | None:
    if not card.printed.abilities:
        return None
    if card.is_once_per_turn and (card.owner, card.printed.name) in table.this_turn.played:
        return Obstacle(rule, "You have played {card} this turn, and it allows only one.")
    context = table.context(card, area)
    for condition in card.conditions:
        if not holds(table, condition, context):
            return Obstacle(rule, "{card} can be played only if {part}.", condition)
    return _cost_obstacle(table, card.cost, context, shown)


def _cost_obstacle(
    table: Table, cost: tuple[t.Payment, ...], context: Context, shown: Card
) -> Obstacle | None:
    part = unpaid_part(table, cost, context, shown)
    return Obstacle("B20", "A cost is paid whole, and for {card} you cannot {part}.", part) if part else None


def _target_obstacle(table: Table, card: Card, target: t.Cards | None, rule: str) -> Obstacle | None:
    if target is None or select(table, target, table.context(card)):
        return None
    return Obstacle(rule, "{card} has to choose {part}, and there is none.", target)
