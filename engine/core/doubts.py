"""Finding the steps of a position that hang on chance, or on a card which it leaves unknown."""

from collections.abc import Iterator
from typing import Any, Final

from msgspec import Struct, structs

from engine.core.boards import UNKNOWN
from engine.core.dealing import Deal, Dealer, follow
from engine.core.errors import BadPosition
from engine.core.game import AnyGame, Game
from engine.core.messages import Event
from engine.core.rules import Fact
from engine.core.trees import nodes_in
from engine.core.walks import Frame, Walk, facts_of, play

_OTHER_SEEDS: Final = 16

Facts = dict[int | None, dict[str, Fact]]  # by seat, and of the game


class Doubt(Struct, frozen=True):
    frame: int
    reason: str
    cards: tuple[str, ...] = ()  # that would change it, as far as that is known. They tell of a deck list
    is_of_legality: bool = False  # with some cards, the move could not have been made


class _Parting(Struct, frozen=True):
    """The first frame that goes otherwise in some deal."""

    frame: int
    suspects: set[str]  # the cards that come up in it
    does_the_move_fit: bool


class _Mark(Struct, frozen=True):
    """How a frame ended while the unknown cards did nothing."""

    frame: Frame
    facts: Facts


def doubts_in(dealer: Dealer, walked: Walk) -> tuple[Doubt, ...]:
    """Plays it again with each card of a list in each unknown place."""
    game = Game(dealer.rules, dealer.lay_out_blank())
    marks = []
    for frame in walked.frames:
        follow(game, frame.answers)
        marks.append(_Mark(frame, _all_facts(game)))
    doubts = {
        number: Doubt(number, _reason(marks[number].frame)) for number in _unaccounted_for(dealer, marks)
    }
    doubts |= {doubt.frame: doubt for doubt in (*_of_chance(dealer, marks), *_of_the_lists(dealer, marks))}
    return tuple(doubts[number] for number in sorted(doubts))


def _reason(frame: Frame, *, is_of_legality: bool = False) -> str:
    if frame.refusal or is_of_legality:
        return "Whether this is legal hangs on a card that is left unknown."
    if any(map(_is_unknown, frame.events)):
        return "An unknown card is turned up here, and what follows hangs on it."
    return "What follows hangs on a card that is left unknown."


def _of_chance(dealer: Dealer, marks: list[_Mark]) -> Iterator[Doubt]:
    """A seed cannot say how a coin fell at the table."""
    blanks = [() for _ in dealer.stocks]
    for seed in range(_OTHER_SEEDS):
        if parting := _parting(dealer, blanks, marks, str(seed)):
            yield Doubt(parting.frame, "What follows hangs on chance: a coin, a die or a shuffle.")
            return


def _of_the_lists(dealer: Dealer, marks: list[_Mark]) -> Iterator[Doubt]:
    culprits: dict[int, set[str]] = {}
    misfits: set[int] = set()
    for deal in dealer.rotations():
        if (parting := _parting(dealer, deal, marks)) is None:
            continue
        if not parting.does_the_move_fit:
            misfits.add(parting.frame)
        known = culprits.setdefault(parting.frame, set())
        for key in parting.suspects.intersection(key for cards in deal for key in cards) - known:
            alone = [[each if each == key else UNKNOWN for each in cards] for cards in deal]
            if (again := _parting(dealer, alone, marks)) and again.frame == parting.frame:
                known.add(key)
    for number, keys in culprits.items():
        reason = _reason(marks[number].frame, is_of_legality=number in misfits)
        yield Doubt(number, reason, tuple(sorted(keys)), number in misfits)


def _parting(dealer: Dealer, deal: Deal, marks: list[_Mark], seed: str | None = None) -> _Parting | None:
    game, told = Game(dealer.rules, dealer.lay_out(deal, seed)), 0
    for number, mark in enumerate(marks):
        frame = mark.frame
        fits = follow(game, frame.answers) and _is_still_refused(game, frame)
        _pass_needless_questions(game, mark, told)
        events = game.state.events[told:]
        if not (fits and _tell_the_same(frame.events, events) and _agree(mark.facts, _all_facts(game))):
            options = game.decision.options if game.decision else ()
            keys = [*(e.card for e in events), *(o.card for o in options), frame.move and frame.move.card]
            return _Parting(number, {key for key in keys if isinstance(key, str) and key != UNKNOWN}, fits)
        told = len(game.state.events)
    return None


