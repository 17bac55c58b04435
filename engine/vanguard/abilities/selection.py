"""Reading the table: which cards a group means.

A test may ask for a unit's clans or power, which CONTs decide by tests of their own. So this module,
`conditions`, `granting` and `figures` call one another; `exactness` refuses whatever could go round for ever.
"""

from typing import Final

from engine.vanguard import figures
from engine.vanguard.abilities import granting
from engine.vanguard.abilities import trees as t
from engine.vanguard.cards import Card
from engine.vanguard.references import Context, Ref
from engine.vanguard.state import Table
from engine.vanguard.zones import (
    BEHIND,
    BIND,
    COLUMN_OF,
    LOCKED,
    MATE,
    OPPOSITE_COLUMN,
    REAR_CIRCLES,
    ROW_OF,
    UNITS,
    VANGUARD,
    VANGUARD_CIRCLE,
    ZONE_OF,
)

# The fields of a `Match`, by what they ask about. Most tests ask about the print alone.
_OF_ANY_CARD: Final = frozenset({"another", "face_up", "bound_by_this"})
_OF_PRINT: Final = frozenset(
    {
        "names",
        "not_named",
        "name_has",
        "name_lacks",
        "clan",
        "not_clan",
        "race",
        "min_grade",
        "max_grade",
        "trigger",
    }
)
_OF_CLANS: Final = frozenset({"clan", "not_clan", "same_clan"})
_OF_STANDING: Final = frozenset({"rested", "row", "column", "status", "not_status", "min_power", "max_power"})
_OF_OTHERS: Final = frozenset({"same_name_as", "same_grade_as", "legions_with", "same_column_as"})


def seats_of(table: Table, whose: t.Whose, you: int) -> tuple[int, ...]:
    if whose == "you":
        return (you,)
    if whose == "team":
        return table.players[you].team
    return (table.seating.facing[you],) if whose == "opponent" else table.seating.seats


def is_among(table: Table, seat: int, whose: t.Whose, you: int) -> bool:
    return seat == you if whose == "you" else seat in seats_of(table, whose, you)


def select(table: Table, group: t.Group, context: Context) -> list[Card]:
    """The cards that an effect can reach: not those that have become new cards (V26)."""
    if isinstance(group, t.Cards):
        return _all_of(table, group, context)
    cards = []
    for ref in _pointed_at(table, group, context):
        if table.is_current(ref):
            cards.append(ref.card)
    return cards


def recall(table: Table, group: t.Group, context: Context) -> list[Card]:
    """The cards that a test or count sees, wherever they have gone."""
    if isinstance(group, t.Cards):
        return _all_of(table, group, context)
    return [ref.card for ref in _pointed_at(table, group, context)]


def measure(table: Table, wanted: t.Measure | None, context: Context) -> int:
    """No measure is a factor of one."""
    if wanted is None:
        return 1
    if isinstance(wanted, t.Cards):
        return len(_all_of(table, wanted, context))
    if isinstance(wanted, t.DifferentNames):
        return len({card.unit.name for card in recall(table, wanted.cards, context)})
    if isinstance(wanted, t.OpenCircles):
        seats = seats_of(table, wanted.whose, context.seat)
        return sum(len(table.players[seat].usable_circles(open_only=True)) for seat in seats)
    if not isinstance(wanted, t.Total):
        return len(recall(table, wanted, context))
    cards = recall(table, wanted.cards, context)
    if wanted.figure == "critical":
        return max(0, sum(figures.critical(table, card) for card in cards))
    return max(0, sum(card.unit.power for card in cards))


def _pointed_at(table: Table, group: t.Pointer | t.Looked | t.Affected, context: Context) -> tuple[Ref, ...]:
    match group:
        case t.This():
            return (context.this,)
        case t.Subject():
            return context.subject
        case t.That():
            return context.that
        case t.It():
            return context.it
        case t.Looked():
            refs = tuple(filter(table.is_current, context.looked))
        case t.Affected():
            refs = context.affected(group.deed)
    test = group.match
    return tuple(ref for ref in refs if test is None or matches(table, test, ref.card, context))


def _all_of(table: Table, cards: t.Cards, context: Context) -> list[Card]:
    found: list[Card] = []
    for seat in seats_of(table, cards.whose, context.seat):
        player = table.players[seat]
        for zone in cards.distinct_zones:
            if zone in UNITS:
                for circle in VANGUARD_CIRCLE if zone == VANGUARD else REAR_CIRCLES:
                    if card := player.circles[circle]:
                        found.append(card)
            elif zone == LOCKED:
                found += player.locked.values()
            else:
                found += player.piles[zone]
    match = cards.match
    return found if match is None else _matching(table, match, found, context)


def _matching(table: Table, match: t.Match, cards: list[Card], context: Context) -> list[Card]:
    return [card for card in cards if matches(table, match, card, context)]


