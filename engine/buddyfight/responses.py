"""The moments that cards name for themselves, such as when damage is about to be dealt (B21)."""

from engine.buddyfight import legality, offers, plays
from engine.buddyfight.abilities.interpreter import Run
from engine.buddyfight.addresses import card_of
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Moment
from engine.buddyfight.prompts import RESPOND
from engine.buddyfight.state import Table
from engine.buddyfight.steps import Steps
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question


def holds_secrets(table: Table, seat: int) -> bool:
    """Whether the opponent cannot tell that this seat has nothing to play."""
    return bool(table.players[seat].hand) or any(card.owner == seat for card in table.face_down)


def spend_counter(table: Table, seat: int) -> None:
    table.log("counter", seat)
    if table.battle:
        table.battle.countered += (seat,)


def chances(table: Table, moment: Moment) -> Steps:
    """One each, the turn player's first, for the seats whose decks have a card for this moment."""
    owners = {card.owner for card, _ in moment.met}
    return tuple([_Chance(seat, moment) for seat in (table.turn_seat, 1 - table.turn_seat) if seat in owners])


def _might_respond(table: Table, card: Card) -> bool:
    """For all that the opponent knows. An Act in plain sight may have a cost that only the hand can pay."""
    homes = card.face.act_homes
    return bool(card.face.cues) or "hand" in homes or any(table.is_at_home(card, home) for home in homes)


class _Chance(Question[Table]):
    __slots__ = ("moment", "seat")

    def __init__(self, seat: int, moment: Moment) -> None:
        self.seat = seat
        self.moment = moment

    def run(self, table: Table) -> None:
        seat, table.moment = self.seat, self.moment
        might = any(_might_respond(table, card) for card, _ in self.moment.met if card.owner == seat)
        options = offers.decision(table, seat, RESPOND).options
        if len(options) > 1 or (might and holds_secrets(table, seat)):
            event = self.moment.occurrence.event
            table.ask(self, Decision(seat, RESPOND, options, about=event))
        else:
            table.moment = None

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            if legality.is_counter(card_of(table, action), action):
                spend_counter(table, action.seat)
            plays.declare(table, action, Run)
        table.moment = None
