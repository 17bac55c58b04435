"""The guard step (V16), in which a partner takes part too (T8)."""

from typing import Final

from msgspec import structs

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question
from engine.vanguard import arrivals, figures
from engine.vanguard.abilities.timing import settle_before
from engine.vanguard.abilities.trees import CannotGuard, CannotIntercept
from engine.vanguard.plays import PASSES
from engine.vanguard.sides import Battle, Player
from engine.vanguard.state import Table
from engine.vanguard.zones import FRONT_LEFT, FRONT_RIGHT

_INTERCEPTING: Final[tuple[str, ...]] = (FRONT_LEFT, FRONT_RIGHT)


class _Guard(Question[Table]):
    """A player guards until they pass. The step ends once the whole team has passed in a row."""

    __slots__ = ("by_partner", "passes")

    def __init__(self, by_partner: bool, passes: int) -> None:
        self.by_partner = by_partner
        self.passes = passes

    def run(self, table: Table) -> None:
        battle = table.current_battle
        seat = table.partner_of(battle.defender) if self.by_partner else battle.defender
        assert seat is not None
        options = _options(table, battle, seat)
        if options or table.players[seat].hand:  # also with no guardian in it: what a hand holds is secret
            options.append(PASSES[seat])
            table.ask(self, Decision(seat, "guard", tuple(options)))
        else:
            self._pass(table)

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            self._pass(table)
            return
        player = table.players[action.seat]
        if action.do == "guard":
            arrivals.guard(table, player.in_hand(action.card), action.to)
        else:
            arrivals.intercept(table, player.unit_at(action.at), action.to)
        settle_before(table, _Guard(by_partner=self.by_partner, passes=0) if self.passes else self)

    def _pass(self, table: Table) -> None:
        if self.passes + 1 < len(table.seating.teams[0]):
            table.steps.append(_Guard(not self.by_partner, self.passes + 1))


def _options(table: Table, battle: Battle, seat: int) -> list[Action]:
    player = table.players[seat]
    grade = player.grade
    options: list[Action] = []
    for card in figures.without_trait(table, player.hand, CannotGuard):
        if card.has_shield and card.grade <= grade and card.plays.guard not in options:
            options.append(card.plays.guard)
    options += _intercepts(table, battle, player) if seat == battle.defender else ()
    if len(battle.targets) == 1:
        return options
    # A guardian names the unit that it protects only where several are attacked.
    wards = [target.place for target in battle.targets if table.has_not_moved(target)]
    return [structs.replace(option, to=ward) for option in options for ward in wards]


def _intercepts(table: Table, battle: Battle, player: Player) -> list[Action]:
    options = []
    for circle in _INTERCEPTING:
        card = player.circles[circle]
        if card and figures.has_skill(table, card, "intercept") and not battle.is_target(card):
            if figures.has_trait(table, card, CannotIntercept):
                continue
            options.append(Action(card.owner, "intercept", card.key, circle))
    return options


GUARD_STEP: Final = _Guard(by_partner=False, passes=0)
