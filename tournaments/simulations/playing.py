"""A match between two bots."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from decks.builder.contents import require_automated
from decks.builder.models import Revision
from engine.bots.runs import Run
from engine.core.decks import Deck
from engine.core.randomness import derive
from engine.core.records import Record
from foundation.errors import Refused
from foundation.jobs.kinds import Progress
from tournaments.events.models import Event, Round

BOTS: Final = ("standard", "standard")


class PlayedMatch(NamedTuple):
    records: list[Record[Any]]

    @property
    def score(self) -> tuple[int, int, int]:
        winners = [record.outcome.winner for record in self.records if record.outcome]
        return winners.count(0), winners.count(1), winners.count(None)


def engine_decks(event: Event, revisions: Sequence[Revision]) -> tuple[Deck[Any], ...]:
    contents = [revision.contents(event.format) for revision in revisions]
    require_automated(contents)
    return tuple(each.for_engine(r.name, event.date) for each, r in zip(contents, revisions, strict=True))


def play_match(round_: Round, decks: tuple[Deck[Any], ...], seed: str, progress: Progress) -> PlayedMatch:
    """Chance picks who starts the first game; after that, the loser of the last."""
    run, played, first = Run(round_.event.format.rule_set, decks, BOTS, seed), PlayedMatch([]), None
    while len(played.records) < round_.best_of and max(played.score[:2]) < round_.games_to_win:
        number = len(played.records) + 1
        progress(100 * number // (round_.best_of + 1), f"Playing game {number}")
        record = run.play_from(derive(seed, "game", number), first).record
        if record.outcome is None or record.outcome.result == "unfinished":
            raise Refused(f"Game {number} ran past the engine's limit, so the match has no result.")
        played.records.append(record)
        first = None if record.outcome.winner is None else 1 - record.outcome.winner
    return played
