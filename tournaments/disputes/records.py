"""The game records that a case can ask the engine about."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from django.db.models import QuerySet
from msgspec import structs

from engine.core import records
from engine.core.records import Record
from foundation.errors import Refused
from tournaments.disputes.models import Case, Evidence
from tournaments.online.judging import record_now
from tournaments.online.models import OnlineGame
from tournaments.play.models import Occupant, PlayedGame

ONLINE: Final = "online"


class CaseRecord(NamedTuple):
    key: str
    title: str
    stored: PlayedGame | None
    online: OnlineGame | None = None
    evidence: Evidence | None = None

    @property
    def is_in_play(self) -> bool:
        return self.online is not None and not self.online.result

    @property
    def seated(self) -> Sequence[Occupant]:
        """By the engine's seat."""
        if self.online:
            return self.online.table.seated
        assert self.stored
        return self.stored.seated

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(str, self.seated))

    def read(self) -> Record[Any]:
        """As it stands now, with every secret."""
        if self.online:
            return record_now(self.online)
        assert self.stored
        return self.stored.record


def as_document(record: Record[Any]) -> str:
    """Without its log, which a replay does not trust."""
    return records.encode(structs.replace(record, events=())).decode()


def online_games(case: Case) -> QuerySet[OnlineGame]:
    if case.match_id is None:
        return OnlineGame.objects.none()
    games = OnlineGame.objects.begun().filter(table__match=case.match_id, table__board=case.board)
    return games.select_related("table", "stored").defer("setup", "stored__document")


def of_online_game(game: OnlineGame) -> CaseRecord:
    return CaseRecord(f"{ONLINE}-{game.number}", f"Online game {game.number}", game.stored, online=game)


def of_evidence(evidence: Evidence) -> CaseRecord:
    title = f"{evidence.name}, from {evidence.statement.author}"[:200]
    return CaseRecord(f"evidence-{evidence.pk}", title, evidence.game, evidence=evidence)


def sites_records(case: Case) -> list[CaseRecord]:
    stored = case.match.games.all() if case.match else PlayedGame.objects.none()
    simulated = stored.filter(board=case.board, origin=PlayedGame.Origin.SIMULATED).defer("document")
    return [
        *map(of_online_game, online_games(case)),
        *(
            CaseRecord(f"simulated-{game.number}", f"Simulated game {game.number}", game)
            for game in simulated
        ),
    ]


def records_of(case: Case) -> list[CaseRecord]:
    given = Evidence.objects.filter(statement__case=case).exclude(game=None)
    uploads = given.select_related("statement", "game").defer("game__document")
    return [*sites_records(case), *map(of_evidence, uploads)]


def record_called(case: Case, key: str) -> CaseRecord:
    known = {each.key: each for each in records_of(case)}
    if key not in known:
        raise Refused(f"The case has no such record. It has: {', '.join(known) or 'none'}.")
    return known[key]
