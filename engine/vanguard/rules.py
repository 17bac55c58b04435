"""Vanguard as a rule set."""

from collections.abc import Mapping, Sequence
from typing import Final

from engine.core.decks import Deck
from engine.core.errors import IllegalAction
from engine.core.messages import Action, Decision, Event
from engine.core.narration import Line
from engine.core.rules import RuleSet
from engine.core.seating import ONE_ON_ONE
from engine.vanguard import narration, refusals, setup, views
from engine.vanguard.reference import REFERENCE
from engine.vanguard.state import Mode, Table
from engine.vanguard.strategy.standard import choose
from engine.vanguard.units import Unit


class VanguardRules(RuleSet[Unit, Table, views.View]):
    def __init__(self, name: str, mode: Mode) -> None:
        self.name = name
        self.mode = mode
        self.seating = mode.seating
        self.card_type = Unit
        self.reference = REFERENCE
        self.concession_rule = "V7"

    def set_up(self, decks: Sequence[Deck[Unit]], seed: str, first: int) -> Table:
        return setup.new_table(self.mode, decks, seed, first)

    def view(self, state: Table, seat: int | None) -> views.View:
        return views.view_of(state, seat)

    def refusal(self, state: Table, decision: Decision, action: Action) -> IllegalAction:
        return refusals.refusal(state, decision, action)

    def narrate(self, event: Event, cards: Mapping[str, Unit], names: Sequence[str]) -> Line:
        return narration.narrate(event, cards, names)

    def standard_choice(self, view: views.View, decision: Decision) -> Action:
        return choose(view, decision)


VANGUARD: Final = VanguardRules("vanguard", Mode(seating=ONE_ON_ONE, lethal_damage=6, first_attack_turn=2))
