"""A card's way off the field, where Soulguard may stop it (B24)."""

from engine.buddyfight import moves
from engine.buddyfight.abilities.listeners import fire
from engine.buddyfight.abilities.queries import keywords
from engine.buddyfight.cards import Card
from engine.buddyfight.state import Table
from engine.buddyfight.zones import DROP
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question


def destroy(table: Table, cards: list[Card]) -> None:
    """They count as destroyed at once. Whether they leave is settled by the next steps."""
    for card in cards:
        table.log("destroy", card.owner, card.key, at=table.place[card.index])
        fire(table, "destroyed", card)
    table.then(*[Leaving(card, is_destroyed=True) for card in cards])


class Leaving(Question[Table]):
    """For the drop zone, or with a `host` for its soul."""

    __slots__ = ("card", "host", "is_destroyed")

    def __init__(self, card: Card, host: Card | None = None, *, is_destroyed: bool = False) -> None:
        self.card = card
        self.host = host
        self.is_destroyed = is_destroyed

    def run(self, table: Table) -> None:
        card, seat = self.card, self.card.owner
        if card in table.souls and "soulguard" in keywords(table, card):
            at = table.place[card.index]
            options = dict.fromkeys(Action(seat, "soulguard", under.key, at) for under in table.souls[card])
            table.ask(self, Decision(seat, "soulguard", (*options, Action(seat, PASS)), card.key))
        else:
            self._leave(table)

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            self._leave(table)
        else:
            table.log("soulguard", action.seat, self.card.key, other=action.card)
            moves.move(table, next(each for each in table.souls[self.card] if each.key == action.card), DROP)

    def _leave(self, table: Table) -> None:
        if self.host:
            moves.put_under(table, self.card, self.host)
        elif self.is_destroyed:
            moves.move(table, self.card, DROP)
        else:
            moves.drop(table, self.card)
