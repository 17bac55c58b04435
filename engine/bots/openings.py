"""Where playouts begin: a game that fits a position or a record, its hidden cards dealt by a seed."""

from collections.abc import Sequence
from typing import Any, Final, TypeVar, cast

from msgspec import structs

from engine.core.boards import UNKNOWN
from engine.core.dealing import Dealer, follow, reach
from engine.core.doubts import doubts_in
from engine.core.errors import BadPosition, IllegalAction, IllegalEntry, Malformed, NotAutomated
from engine.core.game import AnyGame, AnyRules, Game
from engine.core.lists import with_sorted_hands
from engine.core.positions import AnyPosition, Library, keys_named, pool_of
from engine.core.randomness import Stream, derive
from engine.core.records import Record
from engine.core.refusals import hint
from engine.core.replay import moments
from engine.core.resolving import Resolution
from engine.core.walks import Answer, Walk, walk

# A position's moves must fit 4 deals in 40. Then a playout that finds none in 2,000 is never met.
_TRIAL_DEALS, _MUST_FIT = 40, 4
_MAX_DEALS: Final = 2_000

T = TypeVar("T")


class RecordOpening:
    """The hands stay as they were. Whatever nobody had seen is dealt afresh."""

    __slots__ = ("_game",)

    def __init__(self, rules: AnyRules, record: Record[Any], after: int | None) -> None:
        taken = _first(record.actions, after, "record")
        played = moments(rules, record)
        self._game = next(played)
        for index, action in enumerate(taken):
            try:
                next(played)
            except IllegalAction as error:
                advice = hint(self._game.decision, action)
                raise IllegalEntry(index, error.rule, error.message + advice) from None

    def deal(self, seed: str) -> AnyGame:
        game = self._game.clone()
        game.rules.shuffle_unseen(game.state, seed)
        return game


class PositionOpening:
    """The decks lie as written until the last move, and are shuffled before anything follows from it."""

    __slots__ = ("_answers", "_dealer", "blanks", "turned_up")

    def __init__(
        self, rules: AnyRules, position: AnyPosition, library: Library | None, after: int | None
    ) -> None:
        pool = pool_of(rules, position, library)
        board = with_sorted_hands(rules, position.board, pool)
        position = structs.replace(position, board=board, actions=_first(position.actions, after, "position"))
        self._dealer = dealer = Dealer(rules, position, pool)
        keys = keys_named(rules, dealer.board, pool).union(*dealer.stocks.values())
        if manual := list(filter(pool.is_manual, keys)):
            raise NotAutomated(manual)
        for seat, stock in dealer.stocks.items():
            for key in stock:
                pool.card(key, f"decks[{seat}].cards")
        self._answers = _answers_in(dealer, walk(rules, position, library))
        self.blanks = _blanks(dealer)
        self.turned_up = _turned_up(dealer, self._answers)
        self._require_deals_that_fit()

    def deal(self, seed: str) -> AnyGame:
        for attempt in range(_MAX_DEALS):
            if game := self._try(derive(seed, "deal", attempt)):
                return game
        raise _hardly_fits()

    def _try(self, seed: str) -> AnyGame | None:
        """None where the moves could not have been made with these cards."""
        rules = self._dealer.rules
        state = self._dealer.lay_out(self._dealer.at_random(Stream(seed)))
        if not self._answers:
            rules.shuffle_unseen(state, seed)
            return Game(rules, state)
        game, (*earlier, last) = Game(rules, state), self._answers
        if not (follow(game, earlier) and reach(game, last)):
            return None
        rules.shuffle_unseen(state, seed)
        game.apply(last.action)
        return game

    def _require_deals_that_fit(self) -> None:
        fitting = 0
        for trial in range(_TRIAL_DEALS):
            fitting += self._try(derive("trial", trial)) is not None
            if fitting == _MUST_FIT:
                return
        raise _hardly_fits()


def _first(actions: tuple[T, ...], after: int | None, noun: str) -> tuple[T, ...]:
    if after is not None and not 0 <= after <= len(actions):
        raise Malformed(f"There is no moment after action {after:,}: the {noun} has {len(actions):,}.")
    return actions[:after]


def _answers_in(dealer: Dealer, walked: Walk) -> list[Answer]:
    """The walk had blanks for unknown cards, so its refusal counts only if no other card could change it."""
    frames = walked.frames
    move, refusal, index = frames[-1].move, frames[-1].refusal, len(frames) - 2
    if move and move.refused and not (refusal and refusal.rule == move.refused):
        raise BadPosition(f"actions[{index}].refused", "the engine does not refuse it by this rule.")
    if move and refusal and not move.refused:
        if Resolution(walk=walked, doubts=doubts_in(dealer, walked)).is_legal is None:
            reason = "whether it can be made hangs on chance or on an unknown card. Name more of the cards."
            raise BadPosition(f"actions[{index}]", reason)
        raise IllegalEntry(index, refusal.rule, refusal.message + hint(walked.decision, move.action))
    return [answer for frame in frames for answer in frame.answers]


def _blanks(dealer: Dealer) -> int:
    sizes, blanks = _deck_sizes(dealer.rules, dealer.lay_out_blank()), 0
    for holding in dealer.rules.holdings(dealer.board, dealer.pool):
        if holding.owner not in dealer.stocks:
            is_a_usual_deck = holding.cards is None and not holding.role
            blanks += sizes[holding.owner] if is_a_usual_deck else holding.keys.count(UNKNOWN)
    return blanks


def _turned_up(dealer: Dealer, answers: Sequence[Answer]) -> int:
    """How many cards leave a deck before the last move, where another order would have given others."""
    if not answers:
        return 0
    rules, state = dealer.rules, dealer.lay_out_blank()
    before, game = _deck_sizes(rules, state), Game(rules, state)
    follow(game, answers[:-1])
    reach(game, answers[-1])
    after = _deck_sizes(rules, state)
    return sum(
        max(0, before[holding.owner] - after[holding.owner])
        for holding in rules.holdings(dealer.board, dealer.pool)
        if holding.path[-1] == "deck" and len(set(holding.keys)) > 1
    )


def _deck_sizes(rules: AnyRules, state: Any) -> list[int]:
    return [cast("int", rules.facts(state, seat)["deck-size"]) for seat in rules.seating.seats]


def _hardly_fits() -> BadPosition:
    reason = "they fit hardly any deal of the unknown cards. Name the cards that were turned up on the way."
    return BadPosition("actions", reason)
