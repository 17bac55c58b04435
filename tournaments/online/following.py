"""What an event asks of its tables, and how they follow its rulings."""

from collections.abc import Collection
from typing import Final

from django.db import transaction

from foundation.accounts.actors import SYSTEM
from foundation.compiled import compiled
from foundation.errors import Refused
from tournaments.events.hooks import Refereed
from tournaments.events.models import Board, Event, Match, Score, Source
from tournaments.events.results import decide
from tournaments.online import pacing, scoring
from tournaments.online.keeping import seal, take_back_secrets
from tournaments.online.models import Table
from tournaments.online.refereeing import Referee

OVERTAKEN: Final = "The match has been given a result, so play has stopped."
_locked_tables_of = compiled(lambda match: match.tables.select_for_update())


def under_way(matches: Collection[Match]) -> list[Refereed]:
    """The tables are locked too, since the caller may be about to remove them."""
    tables = Table.objects.filter(match__in=[match.pk for match in matches]).in_play()
    return [Refereed(t.match_id, t.board, t.is_paused) for t in tables.select_for_update() if t.match_id]


def matches_in_play(event: Event) -> set[int]:
    tables = Table.objects.filter(match__round__event=event).in_play()
    return {match for match in tables.values_list("match", flat=True) if match}


def is_running(match: Match) -> bool:
    """It will come to a result by itself. One that is stuck may need its only judge, who plays in it."""
    return match.tables.in_play().exclude(due=None).exists()


def follow_ruling(match: Match) -> None:
    """A result from elsewhere stops play, and clearing it lets play go on. A penalty counts in the score."""
    for table in _locked_tables_of(match):
        table.match = match
        if table.state == Table.State.OVER:
            _count_again(table, match)
        elif scoring.has_its_result(match, scoring.board_of(table)):
            _close(table)
        elif table.state != Table.State.CHECKING and scoring.count(table) is None:
            scoring.conclude(table)
        elif table.halt == Table.Halt.CLOSED:
            _reopen(table)
            pacing.wait(table)
        else:
            table.publish()


def _close(table: Table) -> None:
    if table.halt != Table.Halt.CLOSED:
        pacing.stop_clock(table)
        table.halt, table.note = Table.Halt.CLOSED, OVERTAKEN
        seal(table, False)
        pacing.wait(table)


def _reopen(table: Table) -> None:
    table.halt = table.note = ""
    take_back_secrets(table)
    if table.state == Table.State.WAITING:
        pacing.set_ready(table, False)
    else:
        pacing.hold_clocks(table)


def _count_again(table: Table, match: Match) -> None:
    """Of a table that is over, in case a penalty in its score has been withdrawn."""
    board = scoring.board_of(table)
    scored = board or match
    is_refereed = scored.source == Source.REFEREED
    is_its_own = is_refereed and scored.score == scoring.result_of(table, match)
    is_outdated = is_its_own and scoring.counts_a_withdrawn_penalty(table)
    if (number := scoring.count(table)) is None:
        if is_outdated:
            _replace_result(table, match, board, scoring.result_of(table, match))
    elif is_refereed:
        _replace_result(table, match, board, None)
    elif not scoring.has_its_result(match, board):
        _play_on(table, number)


def _replace_result(table: Table, match: Match, board: Board | None, score: Score | None) -> None:
    """What would reset a bracket or reopen an event is left to a judge."""
    try:
        with transaction.atomic():
            if score:
                table.publish()
            decide(match, score, Source.REFEREED, SYSTEM, board=board)  # which leads back here
    except Refused:
        match.refresh_from_db(fields=Match.FIELDS)
        remedy = f"Correct it to {score}." if score else "Clear it to play on."
        pacing.call_the_judges(table, f"Its result counts a withdrawn penalty. {remedy}")


def _play_on(table: Table, number: int) -> None:
    has_begun = table.games.begun().filter(number=number).exists()
    table.playing = number
    table.state = Table.State.BETWEEN if has_begun or number > 1 else Table.State.WAITING
    _reopen(table)
    if has_begun:
        Referee(table).carry_on()
    elif number > 1:
        scoring.move_on(table)
    else:
        pacing.wait(table)
