"""Telling AUTO abilities that their event has happened (V25). They wait; `timing` resolves them."""

from typing import Final

from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.conditions import is_meant, other_meant, subject_meant
from engine.vanguard.abilities.exactness import HAND_WINDOWS
from engine.vanguard.abilities.granting import gained, grants, is_active
from engine.vanguard.cards import Card
from engine.vanguard.profiles import Held
from engine.vanguard.references import Context, Fired, Occurrence, Ref
from engine.vanguard.state import MAIN, Table
from engine.vanguard.zones import HAND

_WINDOWS_BY_EVENT: Final = {when.event: when for when in HAND_WINDOWS}


def fire(
    table: Table,
    event: t.Happening,
    subject: Ref,
    others: tuple[Ref, ...] = (),
    mate: Ref | None = None,
    origin: str = "",
    by: int | None = None,
) -> None:
    card = subject.card
    if (event in card.events and is_awaited(table, event, card)) or (
        mate and event in mate.card.profile.autos
    ):
        subjects = (subject, mate) if mate else (subject,)
        _tell(table, Occurrence(event, card.owner, subjects, others, origin, by))


def fire_for_player(table: Table, event: t.Happening, seat: int) -> None:
    if event in table.box.events and _is_watched(table, event, seat, None):
        _tell(table, Occurrence(event, seat))


def is_awaited(table: Table, event: t.Happening, card: Card) -> bool:
    """A quick first test, which spares most events the cost of being described."""
    if card.owner != table.turn_seat and table.phase == MAIN and event in _WINDOWS_BY_EVENT:
        return True
    return event in card.events and (
        event in card.profile.autos or _is_watched(table, event, card.owner, card)
    )


def _is_watched(table: Table, event: t.Happening, seat: int, subject: Card | None) -> bool:
    box = table.box
    if event in box.remembered or (event in box.granted and _any_can_gain(table)):
        return True
    for watch in box.watches[table.turn_seat][seat].get(event, ()):
        if watch.phase is None or watch.phase == table.phase:
            for card in watch.cards:
                if table.place[card.index] in watch.places or card is subject:
                    return True
    return False


def _any_can_gain(table: Table) -> bool:
    if table.box.conts_grant_abilities:
        return True
    for modifiers in table.modifiers.values():
        for given in modifiers:
            if type(given.grant) is t.Gains:
                return True
    return False


class Departure:
    """Cards about to leave their zone. Their abilities answer as they were there, granted ones too."""

    __slots__ = ("gained", "limits_broken", "places")

    def __init__(self, table: Table, cards: list[Card]) -> None:
        self.places = [(card, table.place[card.index]) for card in cards]
        self.gained: list[tuple[Card, Held[t.Auto]]] = []
        self.limits_broken: dict[Card, list[t.BreaksLimit]] = {}
        if t.BreaksLimit in table.box.kinds or (table.box.granted and _any_can_gain(table)):
            for card in cards:
                self.gained += [(card, held) for held in gained(table, card, t.Auto)]
                self.limits_broken[card] = grants(table, card, t.BreaksLimit)

    def fire(
        self, table: Table, event: t.Departure, others: tuple[Ref, ...] = (), by: int | None = None
    ) -> None:
        if event in table.box.events or event in _WINDOWS_BY_EVENT:
            subjects = tuple([Ref(card, table.stay[card.index], place) for card, place in self.places])
            _tell(table, Occurrence(event, subjects[0].card.owner, subjects, others, "", by), self)


def _tell(table: Table, occurrence: Occurrence, departure: Departure | None = None) -> None:
    event, box = occurrence.event, table.box
    if event in box.remembered:
        table.history += (occurrence,)
        table.stop_if_runaway(table.history)
    were_at: dict[Card, str] = {}
    listeners: list[tuple[Card, Held[t.Auto]]] = []
    for ref in occurrence.subjects:
        if table.is_current(ref):
            were_at[ref.card] = ref.place
        for held in ref.card.profile.autos.get(event, ()):
            listeners.append((ref.card, held))
    for watch in box.watches[table.turn_seat][occurrence.seat].get(event, ()):
        for card in watch.cards:
            if table.place[card.index] in watch.places or card in were_at:  # most are in a deck
                listeners.append((card, watch.held))
    if event in box.granted:
        listeners += _with_gained_autos(table, departure)
    for card, held in listeners:
        place = were_at.get(card) or table.place[card.index]
        had = departure.limits_broken.get(card, ()) if departure else ()
        if is_active(table, held.ability, card, place, had):
            _offer(table, card, held, occurrence, place == table.place[card.index] == HAND)
    if occurrence.seat != table.turn_seat and event in _WINDOWS_BY_EVENT:
        player = table.players[table.turn_seat]
        if player.hand and is_meant(
            table, _WINDOWS_BY_EVENT[event], table.context(player.vanguard), occurrence
        ):
            table.hand_windows.add(table.turn_seat)


def _with_gained_autos(table: Table, departure: Departure | None) -> list[tuple[Card, Held[t.Auto]]]:
    found = departure.gained.copy() if departure else []
    if _any_can_gain(table):
        for player in table.players:
            for card in [*player.circles.values(), *player.guardians]:
                if card and (card in table.modifiers or t.Gains in card.open_to):
                    found += [(card, held) for held in gained(table, card, t.Auto)]
    return found


def _offer(table: Table, card: Card, held: Held[t.Auto], occurrence: Occurrence, secret: bool) -> None:
    ability, when = held.ability, held.ability.when
    context = table.context(card)
    if is_meant(table, when, context, occurrence) and not table.is_spent(context.this, ability, held.copy):
        subject = subject_meant(table, when, context, occurrence)
        that = other_meant(table, when, context, occurrence)
        context = Context(card.owner, context.this, held.number, subject, that)
        table.waiting.append(Fired(ability, context, held.copy, secret))
        table.stop_if_runaway(table.waiting)
