"""Dealing afresh what nobody has seen: the decks, and what went from them to a gauge or a soul."""

from msgspec import structs

from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Context, Lingering, Moment, Ref
from engine.buddyfight.state import Table
from engine.buddyfight.zones import DECK
from engine.core.randomness import Stream, derive
from engine.core.unseen import redealt, rewritten


def shuffle_unseen(table: Table, seed: str) -> None:
    successors: dict[Card, Card] = {}
    for seat, player in enumerate(table.players):
        player.shuffles = Stream(derive(seed, "shuffle", seat))
        souls = [card for card, may_look in table.face_down.items() if card.owner == seat and not may_look]
        deck = [card for card in player.deck if card not in table.seen]
        others = [card for card in (*player.gauge, *souls) if card not in table.seen]
        groups = (deck, others) if _is_searching(table, seat) else (deck + others,)
        successors |= redealt(groups, player.shuffles)
    stays = {card: table.stay[card.index] for card in successors}
    _exchange(table, successors)
    _follow(table, {Ref(card, stay): table.ref(successors[card]) for card, stay in stays.items()})


def _is_searching(table: Table, seat: int) -> bool:
    """Then the options tell what the deck holds, so no card may leave it."""
    options = table.decision.options if table.decision else ()
    return any(o.at == DECK and (o.seat if o.owner is None else o.owner) == seat for o in options)


def _exchange(table: Table, successors: dict[Card, Card]) -> None:
    places = table.place.copy()
    for old, new in successors.items():
        if places[old.index] != places[new.index]:
            table.place[new.index] = places[old.index]
            table.stay[new.index] += 1
    for player in table.players:
        for pile in (player.deck, player.gauge):
            pile[:] = [successors.get(card, card) for card in pile]
    table.souls = {host: tuple(successors.get(c, c) for c in soul) for host, soul in table.souls.items()}
    table.face_down = {successors.get(card, card): may_look for card, may_look in table.face_down.items()}


def _follow(table: Table, moved: dict[Ref, Ref]) -> None:
    """What was to become of an unseen card becomes of its successor."""
    successors = {old.card: new.card for old, new in moved.items()}
    # A pronoun for a card in the deck means that very card, which was seen before a shuffle.
    laid = {old: new for old, new in moved.items() if table.place[new.card.index] != DECK}

    def rewrite(part: object) -> object | None:
        match part:
            case Card():
                return successors.get(part, part)
            case Ref():
                return laid.get(part, part)
            case Context():
                that, paid, picked = rewritten((part.that, part.paid, part.picked), rewrite)
                return structs.replace(part, that=that, paid=paid, picked=picked)
            case Moment() | Lingering():  # these are told apart by identity
                return part
        return None

    table.question, table.steps, table.frames = rewritten(
        (table.question, table.steps, table.frames), rewrite
    )
