"""A match between bots. Nothing here writes."""

from typing import Any, Final, NamedTuple

from engine.bots.runs import Run
from engine.core.randomness import derive
from engine.core.records import Record
from engine.rulesets import RULE_SETS
from foundation.errors import Refused
from tournaments.events import scores
from tournaments.events.models import Event, Match, Round, Score, Seat
from tournaments.play.contests import Contest, rule_set_for
from tournaments.simulations.models import Roll
from tournaments.simulations.seeds import meeting_of, seed_of

BOTS: Final = ("standard", "standard")
MAX_REPLAYS: Final = 10  # of drawn games, where a match needs a winner


class Undecidable(Refused):
    """The games gave no result, and the same seed never will."""


class PlayedContest(NamedTuple):
    contest: Contest
    seats: list[Seat]  # by the engine's seats
    records: list[Record[Any]]
    caveats: list[str]
    earlier: Roll | None

    def score(self, round_: Round) -> Score:
        """From side `a`, which an earlier roll may have seated second."""
        final = _final_score(round_, self.records)
        assert final
        a, b, draws, _ = final
        if a == b and round_.event.at_time == Event.AtTime.DOUBLE_LOSS:
            return scores.DOUBLE_LOSS
        return Score(a, b, draws) if self.seats == self.contest.seats else Score(b, a, draws)


def play_contest(match: Match, contest: Contest) -> PlayedContest:
    round_, so_far = match.round, as_rolled_before(match, contest)
    records = list(so_far.records)
    if _final_score(round_, records):
        return so_far
    run, caveats = _run_of(match, contest.number, so_far.seats)
    while not _final_score(round_, records):
        if len(records) == round_.best_of + MAX_REPLAYS:
            raise Undecidable(f"{len(records)} games gave no winner, and a match in the cut needs one.")
        records.append(_next_game(run, records))
    return so_far._replace(records=records, caveats=caveats)


def as_rolled_before(match: Match, contest: Contest) -> PlayedContest:
    """An earlier roll's games stand, whatever has become of the decks. Refuses if they no longer fit."""
    round_ = match.round
    earlier = match.event.rolls.filter(meeting=meeting_of(match), board=contest.number).first()
    if earlier is None:
        return PlayedContest(contest, contest.seats, [], [], None)
    if earlier.best_of != round_.best_of:  # or whoever saw the games could pick the winner
        raise Refused(f"Bots have played this match as a best of {earlier.best_of}. Set that, or play it.")
    seats, rolled = _seated_as_before(contest, earlier), earlier.games()
    records: list[Record[Any]] = []
    while rolled and not _final_score(round_, records):
        records.append(rolled.pop(0))
    if not _final_score(round_, records) and earlier.revisions != [seat.revision_id for seat in seats]:
        raise Refused("Bots have played the start of this match with other decks. Register those again.")
    return PlayedContest(contest, seats, records, earlier.caveats, earlier)


def _seated_as_before(contest: Contest, earlier: Roll) -> list[Seat]:
    half = len(contest.seats) // 2
    for seats in (contest.seats, contest.seats[half:] + contest.seats[:half]):
        if earlier.was_played_by(seats):
            return seats
    raise Refused("Bots have played these teams in another line-up. Seat them as they were, or play it.")


def _run_of(match: Match, board: int, seats: list[Seat]) -> tuple[Run, list[str]]:
    event, seed = match.event, seed_of(match)
    lists = [(each.name, each.contents(event.format)) for seat in seats if (each := seat.revision)]
    decks = tuple(contents.for_engine(name, event.date) for name, contents in lists)
    caveats = dict.fromkeys(caveat for _, contents in lists for caveat in contents.caveats)
    rules = rule_set_for(event.format, event.hands)
    return Run(rules, decks, BOTS, derive(seed, "seat", board) if board else seed), list(caveats)


def _next_game(run: Run, earlier: list[Record[Any]]) -> Record[Any]:
    """Chance picks who starts the first game; after that, the side that lost the last."""
    number, last = len(earlier) + 1, earlier[-1].outcome if earlier else None
    teams = RULE_SETS[run.rules].seating.teams
    first = None if last is None or last.winner is None else teams[1 - last.winner][0]
    record = run.play_from(derive(run.seed, "game", number), first).record
    if record.outcome is None or record.outcome.result == "unfinished":
        raise Undecidable(f"Game {number} ran past the engine's limit, so the match has no result.")
    return record


def _final_score(round_: Round, records: list[Record[Any]]) -> Score | None:
    return scores.final_score(round_, [record.outcome.winner for record in records if record.outcome])
