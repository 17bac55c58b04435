"""The changes that one tap makes to a draft. The page and the API send the same ones."""

from typing import Annotated, Final, TypeAlias

import msgspec
from msgspec import Meta, structs

from decks.games.dials import Data, Dial
from decks.games.layouts import Pile, Place
from engine.core.boards import UNKNOWN
from engine.core.decks import MAX_DECK_SIZE
from engine.core.messages import Action, Decision
from engine.core.positions import MAX_MOVES, Short
from engine.core.trees import Node
from foundation.errors import Conflict, Refused
from foundation.files.text import is_text
from foundation.wording import printable
from tournaments.disputes.editor.courses import Course, move_of
from tournaments.disputes.editor.drafts import TURN, Draft

MOST_IN_A_PILE: Final = MAX_DECK_SIZE // 3
Whole = Annotated[int, Meta(ge=0, le=MAX_MOVES)]


class Change(Node, frozen=True, tag_field="do"):
    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


class AtAPlace(Change, frozen=True):
    seat: int
    place: Short

    def apply(self, draft: Draft) -> None:
        place, side = draft.place(self.seat, self.place), draft.side(self.seat)
        cards = self.changed(draft, place, place.read(side))
        if len(cards) > max(MOST_IN_A_PILE, len(place.read(side))):
            raise Refused(f"A pile holds at most {MOST_IN_A_PILE} cards here.")
        place.write(side, cards)

    def changed(self, draft: Draft, place: Place, cards: list[str]) -> list[str]:
        raise NotImplementedError


class Put(AtAPlace, frozen=True):
    """In a pile it names the first unknown card, and is one more only if there is none."""

    card: Short

    def changed(self, draft: Draft, place: Place, cards: list[str]) -> list[str]:
        _require_to_exist(self.card, draft)
        if place.holds_one:
            return [self.card]
        at = cards.index(UNKNOWN) if UNKNOWN in cards else len(cards)
        return [*cards[:at], self.card, *cards[at + 1 :]]


def _require_to_exist(card: str, draft: Draft) -> None:
    if not (is_text(card) and draft.stock.definition(card)):
        raise Refused(printable(f"The library has no card “{card}”."))


class Remove(AtAPlace, frozen=True):
    """A pile that can hold unknown cards keeps its size."""

    card: Short

    def changed(self, draft: Draft, place: Place, cards: list[str]) -> list[str]:
        rest = _without(self.card, cards)
        return [*rest, UNKNOWN] if isinstance(place, Pile) and place.takes_unknown else rest


class Resize(AtAPlace, frozen=True):
    """Unknown cards come and go first."""

    size: Whole

    def changed(self, draft: Draft, place: Place, cards: list[str]) -> list[str]:
        if not draft.can_resize(self.seat, place):
            raise Refused(f"The size of “{place.label}” follows from the cards, and cannot be set.")
        while len(cards) > self.size:
            cards = _without(UNKNOWN if UNKNOWN in cards else cards[-1], cards)
        return cards + [UNKNOWN] * (self.size - len(cards))


class Flip(AtAPlace, frozen=True):
    """Turn a card of a pile over, as a Counter Blast does."""

    card: Short = UNKNOWN

    def changed(self, draft: Draft, place: Place, cards: list[str]) -> list[str]:
        if not (isinstance(place, Pile) and place.flips_to):
            raise Refused(f"The cards of “{place.label}” are not turned over.")
        rest, other, side = (
            _without(self.card, cards),
            draft.place(self.seat, place.flips_to),
            draft.side(self.seat),
        )
        other.write(side, [*other.read(side), self.card])
        return rest


def _without(card: str, cards: list[str]) -> list[str]:
    """Less its last copy."""
    if card not in cards:
        raise Conflict("That card is no longer there.")
    at = len(cards) - 1 - cards[::-1].index(card)
    return cards[:at] + cards[at + 1 :]


class Adjust(Change, frozen=True):
    """A figure or a mark of the turn, of a seat, or of the card at one of its places."""

    dial: Annotated[str, Meta(max_length=300)]
    seat: int | None = None
    place: Short | None = None
    to: int | None = None
    by: int = 0

    def apply(self, draft: Draft) -> None:
        data, dials = self._dials(draft)
        dial = next((each for each in dials if each.label == self.dial), None)
        if dial is None:
            raise Conflict(f"There is no “{self.dial}” to change there.")
        value = (dial.read(data) if self.to is None else self.to) + self.by
        dial.write(data, min(max(value, dial.least), dial.most))

    def _dials(self, draft: Draft) -> tuple[Data, tuple[Dial, ...]]:
        if self.seat is None:
            return draft.turn, (TURN, *draft.layout.dials)
        side = draft.side(self.seat)
        if self.place is None:
            return side, draft.layout.side_dials
        place = draft.place(self.seat, self.place)
        return side, place.dials if place.read(side) else ()


