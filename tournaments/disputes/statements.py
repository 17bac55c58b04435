"""Statements and their files, which are read before the event is locked."""

import hashlib
from collections.abc import Sequence, Sized
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet, Sum

from foundation.accounts.actors import Actor, user_of
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.files.prose import prose
from foundation.files.text import Source
from foundation.locks import fingerprint, take_lock
from tournaments.disputes import asking, limits
from tournaments.disputes.access import Reader, require_case_judge, seat_in
from tournaments.disputes.changing import lock_case, lock_open, log_case
from tournaments.disputes.evidence import Piece, piece_of
from tournaments.disputes.models import Case, Evidence, EvidenceFile, Statement
from tournaments.events.models import Entry
from tournaments.play.models import PlayedGame
from tournaments.play.uploads import store_upload


class Sent(NamedTuple):
    text: str
    pieces: list[Piece]
    is_private: bool


def add_statement(
    *, case: Case, text: str = "", files: Sequence[Source] = (), is_private: bool = False, by: Actor
) -> Statement:
    reader = Reader(case, by)
    if not (reader.side or reader.is_judge):
        raise PermissionDenied("Only this table's players and the event's staff may add to its case.")
    sent = read(text, files, is_private)
    with transaction.atomic():
        lock_open(case)
        return add(case, sent, reader.side, by)


def require_few(files: Sized) -> None:
    if len(files) > limits.MAX_FILES_AT_ONCE:
        raise Refused(f"Send at most {limits.MAX_FILES_AT_ONCE} files at once.")


def read(text: str, files: Sequence[Source], is_private: bool) -> Sent:
    require_few(files)
    if not (text.strip() or files):
        raise Refused("Say what happened, or add a file.")
    try:
        text = prose(text, most=limits.MAX_TEXT) if text.strip() else ""
    except Refused as refusal:
        raise Refused(f"The statement: {refusal}") from None
    return Sent(text, [piece_of(file) for file in files], is_private)


def add(case: Case, sent: Sent, side: Entry | None, by: Actor) -> Statement:
    """To a case that is locked and open."""
    seat, own = seat_in(side, by), case.statements.filter(side=side)
    author = str(seat or user_of(by) or "The site")
    digests = [hashlib.sha256(piece.content).hexdigest() for piece in sent.pieces]
    mark = fingerprint([author, sent.text, sent.is_private, digests])
    if (latest := case.statements.last()) and latest.fingerprint == mark:
        return latest
    if own.count() >= limits.MAX_STATEMENTS_A_SIDE:
        raise Refused(f"A side can make {limits.MAX_STATEMENTS_A_SIDE} statements in a case.")
    if sent.pieces:
        _require_room(case, own, sent.pieces)
    statement = case.statements.create(
        author=author,
        side=side,
        seat=seat,
        is_by_a_judge=side is None,
        text=sent.text,
        is_private=sent.is_private,
        fingerprint=mark,
    )
    for piece in sent.pieces:
        _keep(statement, piece, by)
    audit(by, "added to", case, statement=statement.pk)
    return statement


def _require_room(case: Case, own: QuerySet[Statement], pieces: list[Piece]) -> None:
    if Evidence.objects.filter(statement__in=own).count() + len(pieces) > limits.MAX_FILES_A_SIDE:
        raise Refused(f"A side can give {limits.MAX_FILES_A_SIDE} files in a case.")
    take_lock("evidence")
    _clear_away_records_of_deleted_cases()
    kept, size = Evidence.objects.filter(is_removed=False), sum(len(piece.content) for piece in pieces)
    of_organisation = kept.filter(statement__case__event__organisation=case.event.organisation_id)
    for whose, files, most in (
        ("organisation", of_organisation, limits.MAX_BYTES_AN_ORGANISATION),
        ("site", kept, limits.MAX_BYTES_OF_THE_SITE),
    ):
        if files.aggregate(size=Sum("size", default=0))["size"] + size > most:
            raise Refused(f"The {whose}'s room for evidence is full. A judge can remove files of old cases.")


def _clear_away_records_of_deleted_cases() -> None:
    """They go with neither the case nor its event, and would count against no limit."""
    as_evidence = PlayedGame.objects.filter(origin=PlayedGame.Origin.UPLOADED, upload=None)
    as_evidence.exclude(pk__in=Evidence.objects.exclude(game=None).values("game")).defer("document").delete()


def _keep(statement: Statement, piece: Piece, by: Actor) -> None:
    evidence = Evidence(statement=statement, kind=piece.kind, name=piece.name, size=len(piece.content))
    if piece.vetted:
        evidence.game = store_upload(*piece.vetted, by)
        evidence.save()
        asking.verify_evidence(evidence, by)
    else:
        evidence.save()
        EvidenceFile.objects.create(evidence=evidence, content=piece.content)


@transaction.atomic
def remove_evidence(*, evidence: Evidence, by: Actor) -> None:
    """The file goes, with any finding on it. The case still says that there was one."""
    case = evidence.statement.case
    require_case_judge(by, case)
    lock_case(case)
    if not Evidence.objects.filter(pk=evidence.pk, is_removed=False).update(is_removed=True):
        return
    EvidenceFile.objects.filter(evidence=evidence).delete()
    evidence.findings.all().delete()
    if evidence.game:
        evidence.game.delete()
    log_case(by, case, "removed a file from", evidence.name)
