"""What a selector asks for at one moment, and whether several such wants can all be met."""

from collections.abc import Collection, Sequence

from msgspec import structs

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.selection import measure, seats_of, select
from engine.vanguard.cards import Card
from engine.vanguard.references import Context, Want
from engine.vanguard.state import Table
from engine.vanguard.zones import CONCEALING, HIDDEN


def wants_of(table: Table, selector: t.Selector, context: Context, part: int = 0) -> list[Want]:
    if isinstance(selector, t.Choose):
        cards = tuple(select(table, selector.among, context))
        count = selector.count * measure(table, selector.for_each, context)
        most = len(table.box.cards) if selector.or_more else count
        return [Want(part, cards, 0 if selector.up_to else count, most, selector)]
    if isinstance(selector, t.Together):
        wants = []
        for each in selector.parts:
            wants += wants_of(table, each, context, part)
        return wants
    if isinstance(selector, t.Top):
        cards = tuple(table.players[context.seat].top(selector.count))
        return [Want(part, cards, selector.count, selector.count)]
    cards = tuple(select(table, selector, context))
    return [Want(part, cards, 1, len(cards))]


def is_secret(table: Table, among: t.Cards | t.Looked | t.Affected, context: Context) -> bool:
    """Whether others cannot tell what there is to choose."""
    if isinstance(among, t.Cards) and CONCEALING.isdisjoint(among.zones):
        return False
    if isinstance(among, t.Cards) and among.match is not None:
        seats = seats_of(table, among.whose, context.seat)
        return any(
            table.players[seat].piles[zone] for zone in HIDDEN.intersection(among.zones) for seat in seats
        )
    cards = select(table, structs.replace(among, match=None) if among.match else among, context)
    return _is_any_concealed(table, cards, context)


def _is_any_concealed(table: Table, cards: list[Card], context: Context) -> bool:
    return any(table.is_concealed(card) and not context.has_revealed(card) for card in cards)


def can_all_be_met(needs: Sequence[tuple[Sequence[Card], int]], taken: Collection[Card] = ()) -> bool:
    """Whether each need can have so many of its cards, with no card serving twice: a bipartite matching."""
    if len(needs) < 2 and not taken:
        return all(len(cards) >= count for cards, count in needs)
    serving: dict[Card, int] = {}

    def find_one_for(need: int, tried: set[Card]) -> bool:
        cards = [card for card in needs[need][0] if card not in taken and serving.get(card) != need]
        for card in sorted(cards, key=serving.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in serving or find_one_for(serving[card], tried):
                    serving[card] = need
                    return True
        return False

    return all(find_one_for(need, set()) for need, (_, count) in enumerate(needs) for _ in range(count))
