"""Whether a condition holds, and whether an event is the one that a `When` means."""

from typing import assert_never

from engine.vanguard.abilities import selection
from engine.vanguard.abilities import trees as t
from engine.vanguard.references import Context, Occurrence, Ref
from engine.vanguard.state import BATTLE, Table
from engine.vanguard.zones import ZONE_OF


def hold(table: Table, conditions: tuple[t.Condition, ...], context: Context) -> bool:
    for condition in conditions:  # noqa: SIM110 - `all` would cost more than most tests do
        if not _holds(table, condition, context):
            return False
    return True


def _holds(table: Table, condition: t.Condition, context: Context) -> bool:
    match condition:
        case t.Count():
            return condition.allows(selection.measure(table, condition.cards, context))
        case t.During():
            is_turn = selection.is_among(table, table.turn_seat, condition.whose, context.seat)
            return is_turn and condition.phase in (None, table.phase)
        case t.Is():
            cards = selection.recall(table, condition.cards, context)
            return bool(cards) and all(selection.matches(table, condition.match, c, context) for c in cards)
        case t.MoreThan():
            count = selection.measure(table, condition.cards, context)
            return count + condition.or_equal > selection.measure(table, condition.than, context)
        case t.BattleNumber():
            most = table.battles if condition.at_most is None else condition.at_most
            return table.phase == BATTLE and condition.at_least <= table.battles <= most
        case t.AttackHit():
            return table.battle is not None and bool(table.battle.has_hit)
        case t.Happened():
            times = sum(is_meant(table, condition.when, context, past) for past in table.history)
            return times >= condition.at_least
        case t.Did():
            return context.did
        case t.Not():
            return not hold(table, condition.conditions, context)
        case t.AnyOf():
            return any(_holds(table, each, context) for each in condition.conditions)
        case _:
            assert_never(condition)


def is_meant(table: Table, when: t.When, context: Context, occurrence: Occurrence) -> bool:
    if when.event != occurrence.event or (when.by_your_effect and occurrence.by != context.seat):
        return False
    if isinstance(when.who, str) and not selection.is_among(table, occurrence.seat, when.who, context.seat):
        return False
    return (
        (not when.during or hold(table, when.during, context))
        and (not occurrence.subjects or bool(subject_meant(table, when, context, occurrence)))
        and (not when.origin or ZONE_OF.get(occurrence.origin) in when.origin)
        and (when.other is None or bool(other_meant(table, when, context, occurrence)))
    )


def subject_meant(table: Table, when: t.When, context: Context, occurrence: Occurrence) -> tuple[Ref, ...]:
    """The first that fits, if any does."""
    who, this = when.who, context.this
    for ref in occurrence.subjects:
        if when.on and ZONE_OF[ref.place] not in when.on:
            continue
        if isinstance(who, t.This):
            if ref.card is this.card and ref.stay == this.stay:
                return (ref,)
        elif isinstance(who, str) or selection.includes(table, who, ref.card, context, ref.place):
            return (ref,)
    return ()


def other_meant(table: Table, when: t.When, context: Context, occurrence: Occurrence) -> tuple[Ref, ...]:
    for ref in occurrence.others:
        if when.other is None or selection.includes(table, when.other, ref.card, context, ref.place):
            return (ref,)
    return ()
