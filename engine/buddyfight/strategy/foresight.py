"""What the strong bot needs to look ahead in Buddyfight."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.buddyfight.printed import Printed
from engine.buddyfight.state import Table
from engine.buddyfight.strategy.candidates import is_worth_trying
from engine.buddyfight.strategy.features import features_of
from engine.buddyfight.strategy.rebuilding import PROMPTS, rebuilt, redealt
from engine.buddyfight.strategy.weights import WEIGHTS
from engine.buddyfight.views import View
from engine.core.decks import Deck
from engine.core.foresight import Foresight
from engine.core.game import AnyRules
from engine.core.messages import Action, Decision


class BuddyfightForesight(Foresight[Printed, Table, View]):
    __slots__ = ("_rules",)

    def __init__(self, rules: AnyRules) -> None:
        super().__init__(WEIGHTS, turns=2, playouts=64, margin=0.01)
        self._rules = rules

    def dealer(self, view: View, decision: Decision, own: Deck[Printed]) -> Callable[[str], Table] | None:
        table = rebuilt(self._rules, view, decision, own)
        return None if table is None else partial(redealt, table, decision.seat)

    def candidates(self, view: View, decision: Decision, usual: Action) -> Sequence[Action]:
        if decision.prompt not in PROMPTS or view.plays:
            return ()
        return [option for option in decision.options if is_worth_trying(view, option)]

    def features(self, state: Table, side: int) -> dict[str, float]:
        return features_of(self._rules.open_view(state), side)
