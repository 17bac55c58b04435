"""Where an event chose so before it began, a finding decides its case. In any doubt it is left to a judge."""

from contextlib import suppress

from django.db import transaction

from engine.bots.estimates import DEFAULT_PLAYOUTS, NOTE
from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from tournaments.disputes import records
from tournaments.disputes.deciding import store_result
from tournaments.disputes.models import Case, Decision, Finding
from tournaments.disputes.reports import Verdict
from tournaments.events import scores
from tournaments.events.models import Event, Match, Source
from tournaments.events.results import lead_of
from tournaments.online.models import OnlineGame


def settle_if_the_event_chose_so(finding: Finding) -> None:
    """In the locked case. It never overrules a judge, or resets later matches of a bracket."""
    case, chosen = finding.case, finding.case.event.engine_decides
    if chosen == Event.EngineDecides.NEVER or not (case.is_open and case.match):
        return
    if _is_in_a_judges_hands(case, case.match):
        return
    with suppress(Refused), transaction.atomic():
        if finding.kind == Finding.Kind.RECORD and case.topic == Case.Topic.RESULT:
            _by_the_records(case, case.match)
        elif finding.kind == Finding.Kind.ESTIMATE and may_settle_by_estimate(case):
            _by_the_estimate(finding, case.match)


def may_settle_by_estimate(case: Case) -> bool:
    return case.event.engine_decides == Event.EngineDecides.ESTIMATES and case.topic == Case.Topic.UNFINISHED


def _is_in_a_judges_hands(case: Case, match: Match) -> bool:
    """A seat's game is also in the hands of whoever judged the teams' whole match."""
    board = case.seat_game
    decisions = Decision.objects.filter(case__match=match, case__board__in=(0, case.board))
    sources = {match.source, (board or match).source}
    is_ruled = bool(sources & {Source.JUDGED, Source.RULED}) or any(scores.forfeited(match, board))
    return is_ruled or decisions.exclude(kind=Decision.Kind.REWOUND).exists() or case.decisions.exists()


def _by_the_records(case: Case, match: Match) -> None:
    winners: list[int | None] = []
    for game in records.online_games(case):
        if scores.final_score(match.round, winners):
            break
        finding = _latest_on(case, game)
        if not (game.is_checked and finding and finding.report and finding.report.verdict == Verdict.VALID):
            return
        winners.append(finding.report.side)
    score, stored = scores.final_score(match.round, winners), (case.seat_game or match).score
    if score and (stored is None or lead_of(score) != lead_of(stored)):
        reason = "The site's own record shows this result, and the event chose to go by it."
        store_result(case, score, Source.REFEREED, reason, SYSTEM)


def _latest_on(case: Case, game: OnlineGame) -> Finding | None:
    """Of the game as it stands, which a rewind changes."""
    record = records.of_online_game(game)
    document = records.as_document(record.read())
    return case.findings.filter(kind=Finding.Kind.RECORD, subject=record.key, document=document).last()


def _by_the_estimate(finding: Finding, match: Match) -> None:
    case, report = finding.case, finding.report
    if not (report and report.verdict == Verdict.FAVOURITE and report.is_exact):
        return
    if finding.playouts < DEFAULT_PLAYOUTS or case.has_its_result:
        return
    earlier = _winners_before(finding, match)
    if earlier is not None and (score := scores.final_score(match.round, [*earlier, report.side])):
        reason = f"The event chose to give an unfinished game to a clear favourite. {report.headline} {NOTE}"
        store_result(case, score, Source.SIMULATED, reason, SYSTEM)


def _winners_before(finding: Finding, match: Match) -> list[int | None] | None:
    """Of the match's earlier games. None unless the estimate is known to be of its game in play."""
    games = list(records.online_games(finding.case))
    if not games:
        return [] if finding.is_of_a_position and match.round.best_of == 1 else None
    *earlier, last = games
    record = records.of_online_game(last)
    if finding.subject != record.key or finding.after != last.length or last.result:
        return None
    if finding.document != records.as_document(record.read()) or not all(g.is_checked for g in earlier):
        return None
    return [game.winning_side for game in earlier if game.result != "unfinished"]
