"""The panel for one place: what lies there, and the cards that could."""

from collections import Counter
from collections.abc import Callable
from typing import Final, NamedTuple

from decks.games.layouts import Pile, Place
from engine.core.boards import UNKNOWN
from tournaments.disputes.editor.controls import Button, Chip, Knob, chip, knobs, sent
from tournaments.disputes.editor.drafts import Draft
from tournaments.disputes.editor.edits import Flip, Put, Remove, Resize
from tournaments.disputes.editor.focus import TABLE, Focus

SIZES_IN_ONE_TAP: Final = range(10)
SIZE_STEPS: Final = (-1, 1, 10)


class Pick(NamedTuple):
    card: Chip
    left: int | None  # of its owner's list; None if it is not on one
    edit: str = ""
    query: str = ""


def candidates(draft: Draft, seat: int, place: Place, words: str, also: tuple[str, ...] = ()) -> list[Pick]:
    """What the lists have, in an order that no pick changes. Without a list, or by a search, any card."""
    stock = draft.stock
    left: dict[str, int] = {}
    for owner in {seat, draft.table.rules.seating.facing[seat]}:
        left |= {key: n for key, n in draft.left(owner).items() if draft.owner(seat, place, key) == owner}

    def rank(key: str) -> int | None:
        return place.rank(stock.facts_of(key)) if stock.card(key) else 99

    def in_order(key: str) -> tuple[int | None, str]:
        return rank(key), key

    keys = [] if words else sorted((key for key in {*left, *also} if rank(key) is not None), key=in_order)
    if words or not draft.has_list(seat):
        seen = (
            []
            if words
            else sorted(key for key in draft.owned(seat) if key != UNKNOWN and rank(key) is not None)
        )
        keys += seen + [card.key for card in stock.search(words, lambda facts: place.rank(facts) is not None)]
    return [Pick(chip(draft, key), left.get(key)) for key in dict.fromkeys(keys)]


class Held(NamedTuple):
    card: Chip
    copies: int
    remove: str
    flip: str


class Picker(NamedTuple):
    title: str
    place: Place
    size: int
    held: list[Held]
    sizes: list[Button]
    knobs: list[Knob]
    neighbours: list[Button]  # the place that it lies in, and those that lie in it
    picks: list[Pick]
    has_list: bool
    skip: str


def picker_for(draft: Draft, focus: Focus) -> Picker | None:
    if focus.seat is None or (place := focus.place_in(draft)) is None:
        return None
    seat, side = focus.seat, draft.side(focus.seat)
    cards = place.read(side)
    picks = candidates(draft, seat, place, focus.q)
    return Picker(
        draft.table.names[seat],
        place,
        len(cards),
        _held(draft, seat, place),
        _sizes(len(cards), lambda size: sent(Resize(seat, place.key, size)))
        if draft.can_resize(seat, place)
        else [],
        knobs(place.dials, side, seat, place.key) if cards else [],
        _neighbours(draft, seat, place),
        [pick._replace(edit=sent(Put(seat, place.key, pick.card.key))) for pick in picks],
        draft.has_list(seat),
        focus.onward(draft).query if place.holds_one and not cards and focus.onward(draft) != focus else "",
    )


def _held(draft: Draft, seat: int, place: Place) -> list[Held]:
    """A deck shows its order. Unknown cards are shown only where they can be turned over."""
    cards, flips = place.read(draft.side(seat)), isinstance(place, Pile) and bool(place.flips_to)
    counted = [(key, 1) for key in cards] if place is draft.layout.deck else Counter(cards).items()
    return [
        Held(
            chip(draft, key),
            copies,
            "" if key == UNKNOWN else sent(Remove(seat, place.key, key)),
            sent(Flip(seat, place.key, key)) if flips else "",
        )
        for key, copies in counted
        if key != UNKNOWN or flips
    ]


def _sizes(size: int, edit: Callable[[int], str]) -> list[Button]:
    steps = [Button(f"{step:+}".replace("-", "−"), edit(max(size + step, 0))) for step in SIZE_STEPS]
    return [Button(str(each), edit(each), is_on=each == size) for each in SIZES_IN_ONE_TAP] + steps


def _neighbours(draft: Draft, seat: int, place: Place) -> list[Button]:
    side = draft.side(seat)
    hosts = [each for each in draft.layout.places(side) if place.key in (inner.key for inner in each.within)]
    buttons = [Button(f"← {each.label}", query=Focus(TABLE, seat, each.key).query) for each in hosts]
    return buttons + [
        Button(f"{each.label} ({len(each.read(side))})", query=Focus(TABLE, seat, each.key).query)
        for each in (place.within if place.read(side) else ())
    ]
