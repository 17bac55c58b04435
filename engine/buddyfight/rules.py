"""Buddyfight as a rule set."""

from collections.abc import Mapping, Sequence
from typing import Final

from engine.buddyfight import facts, narration, positions, refusals, setup, starter, unseen
from engine.buddyfight.printed import UNKNOWN_CARD, Printed
from engine.buddyfight.prompts import ATTACK, COUNTER, RESPOND
from engine.buddyfight.state import Table
from engine.buddyfight.strategy.foresight import BuddyfightForesight
from engine.buddyfight.strategy.standard import choose
from engine.buddyfight.viewing import view_of
from engine.buddyfight.views import View
from engine.core.boards import Holding, Pool
from engine.core.decks import Deck
from engine.core.errors import IllegalAction
from engine.core.messages import Action, Decision, Event
from engine.core.narration import Line
from engine.core.rules import Fact, RuleSet
from engine.core.seating import ONE_ON_ONE


class BuddyfightRules(RuleSet[Printed, Table, View]):
    def __init__(self) -> None:
        self.name = "buddyfight"
        self.seating = ONE_ON_ONE
        self.card_type = Printed
        self.board_type = positions.BuddyfightBoard
        self.concession_rule = "B3"
        self.foresight = BuddyfightForesight(self)
        self.public_prompts = (ATTACK,)
        self.reply_prompts = (COUNTER, RESPOND)
        self.blind_prompts = ("throw",)
        self.starter_cards = starter.CARDS
        self.unknown_card = UNKNOWN_CARD

    def set_up(self, decks: Sequence[Deck[Printed]], seed: str, first: int) -> Table:
        return setup.new_table(decks, seed, first)

    def lay_out(self, board: positions.BuddyfightBoard, pool: Pool[Printed], seed: str) -> Table:
        return positions.lay_out(board, pool, seed)

    def holdings(self, board: positions.BuddyfightBoard, pool: Pool[Printed]) -> list[Holding]:
        return positions.holdings(board)

    def shuffle_unseen(self, state: Table, seed: str) -> None:
        unseen.shuffle_unseen(state, seed)

    def view(self, state: Table, seat: int | None) -> View:
        return view_of(state, seat, (seat,))

    def open_view(self, state: Table) -> View:
        return view_of(state, None, self.seating.seats)

    def facts(self, state: Table, seat: int | None) -> dict[str, Fact]:
        return facts.of_game(state) if seat is None else facts.of_seat(state, seat)

    def refusal(self, state: Table, decision: Decision, action: Action) -> IllegalAction:
        return refusals.refusal(state, decision, action)

    def narrate(self, event: Event, cards: Mapping[str, Printed], names: Sequence[str]) -> Line:
        return narration.narrate(event, cards, names)

    def word(self, action: Action, prompt: str, cards: Mapping[str, Printed]) -> Line:
        return narration.word(action, prompt, cards)

    def standard_choice(self, view: View, decision: Decision) -> Action:
        return choose(view, decision)


BUDDYFIGHT: Final = BuddyfightRules()
