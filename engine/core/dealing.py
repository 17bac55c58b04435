"""Giving a position's unknown cards their names, and following its moves in the game that results."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, TypeAlias

from engine.core.boards import UNKNOWN, Pool
from engine.core.game import AnyGame, AnyRules
from engine.core.lists import ledgers_of
from engine.core.messages import CONCEDE, PASS, TIME_OUT, Action
from engine.core.positions import AnyPosition, board_of
from engine.core.randomness import Stream
from engine.core.walks import Answer

_MAX_UNWRITTEN: Final = 50

Deal: TypeAlias = Sequence[Sequence[str]]  # for each seat with a list, what its unknown cards are, in order


class Dealer:
    """Raises BadPosition if the board and the lists disagree."""

    __slots__ = ("_ledgers", "board", "pool", "position", "rules", "stocks")

    def __init__(self, rules: AnyRules, position: AnyPosition, pool: Pool[Any]) -> None:
        self.rules = rules
        self.position = position
        self.pool = pool
        self.board = board_of(rules, position, pool)
        self._ledgers = ledgers_of(rules, self.board, position.decks, pool)
        # Sorted, so that the order in which a list was typed does not change a deal.
        self.stocks = {ledger.seat: sorted(ledger.left_over.elements()) for ledger in self._ledgers}

    def at_random(self, chance: Stream) -> Deal:
        deal = [stock.copy() for stock in self.stocks.values()]
        for cards in deal:
            chance.shuffle(cards)
        return deal

    def rotations(self) -> Iterator[Deal]:
        """Few deals, which between them put each card that the engine can play in each unknown place."""
        stocks = [[key if self.can_play(key) else UNKNOWN for key in stock] for stock in self.stocks.values()]
        for turn in range(max(map(len, stocks), default=0)):
            yield [stock[turn:] + stock[:turn] for stock in stocks]

    def can_play(self, key: str) -> bool:
        card = self.pool.find(key)
        return card is not None and card.automated

    def lay_out_blank(self) -> Any:
        """With the unknown cards left as they are."""
        return self.lay_out([() for _ in self.stocks])

    def lay_out(self, deal: Deal, seed: str | None = None) -> Any:
        """The state, before any of its steps has run."""
        board = self.board
        for ledger, cards in zip(self._ledgers, deal, strict=True):
            board = ledger.filled_in(board, cards)
        return self.rules.lay_out(board, self.pool, self.position.seed if seed is None else seed)


def reach(game: AnyGame, answer: Answer) -> bool:
    """Go on to where this answer can be given, if that takes no real choice but to pass.

    Cards that now have names can raise questions that the position's moves never met.
    """
    action = answer.action
    for _ in range(_MAX_UNWRITTEN):
        if (decision := game.decision) is None:
            break
        if action.do in (CONCEDE, TIME_OUT):
            return True
        if (decision.seat, decision.prompt) == (action.seat, answer.prompt):
            return action in decision.options
        passing = Action(decision.seat, PASS)
        if len(decision.options) > 1 and passing not in decision.options:
            break
        game.apply(passing if passing in decision.options else decision.options[0])
    return False


def follow(game: AnyGame, answers: Sequence[Answer]) -> bool:
    """Give these answers, as far as they fit."""
    for answer in answers:
        if not reach(game, answer):
            return False
        game.apply(answer.action)
    return True
