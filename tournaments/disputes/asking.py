"""Putting a question to the engine. The same one gets the same finding, so asking again gains nothing."""

from contextlib import suppress

import msgspec
from django.db import transaction
from msgspec import structs

from engine.bots.estimates import DEFAULT_PLAYOUTS, MAX_PLAYOUTS
from engine.core import positions
from engine.core.errors import EngineError
from engine.core.messages import CONCEDE, TIME_OUT
from engine.core.positions import AnyPosition
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.jobs.services import enqueue
from foundation.locks import fingerprint
from foundation.throttles.counting import Throttled
from foundation.wording import printable
from tournaments.disputes import records, tasks
from tournaments.disputes.access import require_case_judge
from tournaments.disputes.changing import lock_open
from tournaments.disputes.examining.strangers import Strangers, strangers_among
from tournaments.disputes.limits import MAX_FINDINGS, MIN_PLAYOUTS
from tournaments.disputes.models import Case, Evidence, Finding
from tournaments.disputes.records import CaseRecord
from tournaments.disputes.table import Table, library_of, table_of
from tournaments.play.story import site_game_of

_JOBS: dict[str, type[tasks.FindingJob | tasks.EstimateGame]] = {
    Finding.Kind.RECORD: tasks.VerifyRecord,
    Finding.Kind.POSITION: tasks.ResolvePosition,
    Finding.Kind.ESTIMATE: tasks.EstimateGame,
}


def ask_to_verify(*, case: Case, record: str, by: Actor) -> Finding:
    """`record` is a key from `records_of`."""
    require_case_judge(by, case)
    return _verify(case, records.record_called(case, record), by)


def verify_the_sites_records(case: Case, by: Actor) -> None:
    for each in records.sites_records(case):
        if not each.is_in_play:
            _verify_if_there_is_room(case, each, by)


def verify_evidence(evidence: Evidence, by: Actor) -> None:
    _verify_if_there_is_room(evidence.statement.case, records.of_evidence(evidence), by)


def _verify_if_there_is_room(case: Case, record: CaseRecord, by: Actor) -> None:
    """A full queue must not keep anybody from being heard. A judge can ask later."""
    with suppress(Refused, Throttled):
        _verify(case, record, by)


def _verify(case: Case, record: CaseRecord, by: Actor) -> Finding:
    finding = Finding(kind=Finding.Kind.RECORD, document=records.as_document(record.read()))
    return _ask(case, _about(finding, record), by)


def ask_to_resolve(*, case: Case, position: AnyPosition, by: Actor) -> Finding:
    """Without moves, it asks only whether the position is possible."""
    require_case_judge(by, case)
    return _ask(case, _of_position(Finding(kind=Finding.Kind.POSITION), position, table_of(case)), by)


def ask_to_estimate(
    *, case: Case, position: AnyPosition, games: int = DEFAULT_PLAYOUTS, by: Actor
) -> Finding:
    require_case_judge(by, case)
    return _ask(case, _of_position(_estimate(games), position, table_of(case)), by)


def ask_to_estimate_record(
    *, case: Case, record: str, after: int | None = None, games: int = DEFAULT_PLAYOUTS, by: Actor
) -> Finding:
    """By default from where play stopped, which is before a concession or a loss on time."""
    require_case_judge(by, case)
    finding, chosen = _estimate(games), records.record_called(case, record)
    whole = chosen.read()
    total = len(whole.actions)
    was_given_up = bool(total) and whole.actions[-1].do in (CONCEDE, TIME_OUT)
    finding.after = total - was_given_up if after is None else after
    finding.document = records.as_document(whole)
    if not 0 <= finding.after <= total:
        raise Refused(f"The record has {total:,} actions, so there is no moment after {finding.after:,}.")
    if whole.outcome and finding.after == total:
        raise Refused(f"That game was played to its end. Name an action before the last, which is {total:,}.")
    _about(finding, chosen).title = f"{chosen.title:.170}, after action {finding.after}"
    return _ask(case, finding, by)


def ask_again(*, finding: Finding, by: Actor) -> Finding:
    """For one whose job was cancelled or has failed."""
    require_case_judge(by, finding.case)
    question = ("kind", "subject", "title", "evidence", "document", "after", "playouts")
    return _ask(finding.case, Finding(**{name: getattr(finding, name) for name in question}), by)


def _estimate(games: int) -> Finding:
    if not MIN_PLAYOUTS <= games <= MAX_PLAYOUTS:
        raise Refused(f"An estimate takes from {MIN_PLAYOUTS} to {MAX_PLAYOUTS:,} playouts.")
    return Finding(kind=Finding.Kind.ESTIMATE, playouts=games)


def _about(finding: Finding, record: CaseRecord) -> Finding:
    finding.subject, finding.title, finding.evidence = record.key, record.title, record.evidence
    return finding


def _of_position(finding: Finding, position: AnyPosition, table: Table) -> Finding:
    """It gets the table's names, the registered lists unless it has its own, and copies of its cards."""
    if position.rules != table.rules.name:
        raise Refused(f"The position is for {position.rules}, and this match is of {table.rules.name}.")
    decks = position.decks or (table.lists if any(table.decks) else ())
    try:
        seated = structs.replace(position, names=table.names, decks=decks)
        whole = positions.standalone(table.rules, seated, library_of(table))
        finding.title, finding.document = "The table as set up", msgspec.json.encode(whole).decode()
        positions.decode(finding.document, RULE_SETS)  # with its cards, it must still be within the limits
    except EngineError as error:
        raise Refused(printable(str(error))) from None
    return finding


@transaction.atomic
def _ask(case: Case, finding: Finding, by: Actor) -> Finding:
    lock_open(case)
    question = [finding.kind, finding.subject, finding.document, finding.after, finding.playouts]
    finding.case, finding.fingerprint = (
        case,
        fingerprint([*question, _lists_of(case), _strangers_in(finding)]),
    )
    if earlier := case.findings.filter(fingerprint=finding.fingerprint).first():
        if earlier.reported or earlier.is_waiting:
            return earlier
        finding = earlier  # its job was cancelled or failed
    elif case.findings.count() >= MAX_FINDINGS:
        raise Refused(f"A case can have {MAX_FINDINGS} findings.")
    title = f"{finding.get_kind_display()}: {case}"
    finding.job = enqueue(_JOBS[finding.kind], title=title, by=by)
    finding.save()
    audit(by, "asked the engine about", case, finding=finding.pk, kind=finding.kind)
    return finding


def _lists_of(case: Case) -> list[int | None]:
    """Once the staff have corrected a registered list, the question is a new one."""
    return list(case.parties.order_by("seats").values_list("seats__revision", flat=True))


def _strangers_in(finding: Finding) -> Strangers | None:
    """The question is also a new one once a card's correction changes how the file and library differ."""
    if not (finding.is_of_a_position or finding.evidence_id):
        return None  # the site's own records are not compared
    file = finding.position if finding.is_of_a_position else finding.record
    return strangers_among(file.cards, RULE_SETS[file.rules], site_game_of(file.rules))