def includes(table: Table, cards: t.Cards, card: Card, context: Context, place: str = "") -> bool:
    """Whether a card is one of these, or would be at `place`. No zones means anywhere."""
    return (
        (not cards.zones or ZONE_OF[place or table.place[card.index]] in cards.zones)
        and is_among(table, card.owner, cards.whose, context.seat)
        and (cards.match is None or matches(table, cards.match, card, context, place))
    )


def matches(table: Table, match: t.Match, card: Card, context: Context, place: str = "") -> bool:
    fields = match.fields
    if fields <= _OF_PRINT and card not in table.face_down and not table.box.changes_clans:
        if (verdict := card.verdicts.get(match)) is None:
            verdict = card.verdicts[match] = _is_printed_so(table, match, card, context)
        return verdict
    place, this = place or table.place[card.index], context.this
    if (
        (match.another and card is this.card)
        or match.face_up == (card in table.face_down)
        or (match.bound_by_this and table.bound_by.get(card) != (this.card, this.stay))
    ):
        return False
    return fields <= _OF_ANY_CARD or (
        not (place == BIND and card in table.face_down)  # it shows nothing else
        and _is_printed_so(table, match, card, context)
        and (fields.isdisjoint(_OF_STANDING) or _stands_so(table, match, card, place))
        and (fields.isdisjoint(_OF_OTHERS) or _compares_so(table, match, card, context, place))
    )


def _is_printed_so(table: Table, match: t.Match, card: Card, context: Context) -> bool:
    unit = card.unit
    clans = () if match.fields.isdisjoint(_OF_CLANS) else granting.clans(table, card)
    return (
        match.fits(unit.name, clans, card.grade if card.known else None)
        and (
            match.same_clan is None
            or match.same_clan != set(clans).isdisjoint(granting.clans(table, context.this.card))
        )
        and (match.race is None or match.race == unit.race)
        and (match.trigger is None or (card.known and match.trigger == (unit.trigger is not None)))
        and (match.limit_break is None or any(a.limit_break == match.limit_break for a in unit.abilities))
        and (not match.any_limit_break or any(a.limit_break for a in unit.abilities))
        and (not match.declared or unit.name == context.declared)
    )


def _stands_so(table: Table, match: t.Match, card: Card, place: str) -> bool:
    return (
        (match.rested is None or match.rested == (card in table.rested))
        and (match.row is None or match.row == ROW_OF.get(place))
        and (match.column is None or match.column == COLUMN_OF.get(place))
        and (match.status is None or _has_status(table, card, match.status))
        and not (match.not_status and any(_has_status(table, card, each) for each in match.not_status))
        and (match.min_power is None or figures.fighting_power(table, card) >= match.min_power)
        and (match.max_power is None or figures.fighting_power(table, card) <= match.max_power)
    )


def _compares_so(table: Table, match: t.Match, card: Card, context: Context, place: str) -> bool:
    if match.same_name_as is not None and not any(
        card.known and other.unit.name == card.unit.name
        for other in recall(table, match.same_name_as, context)
    ):
        return False
    if match.same_grade_as is not None and not any(
        card.known and other.grade == card.grade for other in recall(table, match.same_grade_as, context)
    ):
        return False
    if match.legions_with is not None and not any(
        other.unit.can_lead(card.unit) or card.unit.can_lead(other.unit)
        for other in recall(table, match.legions_with, context)
    ):
        return False
    return match.same_column_as is None or (
        COLUMN_OF.get(place) in columns_of(table, match.same_column_as, context, card.owner)
    )


def columns_of(table: Table, group: t.Group, context: Context, seat: int) -> set[str]:
    """The columns in which these cards are or last were, as `seat` sees them."""
    columns: set[str] = set()
    for card in recall(table, group, context):
        if column := COLUMN_OF.get(table.last_circle[card.index]):
            if card.owner == seat:
                columns.add(column)
            elif card.owner == table.seating.facing[seat]:
                columns.add(OPPOSITE_COLUMN[column])
    return columns


def _has_status(table: Table, card: Card, status: t.Status) -> bool:
    place, circles = table.place[card.index], table.players[card.owner].circles
    match status:
        case "deleted":
            return card in table.deleted
        case "in-legion":
            return ZONE_OF[place] == VANGUARD and circles[MATE] is not None
        case "mate":
            return place == MATE
        case "backed":
            behind = BEHIND.get(VANGUARD if place == MATE else place)
            return behind is not None and circles[behind] is not None
    if (battle := table.battle) is None:
        return False
    if status == "boosted" and not (battle.booster and table.has_not_moved(battle.booster)):
        return False
    fighters: tuple[Ref | None, ...] = (battle.attacker, battle.mate)
    if status in ("attacked", "boosting"):
        fighters = battle.targets if status == "attacked" else (battle.booster,)
    return any(ref and ref.card is card and table.has_not_moved(ref) for ref in fighters)
