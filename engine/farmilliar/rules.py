"""Farmilliar Battle as a rule set."""

from collections.abc import Mapping, Sequence
from typing import Final

from engine.core.boards import Holding, Pool
from engine.core.decks import Deck
from engine.core.errors import IllegalAction
from engine.core.messages import Action, Decision, Event
from engine.core.narration import Line
from engine.core.rules import Fact, RuleSet
from engine.core.seating import ONE_ON_ONE
from engine.farmilliar import facts, narration, positions, refusals, setup
from engine.farmilliar.faces import TOKEN, UNKNOWN_CARD, Face
from engine.farmilliar.starter import CARDS
from engine.farmilliar.starter.tokens import LIFE_TOKENS
from engine.farmilliar.state import COMBAT, Table
from engine.farmilliar.strategy.foresight import FarmilliarForesight
from engine.farmilliar.strategy.standard import choose
from engine.farmilliar.viewing import view_of
from engine.farmilliar.views import View


class FarmilliarRules(RuleSet[Face, Table, View]):
    def __init__(self) -> None:
        self.name = "farmilliar"
        self.seating = ONE_ON_ONE
        self.card_type = Face
        self.board_type = positions.FarmilliarBoard
        self.concession_rule = "F8"
        self.foresight = FarmilliarForesight()
        self.public_prompts = (COMBAT,)
        self.starter_cards = CARDS | {token.key: token for token in LIFE_TOKENS}
        self.unknown_card = UNKNOWN_CARD

    def first_seat(self, seed: str) -> int:
        return setup.higher_roller(seed)

    def equipped(self, deck: Deck[Face]) -> Deck[Face]:
        return setup.with_tokens(deck)

    def set_up(self, decks: Sequence[Deck[Face]], seed: str, first: int) -> Table:
        return setup.new_table(decks, seed, first)

    def lay_out(self, board: positions.FarmilliarBoard, pool: Pool[Face], seed: str) -> Table:
        return positions.lay_out(board, pool, seed)

    def holdings(self, board: positions.FarmilliarBoard, pool: Pool[Face]) -> list[Holding]:
        return positions.holdings(board, pool)

    def is_supplied(self, card: Face) -> bool:
        return card.kind == TOKEN

    def shuffle_unseen(self, state: Table, seed: str) -> None:
        setup.shuffle_unseen(state, seed)

    def view(self, state: Table, seat: int | None) -> View:
        return view_of(state, seat, (seat,))

    def open_view(self, state: Table) -> View:
        return view_of(state, None, self.seating.seats)

    def facts(self, state: Table, seat: int | None) -> dict[str, Fact]:
        view = self.open_view(state)
        return facts.of_game(view) if seat is None else facts.of_player(view.players[seat])

    def refusal(self, state: Table, decision: Decision, action: Action) -> IllegalAction:
        return refusals.refusal(state, decision, action)

    def narrate(self, event: Event, cards: Mapping[str, Face], names: Sequence[str]) -> Line:
        return narration.narrate(event, cards, names)

    def word(self, action: Action, prompt: str, cards: Mapping[str, Face]) -> Line:
        return narration.word(action, prompt, cards)

    def standard_choice(self, view: View, decision: Decision) -> Action:
        return choose(view, decision)


FARMILLIAR_BATTLE: Final = FarmilliarRules()