def _is_still_refused(game: AnyGame, frame: Frame) -> bool:
    if not (frame.refusal and frame.move):
        return True
    try:
        return play(game.clone(), frame.move, "")[1].refusal is not None
    except BadPosition:  # several options fit
        return False


def _pass_needless_questions(game: AnyGame, mark: _Mark, told: int) -> None:
    """A card can have its player asked whether to use it even while it lies in the deck."""
    while (decision := game.decision) and len(decision.options) == 1:
        is_there = decision.prompt == mark.facts[None].get("prompt") and mark.facts[decision.seat]["deciding"]
        if is_there or len(game.state.events) - told > len(mark.frame.events):
            return
        game.apply(decision.options[0])


def _tell_the_same(blank: tuple[Event, ...], dealt: list[Event]) -> bool:
    def is_alike(one: Event, other: Event) -> bool:
        fields = zip(
            structs.astuple(one), structs.astuple(structs.replace(other, step=one.step)), strict=True
        )
        return all(was in (now, UNKNOWN) for was, now in fields)

    return len(blank) == len(dealt) and all(map(is_alike, blank, dealt))


def _all_facts(game: AnyGame) -> Facts:
    return {seat: facts_of(game, seat) for seat in (None, *game.rules.seating.seats)}


def _agree(blank: Facts, dealt: Facts) -> bool:
    def is_alike(was: Fact, now: Any) -> bool:
        return was == now or (isinstance(was, tuple) and UNKNOWN in was and len(was) == len(now or ()))

    return all(is_alike(was, dealt[seat].get(name)) for seat in blank for name, was in blank[seat].items())


def _unaccounted_for(dealer: Dealer, marks: list[_Mark]) -> Iterator[int]:
    """Where some cards could not be tried, each one that is turned up is in doubt, and each play of one."""
    for seat in dealer.rules.seating.seats:
        stock = dealer.stocks.get(seat)
        if stock is not None and all(map(dealer.can_play, stock)):
            continue
        deck_size: Fact | None = None
        for number, mark in enumerate(marks):
            facts = mark.facts[seat]
            has_left_the_deck, deck_size = facts["deck-size"] != deck_size, facts["deck-size"]
            if has_left_the_deck and any(e.seat == seat and _is_unknown(e) for e in mark.frame.events):
                yield number
            if stock is None and (
                _misses_a_card_of_the_hand(mark, seat) or _may_hang_on_a_pile(dealer, mark, seat)
            ):
                yield number


def _is_unknown(event: Event) -> bool:
    return event.card == UNKNOWN and not event.secret


def _misses_a_card_of_the_hand(mark: _Mark, seat: int) -> bool:
    """The move is refused, but its card could be one of the hand's unknown ones."""
    move, hand = mark.frame.move, mark.facts[seat]["hand"]
    if not (mark.frame.refusal and move and move.seat == seat and move.at in (None, "hand")):
        return False
    return isinstance(hand, tuple) and UNKNOWN in hand and move.card is not None and move.card not in hand


def _may_hang_on_a_pile(dealer: Dealer, mark: _Mark, seat: int) -> bool:
    """The move is refused, but its card's text could ask for an unknown card of a soul or a drop zone."""
    move = mark.frame.move
    key = move and move.seat == seat and (move.card or mark.facts[seat].get(move.at or ""))
    card = dealer.pool.find(key) if isinstance(key, str) else None
    if not (mark.frame.refusal and card and any(True for _ in nodes_in(structs.astuple(card)))):
        return False
    piles = (fact for name, fact in mark.facts[seat].items() if name.endswith(("soul", "drop")))
    return any(isinstance(pile, tuple) and UNKNOWN in pile for pile in piles)
