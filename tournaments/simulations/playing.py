"""A match between bots."""

from typing import Any, Final, NamedTuple

from decks.builder.models import Revision
from engine.bots.runs import Run
from engine.core.randomness import derive
from engine.core.records import Record
from engine.rulesets import RULE_SETS
from foundation.errors import Refused
from tournaments.events.models import Match, Round, Score
from tournaments.events.scores import forfeited
from tournaments.play.contests import Contest, contests_of, rule_set_for

BOTS: Final = ("standard", "standard")
MAX_REPLAYS: Final = 10  # of drawn games, where a match needs a winner


class Assignment(NamedTuple):
    contest: Contest
    revisions: list[Revision]  # one a seat


class PlayedContest(NamedTuple):
    assignment: Assignment
    records: list[Record[Any]]
    score: Score


def assignments_of(match: Match) -> list[Assignment]:
    """What is left to play of a match. Refuses unless the engine can play all of that."""
    format_ = match.event.format
    if not format_.rule_set:
        raise Refused(f"The engine does not play {format_}.")
    contests = [each for each in contests_of(match) if not (each.board or match).source]
    if not contests:
        raise Refused("This table has no game left to play with all of its players seated.")
    if any(any(forfeited(match, each.board)) for each in contests):
        raise Refused("A game of this match is lost by penalty, so the players must play the rest.")
    seats = [seat for each in contests for seat in each.seats]
    if without := [str(seat) for seat in seats if seat.revision is None]:
        raise Refused(
            f"The engine needs every deck, and there is none registered for {' or '.join(without)}."
        )
    gaps = [
        f"Not automated in the deck of {seat}: {'; '.join(manual)}."
        for seat in seats
        if seat.revision and (manual := seat.revision.contents(format_).unplayable)
    ]
    if gaps:
        raise Refused(" ".join(["The engine cannot play this match.", *gaps]))
    return [Assignment(each, [seat.revision for seat in each.seats if seat.revision]) for each in contests]


def play_contest(round_: Round, assignment: Assignment, seed: str) -> PlayedContest:
    event, number = round_.event, assignment.contest.number
    decks = tuple(
        each.contents(event.format).for_engine(each.name, event.date) for each in assignment.revisions
    )
    run = Run(
        rule_set_for(event.format, event.hands), decks, BOTS, derive(seed, "seat", number) if number else seed
    )
    records: list[Record[Any]] = []
    while not _is_settled(round_, score := _score(round_, records)):
        if len(records) == round_.best_of + MAX_REPLAYS:
            raise Refused(f"{len(records)} games gave no winner, and a match in the cut needs one.")
        records.append(_next_game(run, records))
    return PlayedContest(assignment, records, score)


def _next_game(run: Run, earlier: list[Record[Any]]) -> Record[Any]:
    """Chance picks who starts the first game; after that, the side that lost the last."""
    number, last = len(earlier) + 1, earlier[-1].outcome if earlier else None
    teams = RULE_SETS[run.rules].seating.teams
    first = None if last is None or last.winner is None else teams[1 - last.winner][0]
    record = run.play_from(derive(run.seed, "game", number), first).record
    if record.outcome is None or record.outcome.result == "unfinished":
        raise Refused(f"Game {number} ran past the engine's limit, so the match has no result.")
    return record


def _score(round_: Round, records: list[Record[Any]]) -> Score:
    """In the cut a drawn game does not count, and is played again."""
    winners = [record.outcome.winner for record in records if record.outcome]
    return Score(winners.count(0), winners.count(1), 0 if round_.is_cut else winners.count(None))


def _is_settled(round_: Round, score: Score) -> bool:
    return max(score.a, score.b) == round_.games_to_win or score.a + score.b + score.draws == round_.best_of
