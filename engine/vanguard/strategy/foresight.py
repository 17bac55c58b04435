"""What `strong` needs in order to look ahead in Vanguard."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.core.decks import Deck
from engine.core.foresight import Foresight
from engine.core.messages import Action, Decision
from engine.vanguard.modes import Mode
from engine.vanguard.state import Table
from engine.vanguard.strategy.candidates import candidates_for
from engine.vanguard.strategy.dealing import dealer_for
from engine.vanguard.strategy.features import features_of
from engine.vanguard.strategy.weights import WEIGHTS
from engine.vanguard.units import Unit
from engine.vanguard.views import View


class VanguardForesight(Foresight[Unit, Table, View]):
    __slots__ = ("mode",)

    def __init__(self, mode: Mode) -> None:
        super().__init__(WEIGHTS, turns=1, playouts=48 if mode.has_partners else 96, margin=0.002)
        self.mode = mode

    def dealer(self, view: View, decision: Decision, own: Deck[Unit]) -> Callable[[str], Table] | None:
        dealer = dealer_for(self.mode, view, decision, own)
        return partial(dealer.deal, view) if dealer else None

    def candidates(self, view: View, decision: Decision, usual: Action) -> Sequence[Action]:
        return candidates_for(view, decision, usual)

    def features(self, state: Table, side: int) -> dict[str, float]:
        return features_of(state, side)
