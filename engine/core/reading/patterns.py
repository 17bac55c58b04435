"""The notation in which a phrase is written, and the network of states that it becomes.

retire {cards}             a word, and a slot for another part of the grammar
(draw | draws) a card      alternatives
,? and                     optional
{effect} (, {effect})*     repeated; `+` is once or more
'(' vc ')'                 in quotes, a sign of this notation is a plain word
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, Final, NamedTuple

_PIECE: Final = re.compile(r"'[()|?*+{}]'|\{[\w-]+\}|[()|?*+]|[^\s()|?*+{}]+")


class Phrase:
    """One way to say something. `meaning` gets a value for each slot, in the order of the pattern."""

    def __init__(self, pattern: str, meaning: Callable[..., Any]) -> None:
        self.pattern = pattern
        self.meaning = meaning
        self.slots: list[str] = []
        self.repeated: set[int] = set()

    def mean(self, filled: tuple[tuple[int, Any], ...]) -> Any:
        """A slot that was passed over gives None, and a repeated one a tuple."""
        values: list[Any] = [() if slot in self.repeated else None for slot in range(len(self.slots))]
        for slot, value in filled:
            values[slot] = (*values[slot], value) if slot in self.repeated else value
        return self.meaning(*values)


class Exits(NamedTuple):
    """All the ways on from a state."""

    words: dict[str, list[State]]
    slots: dict[str, list[tuple[int, State]]]
    ends: list[Phrase]


class State:
    def __init__(self) -> None:
        self.own = Exits({}, {}, [])
        self.skips: list[State] = []

    @cached_property
    def exits(self) -> Exits:
        exits, reached = Exits({}, {}, []), [self]
        for state in reached:
            reached += [skip for skip in dict.fromkeys(state.skips) if skip not in reached]
            for word, states in state.own.words.items():
                exits.words.setdefault(word, []).extend(states)
            for part, edges in state.own.slots.items():
                exits.slots.setdefault(part, []).extend(edges)
            exits.ends.extend(state.own.ends)
        return exits


def slots_in(pattern: str) -> list[str]:
    return [piece[1:-1] for piece in _PIECE.findall(pattern) if piece.startswith("{")]


def network_of(phrase: Phrase) -> State:
    start, pieces = State(), _PIECE.findall(phrase.pattern)[::-1]
    _alternatives(phrase, pieces, start).own.ends.append(phrase)
    if pieces or start.exits.ends:
        fault = "closes a bracket that is not open" if pieces else "could match no words at all"
        raise ValueError(f"The pattern {phrase.pattern!r} {fault}.")
    return start


def _alternatives(phrase: Phrase, pieces: list[str], start: State) -> State:
    end, state = State(), start
    while pieces and pieces[-1] != ")":
        if pieces[-1] == "|":
            pieces.pop()
            state.skips.append(end)
            state = start
        else:
            state = _item(phrase, pieces, state)
    state.skips.append(end)
    return end


def _item(phrase: Phrase, pieces: list[str], before: State) -> State:
    start, after, first_slot = State(), State(), len(phrase.slots)
    end = _atom(phrase, pieces, start)
    before.skips.append(start)
    end.skips.append(after)
    sign = pieces.pop() if pieces and pieces[-1] in ("?", "*", "+") else None
    if sign in ("?", "*"):
        before.skips.append(after)
    if sign in ("*", "+"):
        end.skips.append(start)
        phrase.repeated.update(range(first_slot, len(phrase.slots)))
    return after


def _atom(phrase: Phrase, pieces: list[str], start: State) -> State:
    piece, end = pieces.pop(), State()
    if piece == "(":
        end = _alternatives(phrase, pieces, start)
        if not pieces:
            raise ValueError(f"The pattern {phrase.pattern!r} leaves a bracket open.")
        pieces.pop()
    elif piece in ("?", "*", "+"):
        raise ValueError(f"In the pattern {phrase.pattern!r}, a {piece} follows nothing.")
    elif piece.startswith("{"):
        start.own.slots[piece[1:-1]] = [(len(phrase.slots), end)]
        phrase.slots.append(piece[1:-1])
    else:
        is_quoted = len(piece) == 3 and piece[0] == piece[2] == "'"
        start.own.words[piece[1] if is_quoted else piece.lower()] = [end]
    return end
