"""Playing a position's moves one by one, and comparing what happens with what it expects."""

from collections.abc import Iterator
from typing import Any, Final

from msgspec import Struct

from engine.core.errors import BadPosition, IllegalAction
from engine.core.game import AnyGame, AnyRules
from engine.core.messages import TURN, Action, Decision, Event, Outcome
from engine.core.positions import GAME, AnyPosition, Expected, Library, Move, game_at, pool_of
from engine.core.refusals import hint
from engine.core.rules import Fact

_OPTIONAL_FIELDS: Final = ("card", "at", "to", "owner", "ability")


class Check(Struct, frozen=True):
    seat: int | None  # None for the game as a whole
    fact: str
    expected: Fact
    found: Fact | None  # None where there is no such thing, such as the power of an empty circle

    @property
    def holds(self) -> bool:
        if isinstance(self.expected, tuple) and isinstance(self.found, tuple):
            return sorted(self.expected) == sorted(self.found)
        return type(self.expected) is type(self.found) and self.expected == self.found


class Refusal(Struct, frozen=True):
    rule: str
    message: str


class Answer(Struct, frozen=True):
    prompt: str
    action: Action


class Frame(Struct, frozen=True):
    """The table after one move. The first frame is the board itself, and has no move."""

    view: Any
    events: tuple[Event, ...]
    checks: tuple[Check, ...] = ()
    move: Move | None = None
    action: Action | None = None  # the move in full
    prompt: str = ""  # what the move answered
    refusal: Refusal | None = None
    legal: tuple[Action, ...] = ()  # the options that the move had, which tell what a hand holds
    answers: tuple[Answer, ...] = ()  # those that need not be written, then the move unless it was refused
    decision: Decision | None = None  # the one that is open afterwards
    outcome: Outcome | None = None


class Walk(Struct, frozen=True):
    frames: tuple[Frame, ...]
    checks: tuple[Check, ...]  # of the position's last `expect`
    cards: dict[str, Any]  # every card that the board names, by key
    names: tuple[str, ...]
    disagreements: tuple[str, ...]  # each with its place; none if the engine does as the position says

    @property
    def decision(self) -> Decision | None:
        return self.frames[-1].decision


def walk(rules: AnyRules, position: AnyPosition, library: Library | None = None) -> Walk:
    """Raises Malformed or NotAutomated if it cannot be run. Stops at a move that goes astray."""
    pool = pool_of(rules, position, library)
    game = game_at(rules, position, pool)
    frames = [
        Frame(
            rules.open_view(game.state),
            tuple(game.state.events),
            decision=game.decision,
            outcome=game.outcome,
        )
    ]
    names = position.names or _default_names(rules)
    disagreements: list[str] = []
    for index, move in enumerate(position.actions):
        place = f"actions[{index}]"
        game, frame = play(game, move, place)
        frames.append(frame)
        if surprise := _surprise(move, frame.refusal):
            advice = "" if move.refused else hint(game.decision, move.action)
            return Walk(tuple(frames), (), pool.used, names, (*disagreements, f"{place}: {surprise}{advice}"))
        disagreements += _mismatches(frame.checks, f"{place}.expect")
    checks = _checks(game, position.expect, "expect")
    return Walk(tuple(frames), checks, pool.used, names, (*disagreements, *_mismatches(checks, "expect")))


def _default_names(rules: AnyRules) -> tuple[str, ...]:
    teams = zip("AB", rules.seating.teams, strict=True)
    return tuple(
        f"{letter}{number}" if len(team) > 1 else f"Player {letter}"
        for letter, team in teams
        for number in range(1, len(team) + 1)
    )


