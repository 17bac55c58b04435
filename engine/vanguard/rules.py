"""Vanguard as rule sets: one against one, and Tag Fight with open or closed hands."""

from collections.abc import Mapping, Sequence
from typing import Final

from engine.core.boards import Holding, Pool
from engine.core.decks import Deck
from engine.core.errors import IllegalAction
from engine.core.messages import Action, Decision, Event
from engine.core.narration import Line
from engine.core.rules import Fact, RuleSet
from engine.vanguard import facts, labels, narration, positions, refusals, setup, unseen, viewing, views
from engine.vanguard.boards import VanguardBoard, holdings
from engine.vanguard.modes import CLOSED_TAG, OPEN_TAG, SOLO, Mode
from engine.vanguard.starter import UNITS
from engine.vanguard.state import Table
from engine.vanguard.strategy.foresight import VanguardForesight
from engine.vanguard.strategy.standard import choose
from engine.vanguard.units import UNKNOWN_UNIT, Unit


class VanguardRules(RuleSet[Unit, Table, views.View]):
    def __init__(self, name: str, mode: Mode, *, with_closed_hands: str | None = None) -> None:
        self.name = name
        self.mode = mode
        self.seating = mode.seatings[0]  # a game's own `seating` has its order of turns
        self.card_type = Unit
        self.board_type = VanguardBoard
        self.concession_rule = "V7"
        self.foresight = VanguardForesight(mode)
        self.reply_prompts = ("guard",)
        self.starter_cards = UNITS
        self.unknown_card = UNKNOWN_UNIT
        self.with_closed_hands = with_closed_hands

    def set_up(self, decks: Sequence[Deck[Unit]], seed: str, first: int) -> Table:
        return setup.new_table(self.mode, decks, seed, first)

    def lay_out(self, board: VanguardBoard, pool: Pool[Unit], seed: str) -> Table:
        return positions.lay_out(self.mode, board, pool, seed)

    def holdings(self, board: VanguardBoard, pool: Pool[Unit]) -> list[Holding]:
        return holdings(board)

    def shuffle_unseen(self, state: Table, seed: str) -> None:
        unseen.shuffle_unseen(state, seed)

    def view(self, state: Table, seat: int | None) -> views.View:
        return viewing.view_of(state, seat)

    def open_view(self, state: Table) -> views.View:
        return viewing.open_view_of(state)

    def facts(self, state: Table, seat: int | None) -> dict[str, Fact]:
        return facts.of_the_game(state) if seat is None else facts.of_a_seat(state, seat)

    def refusal(self, state: Table, decision: Decision, action: Action) -> IllegalAction:
        return refusals.refusal(state, decision, action)

    def narrate(self, event: Event, cards: Mapping[str, Unit], names: Sequence[str]) -> Line:
        return narration.narrate(self.mode, event, cards, names)

    def word(self, action: Action, prompt: str, cards: Mapping[str, Unit]) -> Line:
        team = next((team for team in self.seating.teams if action.seat in team), ())
        return labels.word(action, prompt, cards, team)

    def standard_choice(self, view: views.View, decision: Decision) -> Action:
        return choose(view, decision)


VANGUARD: Final = VanguardRules("vanguard", SOLO)
CLOSED_TAG_FIGHT: Final = VanguardRules("vanguard-tag-closed", CLOSED_TAG)
TAG_FIGHT: Final = VanguardRules("vanguard-tag", OPEN_TAG, with_closed_hands=CLOSED_TAG_FIGHT.name)
