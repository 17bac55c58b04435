"""Effects that outlast their ability: how they begin, and how they end (V13, V20)."""

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.selection import seats_of
from engine.vanguard.cards import Card
from engine.vanguard.references import Context, Fired, Given
from engine.vanguard.state import BATTLE, Table


def _is_over_at_once(table: Table, until: t.Duration) -> bool:
    return until == "battle" and table.phase != BATTLE


def give(table: Table, card: Card, grants: tuple[t.Grant, ...], until: t.Duration, source: Card) -> None:
    if _is_over_at_once(table, until):
        return
    key = None if table.is_concealed(card) else card.key
    for grant in grants:
        attach(table, card, Given(grant, until, source))
        tag = str(grant.__struct_config__.tag)
        if isinstance(grant, t.Figure):
            table.log("give", card.owner, key, other=tag, to=until, amount=grant.amount)
        elif isinstance(grant, t.CannotBeHit):
            table.log("shelter", card.owner, key, to=until)
        else:
            table.log("grant", card.owner, key, at=_named_by(grant), other=tag, to=until)


def attach(table: Table, card: Card, given: Given) -> None:
    table.modifiers[card] = modifiers = (*table.modifiers.get(card, ()), given)
    if given.until not in table.durations:
        table.durations |= {given.until}
    table.stop_if_runaway(modifiers)


def _named_by(grant: t.Grant) -> str | None:
    match grant:
        case t.HasSkill() | t.Loses():
            return grant.skill
        case t.LosesKeyword():
            return grant.keyword
        case t.AlsoClan():
            return grant.clan
    return None


def nullify_shelter(table: Table, source: Card) -> None:
    table.log("no-shelter", source.owner, source.key)
    table.modifiers = {
        card: tuple(g for g in modifiers if not (g.source is source and isinstance(g.grant, t.CannotBeHit)))
        for card, modifiers in table.modifiers.items()
    }


def forbid(table: Table, effect: t.Forbid, context: Context) -> None:
    if not _is_over_at_once(table, effect.until):
        table.forbidden += ((effect, context),)
        table.durations |= {effect.until}
        table.stop_if_runaway(table.forbidden)
        tag = str(effect.ban.__struct_config__.tag)
        table.log("forbid", context.seat, context.this.card.key, other=tag, to=effect.until)


def expire(table: Table, until: t.Duration, owner: int | None = None) -> None:
    """For every card, or for those of one owner."""
    if until not in table.durations:
        return
    if owner is None:
        table.durations -= {until}
    for card, modifiers in list(table.modifiers.items()):
        if owner is None or owner == card.owner:
            if kept := [given for given in modifiers if given.until != until]:
                table.modifiers[card] = tuple(kept)
            else:
                del table.modifiers[card]
    if table.forbidden:
        table.forbidden = tuple(
            (effect, context)
            for effect, context in table.forbidden
            if effect.until != until
            or (owner is not None and owner not in seats_of(table, effect.cards.whose, context.seat))
        )


def delay(table: Table, effect: t.Later, context: Context) -> None:
    if effect.at == "battle-ends" and table.phase != BATTLE:
        return
    when = t.When("end-begins", "you") if effect.at == "your-end-begins" else t.When(effect.at, "each")
    table.delayed.append(Fired(t.Auto((), when, effect.effects), context))
    table.stop_if_runaway(table.delayed)


def release(table: Table, event: t.Happening) -> bool:
    """The delayed abilities whose moment this is begin to wait. Tells whether there were any."""
    due = [
        fired
        for fired in table.delayed
        if fired.ability.when.event == event
        and (fired.ability.when.who == "each" or fired.context.seat == table.turn_seat)
    ]
    table.waiting += due
    table.delayed = [fired for fired in table.delayed if fired not in due]
    return bool(due)


def end_the_turn(table: Table) -> None:
    expire(table, "turn")
    if table.delayed:
        table.delayed = [fired for fired in table.delayed if fired.ability.when.who == "you"]
    table.used = frozenset()
    table.history = ()
    table.battles = 0
