"""Moving the picked cards for a Put, and keeping the pronouns on them."""

from collections.abc import Sequence

from msgspec import structs

from engine.buddyfight import life, moves
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.choosing import Arranging, Choosing, Task
from engine.buddyfight.abilities.listeners import befall
from engine.buddyfight.abilities.pronouns import at_hand
from engine.buddyfight.abilities.reach import can_hold, hosts_for, is_immune, parts_of
from engine.buddyfight.addresses import key_for
from engine.buddyfight.cards import Card
from engine.buddyfight.leaving import leaving
from engine.buddyfight.pending import Destination, Ref
from engine.buddyfight.state import Table
from engine.buddyfight.zones import DECK, DROP, FIELD, GAUGE, HAND, SOUL
from engine.core.state import Step


def put(table: Table, effect: t.Put, is_cost: bool) -> None:
    context = table.frame
    cards = tuple([card for card in context.picked if not is_immune(table, effect, card, context)])
    table.note(picked=cards)
    if effect.to == SOUL and cards:
        hosts = hosts_for(table, effect, context)
        fit = [host for host in hosts if host not in cards and any(can_hold(table, host, c) for c in cards)]
        under = effect.under or t.This()
        choice = t.Choose(under) if isinstance(under, t.Cards) else under
        task = Task("host", effect, lambda _, host: host in fit)
        table.then(Choosing(task, (choice,)), _Sending(effect, is_cost, cards))
        return
    table.then(_Sending(effect, is_cost))
    if effect.to in ("deck-top", "deck-bottom"):
        witnesses = [_witnesses(table, effect, card) for card in cards]
        if all(context.seat in seats for seats in witnesses):
            table.then(Arranging(effect, any(len(seats) < 2 for seats in witnesses)))


def _witnesses(table: Table, effect: t.Put, card: Card) -> tuple[int, ...]:
    """The seats that know which card this is. One that was sought by a description is shown to prove it."""
    context, place, both = table.frame, table.place[card.index], table.seating.seats
    if place not in (DECK, HAND, GAUGE):
        return tuple([seat for seat in both if key_for(table, seat, card)])
    choices = [part for part in parts_of(effect.target) if isinstance(part, t.Choose)]
    if any(choice.among.match for choice in choices) and not effect.face_down:
        return tuple(both)
    if card in at_hand(table, context.shown):
        return tuple(both) if context.shown_to_all else (context.seat,)
    is_searched = place == DECK and (bool(choices) or isinstance(effect.target, t.That))
    return (card.owner,) if place == HAND or is_searched else ()


class _Sending(Step[Table]):
    """Sends the picked cards; or for a soul these `cards`, and then it is their host that was picked."""

    __slots__ = ("cards", "effect", "is_cost")

    def __init__(self, effect: t.Put, is_cost: bool, cards: tuple[Card, ...] = ()) -> None:
        self.effect = effect
        self.is_cost = is_cost
        self.cards = cards

    def run(self, table: Table) -> None:
        effect, picked = self.effect, table.frame.picked
        host = picked[0] if self.cards and picked else None
        cards = (
            [card for card in self.cards if host and can_hold(table, host, card)] if self.cards else picked
        )
        where = Destination(effect.to, table.ref(host) if host else None, effect.face_down)
        guardable = [] if self.is_cost else [card for card in cards if table.is_on_field(card)]
        discards = [card for card in cards if table.place[card.index] == HAND and effect.to == DROP]
        hosts = [table.host_of(card) for card in cards if table.place[card.index] == SOUL]
        is_unseen = isinstance(effect.target, t.Top) and effect.to != DROP
        table.then(
            *[leaving(table, card, where) for card in guardable],
            Following(table, effect.target, cards, self.is_cost, binds=not is_unseen),
            _SoulsChanged((*hosts, *([host] if host and cards else []))),
        )
        known = [
            (table.ref(card), _witnesses(table, effect, card)) for card in cards if card not in guardable
        ]
        if not effect.to.startswith(DECK):
            life.check_decks(table, cards)
        for ref, witnesses in known:
            if table.is_current(ref):  # it may have gone with its host
                moves.send(table, ref.card, where, witnesses)
        befall(table, "discarded", discards)
        if isinstance(effect.target, t.Top) and not is_unseen:
            table.note(shown=table.refs(cards), shown_to_all=True)


class _SoulsChanged(Step[Table]):
    __slots__ = ("hosts",)

    def __init__(self, hosts: tuple[Card, ...]) -> None:
        self.hosts = hosts

    def run(self, table: Table) -> None:
        moves.soul_changed(table, list(self.hosts))


def bind(table: Table, target: t.Selector, refs: tuple[Ref, ...], is_cost: bool) -> None:
    if is_cost:
        table.note(paid=(*table.frame.paid, *refs))
    elif not isinstance(target, t.Pronoun):
        table.note(that=refs)


class Following(Step[Table]):
    """Made before an effect moves some cards, and run afterwards to find those that did move."""

    __slots__ = ("before", "binds", "is_cost", "target")

    def __init__(
        self, table: Table, target: t.Selector, cards: Sequence[Card], is_cost: bool, *, binds: bool
    ) -> None:
        self.before = tuple([(table.ref(card), table.place[card.index]) for card in cards])
        self.target = target
        self.is_cost = is_cost
        self.binds = binds

    def run(self, table: Table) -> None:
        moved: dict[Card, Ref] = {}
        for ref, origin in self.before:
            place = table.place[ref.card.index]
            if place != origin or not table.is_current(ref):
                # The old Ref keeps what the card was on the field within reach.
                has_fallen = origin in FIELD and place == DROP
                moved[ref.card] = structs.replace(ref, follows=True) if has_fallen else table.ref(ref.card)
        context = table.frame

        def followed(refs: tuple[Ref, ...]) -> tuple[Ref, ...]:
            return tuple([moved.get(ref.card, ref) for ref in refs])

        table.note(
            is_done=bool(moved),
            this=moved.get(context.this.card, context.this),
            that=followed(context.that),
            paid=followed(context.paid),
            subjects=followed(context.subjects),
        )
        if self.binds:
            bind(table, self.target, tuple(moved.values()), self.is_cost)