def play(game: AnyGame, move: Move, place: str) -> tuple[AnyGame, Frame]:
    """Go on with the game that this gives back, which may be a clone."""
    if move.seat not in game.rules.seating.seats:
        raise BadPosition(f"{place}.seat", f"there is no seat {move.seat}.")
    told = len(game.state.events)
    game, answers = _at_its_prompt(game, move)
    decision = game.decision
    if move.when and decision and decision.prompt != move.when:
        raise BadPosition(f"{place}.when", f"the game is at “{decision.prompt}”, not at “{move.when}”.")
    fitting = _fitting(decision, move)
    if len(fitting) > 1:
        open_fields = [name for name in _OPTIONAL_FIELDS if len({getattr(o, name) for o in fitting}) > 1]
        raise BadPosition(place, f"{len(fitting)} options fit; say `{'` or `'.join(open_fields)}`.")
    action, refusal = fitting[0] if fitting else move.action, None
    prompt, legal = (decision.prompt, decision.options) if decision else ("", ())
    try:
        game.apply(action)
        answers += (Answer(prompt, action),)
    except IllegalAction as error:
        refusal = Refusal(error.rule, error.message)
    view, events = game.rules.open_view(game.state), tuple(game.state.events[told:])
    checks = _checks(game, move.expect, f"{place}.expect")
    return game, Frame(
        view, events, checks, move, action, prompt, refusal, legal, answers, game.decision, game.outcome
    )


def _at_its_prompt(game: AnyGame, move: Move) -> tuple[AnyGame, tuple[Answer, ...]]:
    """A decision with one option need not be written, unless it ends the turn."""

    def is_meant(decision: Decision) -> bool:
        if move.refused:
            return move.when in (None, decision.prompt)
        return move.when in (None, decision.prompt) and bool(_fitting(decision, move))

    ahead, told = game.clone(), len(game.state.events)
    skipped: tuple[Answer, ...] = ()
    while (decision := ahead.decision) and not is_meant(decision):
        if len(decision.options) > 1:
            return (ahead, skipped) if move.when else (game, ())
        skipped += (Answer(decision.prompt, decision.options[0]),)
        ahead.apply(decision.options[0])
        if ahead.outcome or any(event.kind == TURN for event in ahead.state.events[told:]):
            return game, ()
    return ahead, skipped


def _fitting(decision: Decision | None, move: Move) -> list[Action]:
    if decision is None:
        return []
    if move.action in decision.options:
        return [move.action]
    given = ["seat", "do", *(name for name in _OPTIONAL_FIELDS if getattr(move, name) is not None)]
    return [o for o in decision.options if all(getattr(o, name) == getattr(move, name) for name in given)]


def _surprise(move: Move, refusal: Refusal | None) -> str:
    if refusal is None:
        return f"it should be refused by {move.refused}, but the engine allows it." if move.refused else ""
    if refusal.rule == move.refused:
        return ""
    wanted = f"it should be refused by {move.refused}, but " if move.refused else ""
    return f"{wanted}the engine refuses it by {refusal.rule}. {refusal.message}"


def _checks(game: AnyGame, expected: Expected, place: str) -> tuple[Check, ...]:
    seats: dict[str, int | None] = {GAME: None, **{str(seat): seat for seat in game.rules.seating.seats}}
    checks: list[Check] = []
    for whose, wanted in expected.items():
        if whose not in seats:
            raise BadPosition(f"{place}.{whose}", f"expect something of {', '.join(seats)}.")
        facts = facts_of(game, seats[whose])
        checks += [Check(seats[whose], name, value, facts.get(name)) for name, value in wanted.items()]
    return tuple(checks)


def facts_of(game: AnyGame, seat: int | None) -> dict[str, Fact]:
    facts = game.rules.facts(game.state, seat)
    if seat is None:
        outcome, decision = game.outcome, game.decision
        facts["result"] = outcome.result if outcome else "open"
        if outcome:
            facts["rule"] = outcome.rule
        if decision:
            facts["prompt"] = decision.prompt
    else:
        facts["deciding"] = game.decision is not None and game.decision.seat == seat
        facts["won"] = game.outcome is not None and game.outcome.winner == game.rules.seating.side_of[seat]
    return facts


def _mismatches(checks: tuple[Check, ...], place: str) -> Iterator[str]:
    for check in checks:
        if not check.holds:
            whose = GAME if check.seat is None else check.seat
            found = "has no such fact here" if check.found is None else f"gives {said(check.found)}"
            yield f"{place}.{whose}.{check.fact}: expected {said(check.expected)}, but the engine {found}."


def said(fact: Fact) -> str:
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    return ("; ".join(fact) if isinstance(fact, tuple) else str(fact)) or "none"
