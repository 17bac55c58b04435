"""A draft's mats. The games' own draw only tables that are whole and possible, which a draft seldom is."""

import re
from typing import Final, NamedTuple

from decks.games.layouts import Place
from decks.rulings.steps import with_names
from engine.core.boards import UNKNOWN
from engine.core.lists import Fault
from tournaments.disputes.editor.controls import Chip, Knob, chip, knobs
from tournaments.disputes.editor.drafts import Draft
from tournaments.disputes.editor.focus import TABLE, Focus

_OF_A_SIDE: Final = re.compile(r"board\.sides\[(\d)\](.*)")


class Trouble(NamedTuple):
    """A fault, and the place on the mat where it can be put right."""

    where: str
    reason: str
    focus: Focus


def trouble_of(fault: Fault, draft: Draft) -> Trouble:
    reason, found = with_names(fault.reason, draft.table.names), _OF_A_SIDE.match(fault.place)
    if not found:
        return Trouble("The turn", reason, Focus(TABLE))
    seat, steps = int(found[1]), tuple(re.findall(r"[\w-]+", found[2]))
    side, name = draft.side(seat), draft.table.names[seat]
    near = [place for place in draft.layout.places(side) if steps and _overlap(place.path, steps)]
    if len(near) > 1:
        near = [place for place in near if place.holds_one and place.read(side)]
    if len(near) != 1:
        return Trouble(name, reason, Focus(TABLE))
    return Trouble(f"{name}, {near[0].label.lower()}", reason, Focus(TABLE, seat, near[0].key))


def _overlap(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))


class Cell(NamedTuple):
    place: Place
    query: str
    size: int
    named: list[Chip]
    marks: list[str]
    is_open: bool
    is_wrong: bool


class Mat(NamedTuple):
    seat: int
    name: str
    has_the_turn: bool
    has_list: bool
    knobs: list[Knob]
    rows: list[list[Cell]]


def mats_of(draft: Draft, focus: Focus, wrong: set[Focus]) -> list[tuple[Mat, Mat]]:
    """In pairs that face each other, the far one first."""

    def cell(seat: int, place: Place) -> Cell:
        side = draft.side(seat)
        cards = place.read(side)
        within = place.within if cards else ()
        marks = [dial.said(value) for dial in place.dials if cards and (value := dial.read(side))]
        marks += [
            held[0] if each.holds_one else f"{len(held)} {each.label.lower()}"
            for each in within
            if (held := each.read(side))
        ]
        foci = {Focus(TABLE, seat, each.key) for each in (place, *within)}
        named = [chip(draft, key) for key in cards if key != UNKNOWN]
        is_open, is_wrong = focus._replace(q="") in foci, bool(foci & wrong)
        return Cell(place, Focus(TABLE, seat, place.key).query, len(cards), named, marks, is_open, is_wrong)

    def mat(seat: int) -> Mat:
        side = draft.side(seat)
        return Mat(
            seat,
            draft.table.names[seat],
            seat == draft.turn["turn_seat"],
            draft.has_list(seat),
            knobs(draft.layout.side_dials, side, seat),
            [[cell(seat, place) for place in row] for row in draft.layout.rows(side)],
        )

    return [(mat(far), mat(near)) for near, far in zip(*draft.table.rules.seating.teams, strict=True)]