class Begin(Change, frozen=True):
    """Whose turn it is, or which phase is about to begin."""

    seat: int | None = None
    phase: Short | None = None

    def apply(self, draft: Draft) -> None:
        if self.seat is not None:
            draft.side(self.seat)
            draft.turn["turn_seat"] = self.seat
        if self.phase is not None:
            if self.phase not in draft.layout.phases:
                raise Refused(f"The phases are {', '.join(draft.layout.phases)}.")
            draft.turn["phase"] = self.phase


class Play(Change, frozen=True):
    """The next move, legal or not. `after` counts those before it, so that a double tap plays it once."""

    action: Action
    after: Whole
    from_hand: bool = False  # if the hand does not show the card, it is one of the unknown ones

    def apply(self, draft: Draft) -> None:
        seat, card = self.action.seat, self.action.card
        draft.side(seat)
        if not all(
            len(text) <= 200 and is_text(text)
            for text in structs.astuple(self.action)
            if isinstance(text, str)
        ):
            raise Refused("The parts of a play are text of at most 200 characters.")
        course = self._course(draft)
        if self.from_hand and card and card not in course.hand(seat) and UNKNOWN in course.hand(seat):
            course = self._with_the_card_named(draft, card)
        assert course.decision
        move = move_of(self._in_full(course.decision), course.decision.prompt)
        draft.moves = [*draft.moves[: self.after], move]

    def _with_the_card_named(self, draft: Draft, card: str) -> Course:
        """It was in the hand as the phase began, or else it is the first unknown card to be drawn."""
        seat, hand = self.action.seat, draft.layout.hand
        pile = hand if UNKNOWN in hand.read(draft.side(seat)) else draft.layout.deck
        Put(seat, pile.key, card).apply(draft)
        draft.settle()
        course = _playable(draft, f"“{card}” in that hand")
        if len(course.steps) != self.after or course.decision is None or card not in course.hand(seat):
            raise Refused(f"It is not clear how “{card}” came into that hand. Name it on the table first.")
        return course

    def _course(self, draft: Draft) -> Course:
        course = Course(draft)
        if course.decision is None or len(course.steps) != self.after:
            raise Conflict("The game is no longer at that point, so the play was not made.")
        if self.after == MAX_MOVES:
            raise Refused(f"A position has at most {MAX_MOVES} plays.")
        return course

    def _in_full(self, decision: Decision) -> Action:
        """A play that was composed may leave out a part, and is not illegal for that."""
        action = self.action
        if action in decision.options:
            return action
        unsaid = dict.fromkeys(p for p in ("card", "at", "to", "ability") if getattr(action, p) is None)
        fitting = [option for option in decision.options if structs.replace(option, **unsaid) == action]
        if len(fitting) > 1:
            raise Refused(f"That is legal in {len(fitting)} ways. Choose one of them from the legal plays.")
        if fitting:
            return fitting[0]
        # A file that names no owner would be read as meaning the opponent's like card, where that is legal.
        has_a_twin = any(structs.replace(each, **unsaid, owner=None) == action for each in decision.options)
        return structs.replace(action, owner=action.seat) if has_a_twin else action


class Reveal(Change, frozen=True):
    """Name the unknown card that an event turned up, such as a check. Trial finds where it lay."""

    event: int
    card: Short

    def apply(self, draft: Draft) -> None:
        seat = next(
            (blank.seat for blank in Course(draft).blanks.values() if blank.event == self.event), None
        )
        if seat is None:
            raise Conflict("No unknown card is turned up at that point now.")
        _require_to_exist(self.card, draft)
        deck, side = draft.layout.deck, draft.side(seat)
        cards = deck.read(side)
        for at in (at for at, key in enumerate(cards) if key == UNKNOWN):
            deck.write(side, [*cards[:at], self.card, *cards[at + 1 :]])
            if _playable(draft, f"“{self.card}” in that deck").card_in(self.event) == self.card:
                return
        raise Refused("That card did not come from the deck. Name it on the table, where it lay.")


def _playable(draft: Draft, change: str) -> Course:
    course = Course(draft)
    if course.game is None:
        reason = course.faults[0].reason if course.faults else "it is not automated."
        raise Refused(f"The engine cannot play on with {change}: {reason}")
    return course


class TakeBack(Change, frozen=True):
    keep: Whole  # how many moves

    def apply(self, draft: Draft) -> None:
        del draft.moves[self.keep :]


class Undo(Node, frozen=True, tag_field="do"):
    pass


class StartAgain(Node, frozen=True, tag_field="do"):
    pass


Edit: TypeAlias = Put | Remove | Resize | Flip | Adjust | Begin | Play | Reveal | TakeBack | Undo | StartAgain


def edit_from(text: str) -> Edit:
    try:
        edit: Edit = msgspec.json.decode(text, type=Edit)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused(printable(f"This is no edit of a table: {str(error)[:200]}.")) from None
    return edit
