"""What the `strong` bot needs of Farmilliar Battle: tables to try its moves on, and a judgement of them."""

from collections.abc import Callable, Sequence
from typing import Final

from engine.core.decks import Deck
from engine.core.foresight import Foresight
from engine.core.messages import Action, Decision
from engine.farmilliar.faces import Face
from engine.farmilliar.state import Table
from engine.farmilliar.strategy.candidates import worth_trying
from engine.farmilliar.strategy.dealing import dealer_for
from engine.farmilliar.strategy.features import features_of
from engine.farmilliar.strategy.weights import WEIGHTS
from engine.farmilliar.viewing import view_of
from engine.farmilliar.views import View

_DOUBT: Final = 0.025  # so that a win beats any lead
_HASTE: Final = 0.001  # so that a win beats a later one, and a loss an earlier one
_DECISIVE_LEAD: Final = 4.0  # in log odds: a chance of 98%


class FarmilliarForesight(Foresight[Face, Table, View]):
    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(WEIGHTS, turns=4, playouts=240, margin=0.0)

    def dealer(self, view: View, decision: Decision, own: Deck[Face]) -> Callable[[str], Table] | None:
        return dealer_for(view, decision, own)

    def candidates(self, view: View, decision: Decision, usual: Action) -> Sequence[Action]:
        return () if self._is_decided(view, decision.seat) else worth_trying(view, decision)

    def features(self, state: Table, side: int) -> dict[str, float]:
        return features_of(view_of(state, side, (side,)), side)

    def prospects(self, state: Table, side: int) -> float:
        doubt = _DOUBT if state.outcome is None else _HASTE * (1 - 1 / state.turn.number)
        return doubt + (1 - 2 * doubt) * super().prospects(state, side)

    def _is_decided(self, view: View, seat: int) -> bool:
        """A last token is always worth a search."""
        lead = 0.0
        for side, sign in ((seat, 1), (1 - seat, -1)):
            for name, amount in features_of(view, side).items():
                lead += sign * self.weights.get(name, 0.0) * amount
        return abs(lead) > _DECISIVE_LEAD and len(view.players[1 - seat].tokens) > 1
