"""Telling the abilities that wait for an event."""

from msgspec import structs

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.pronouns import seats_of
from engine.buddyfight.abilities.queries import hold, includes
from engine.buddyfight.addresses import address
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Context, Fired, Lingering, Moment, Occurrence, Ref, Threat
from engine.buddyfight.state import Table
from engine.core.messages import Action
from engine.core.state import Step


def befall(
    table: Table,
    event: t.Happening,
    cards: list[Card],
    others: tuple[Ref, ...] = (),
    by: str | None = None,
) -> None:
    if event in table.box.heeded and _is_awaited(table, event, cards):
        announce(table, Occurrence(event, None, table.refs(cards), others, by))


def _is_awaited(table: Table, event: str, cards: list[Card]) -> bool:
    """Most abilities wait only for what befalls their own card."""
    box = table.box
    return bool(table.lingering) or event in box.watched or len(cards) != 1 or event in cards[0].face.heeded


def announce(table: Table, occurrence: Occurrence) -> None:
    """What has fired resolves later, wherever its card is by then."""
    if occurrence.event in table.box.heeded and (moment := fire(table, occurrence)):
        table.moments += (moment,)
        table.stop_if_runaway(table.moments)


def fire(table: Table, occurrence: Occurrence) -> Moment | None:
    """Leaves it to the caller when players may respond."""
    if fired := _fired(table, occurrence):
        table.waiting += fired
        table.stop_if_runaway(table.waiting)
    return _moment(table, occurrence)


def threaten(table: Table, occurrence: Occurrence, then: Step[Table]) -> None:
    """Let abilities and players intervene. `then` must end the threat, with `outcome_of_threat`."""
    threat = Threat(
        occurrence, occurrence.amount, tuple(_fired(table, occurrence)), _moment(table, occurrence)
    )
    table.threats += (threat,)
    table.stop_if_runaway(table.threats)
    table.then(table.intervene, then)


def avert(table: Table, cards: list[Card], fate: str) -> list[Card]:
    """Changes what the newest threat to any of the cards does to them. Returns those that it threatened."""
    for depth, threat in reversed(list(enumerate(table.threats))):
        if spared := [ref.card for ref in threat.occurrence.subjects if ref.card in cards]:
            answered = structs.replace(threat, fates=(*threat.fates, *[(card, fate) for card in spared]))
            table.threats = (*table.threats[:depth], answered, *table.threats[depth + 1 :])
            return spared
    return []


def outcome_of_threat(table: Table) -> Threat:
    threat, table.threats = table.threats[-1], table.threats[:-1]
    return threat


def _fired(table: Table, occurrence: Occurrence) -> list[Fired]:
    box, event = table.box, occurrence.event
    listeners: list[tuple[Card, int, t.Auto]] = []
    for ref in occurrence.subjects:
        listeners += box.autos.get((event, ref.card), ())
    listeners += box.watchers.get(event, ())
    found: list[Fired] = []
    for card, number, ability in listeners:
        if table.is_at_home(card, ability.home):
            option = Action(card.owner, "resolve", card.key, address(table, card), ability=number)
            found += _firings(table, occurrence, ability, table.context(card), option, None)
    for each in table.in_force():
        if isinstance(each.ability, t.Auto) and each.ability.when.event == event:
            option = Action(each.context.seat, "resolve", each.context.this.card.key)
            found += _firings(table, occurrence, each.ability, each.context, option, each)
    for card, trigger in box.memories.get(event, ()):
        if _meeting(table, trigger, occurrence, table.context(card)) is not None:
            table.this_turn.happened |= {(card, trigger)}
    return found


def _firings(
    table: Table,
    occurrence: Occurrence,
    ability: t.Auto,
    own: Context,
    option: Action,
    origin: Lingering | None,
) -> list[Fired]:
    """One for each subject, unless there is only one firing to be had."""
    subjects = _meeting(table, ability.when, occurrence, own)
    if subjects is None:
        return []
    groups = [subjects] if not subjects or (origin and origin.once) else [(each,) for each in subjects]
    return [Fired(ability, facing(own, occurrence, group), option, origin) for group in groups]


def facing(context: Context, occurrence: Occurrence, subjects: tuple[Ref, ...]) -> Context:
    """The context of an ability that the occurrence has set off."""
    this = context.this
    return structs.replace(
        context,
        this=next((ref for ref in subjects if (ref.card, ref.stay) == (this.card, this.stay)), this),
        that=context.that or subjects,
        subjects=subjects,
        others=occurrence.others,
        amount=occurrence.amount,
    )


def _moment(table: Table, occurrence: Occurrence) -> Moment | None:
    """Where each responding card is plays no part, so that a hand is not given away."""
    if occurrence.event not in table.box.cues:
        return None
    met = {
        (card, cue): subjects
        for card, cue in table.box.cues[occurrence.event]
        if (subjects := _meeting(table, cue, occurrence, table.context(card))) is not None
    }
    return Moment(occurrence, met) if met else None


def _meeting(
    table: Table, trigger: t.Trigger, occurrence: Occurrence, context: Context
) -> tuple[Ref, ...] | None:
    """The subjects with which the occurrence meets the trigger, or None if it does not."""
    who, other, by = trigger.who, trigger.other, occurrence.by
    if trigger.by not in (None, by) and (trigger.by, by) != ("attack", "link-attack"):
        return None
    if other is not None and not any(includes(table, other, ref, context) for ref in occurrence.others):
        return None
    if isinstance(who, str):
        is_theirs = occurrence.seat in seats_of(who, context.seat)
        return () if is_theirs and hold(table, trigger.conditions, facing(context, occurrence, ())) else None
    subjects = [
        ref
        for ref in occurrence.subjects
        if includes(table, who, ref, context)
        and hold(table, trigger.conditions, facing(context, occurrence, (ref,)))
    ]
    return tuple(subjects) or None
