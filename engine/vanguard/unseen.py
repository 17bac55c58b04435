"""Dealing afresh what nobody has seen: the decks, and cards that were locked straight from them."""

from engine.core.randomness import Stream, derive
from engine.core.unseen import redealt, rewritten
from engine.vanguard.cards import Card
from engine.vanguard.references import Context, Ref
from engine.vanguard.state import Table
from engine.vanguard.zones import DECK


def shuffle_unseen(table: Table, seed: str) -> None:
    successors: dict[Card, Card] = {}
    for seat, player in enumerate(table.players):
        player.shuffler = Stream(derive(seed, "shuffle", seat))
        deck = [card for card in player.deck if card not in table.seen]
        locked = [c for c in player.locked.values() if c in table.face_down and c not in table.seen]
        groups = (deck, locked) if _is_looking_through(table, seat) else (deck + locked,)
        successors |= redealt(groups, player.shuffler)
    before = {card: table.ref(card) for card in successors}
    _exchange(table, successors, before)
    _follow(table, successors, before)


def _is_looking_through(table: Table, seat: int) -> bool:
    """Then the seat's view or options tell what the deck holds, so no card may leave it."""
    options = table.decision.options if table.decision and table.decision.seat == seat else ()
    return any(option.at == DECK for option in options) or any(r.card.owner == seat for r in table.looking)


def _exchange(table: Table, successors: dict[Card, Card], before: dict[Card, Ref]) -> None:
    table.face_down = {successors.get(card, card) for card in table.face_down}
    table.modifiers = {successors.get(card, card): given for card, given in table.modifiers.items()}
    for old, new in successors.items():
        if before[old].place != before[new].place:
            table.place[new.index] = before[old].place
            table.stay[new.index] += 1
    for player in table.players:
        player.deck[:] = [successors.get(card, card) for card in player.deck]
        player.locked = {circle: successors.get(card, card) for circle, card in player.locked.items()}
        for circle, card in player.locked.items():
            table.last_circle[card.index] = circle


def _follow(table: Table, successors: dict[Card, Card], before: dict[Card, Ref]) -> None:
    """What was to become of an unseen card becomes of its successor."""
    moved = {(card, ref.stay): table.ref(successors[card]) for card, ref in before.items()}
    # A pronoun for a card in the deck means that very card, which was seen before a shuffle.
    locked = {was: ref for was, ref in moved.items() if ref.place != DECK}

    def rewrite(part: object) -> object | None:
        match part:
            case Card():
                return successors.get(part, part)
            case Ref():
                return moved.get((part.card, part.stay), part)
            case Context():
                return part.following(locked) if locked else part
        return None

    table.question, table.steps, table.waiting, table.delayed = rewritten(
        (table.question, table.steps, table.waiting, table.delayed), rewrite
    )
