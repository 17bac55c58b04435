"""A stored game, told turn by turn to one reader."""

from typing import Any, NamedTuple

from engine.core.errors import EngineError
from engine.core.game import AnyRules, start
from engine.core.messages import TURN
from engine.core.narration import Line
from engine.core.records import Record
from engine.core.replay import replay
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor
from tournaments.play.models import PlayedGame


class Turn(NamedTuple):
    number: int  # 0 is the set-up
    title: str
    lines: list[Line]


def turns_of(game: PlayedGame, reader: Actor) -> list[Turn]:
    """From the events as they were shown, so it does not depend on today's rules."""
    record, seats = game.record, game.seats
    rules, cards, names = RULE_SETS[record.rules], record.cards_by_key(), list(map(str, seats))
    open_seats = {index for index, seat in enumerate(seats) if seat.shows_its_list_to(reader)}
    turns = [Turn(0, "Set-up", [])]
    for event in record.events:
        line = rules.narrate(event if event.seat in open_seats else event.seen_by(None), cards, names)
        if event.kind == TURN:
            turns.append(Turn(len(turns), str(line), []))
        else:
            turns[-1].lines.append(line)
    return turns


def view_as_turn_opens(rules: AnyRules, record: Record[Any], turn: int) -> object:
    """What a spectator saw at the turn's first decision. Past the last turn, the final table."""
    game = start(rules, record.playable_decks(), record.seed, record.first)
    openings = [event.step for event in record.events if event.kind == TURN]
    for action in record.actions[: openings[turn - 1]] if turn <= len(openings) else record.actions:
        game.apply(action)
    return game.view(None)


def why_it_does_not_replay(rules: AnyRules, record: Record[Any]) -> str:
    """After an erratum or a rules fix, an old record may no longer be a legal game."""
    try:
        fault = replay(rules, record).first_illegal
    except EngineError as error:
        return str(error)
    return f"Action {fault.index} is no longer legal: {fault.message} ({fault.rule})" if fault else ""
