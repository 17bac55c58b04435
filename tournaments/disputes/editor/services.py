"""Reading and changing the table of a case. Only its judges may: it shows both lists."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from django.db import transaction

from decks.games.dials import Data
from foundation.accounts.actors import Actor
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.files.text import Source
from foundation.locks import fingerprint, lock_row
from tournaments.disputes.access import require_case_judge
from tournaments.disputes.editor import loading
from tournaments.disputes.editor.drafts import Draft
from tournaments.disputes.editor.edits import Edit, StartAgain, Undo
from tournaments.disputes.editor.models import Sketch
from tournaments.disputes.models import Case, Finding
from tournaments.disputes.table import table_of
from tournaments.scorepads.sheets import counts_at

MAX_UNDOS: Final = 50


def draft_of(case: Case, by: Actor) -> Draft:
    require_case_judge(by, case)
    return _draft(case)


def _draft(case: Case) -> Draft:
    draft, sketch = Draft(table_of(case)), Sketch.objects.filter(case=case).first()
    draft.take(sketch.states[-1] if sketch else _opening(case, draft))
    return draft


def can_undo(case: Case) -> bool:
    return Sketch.objects.filter(case=case, states__1__isnull=False).exists()


def _opening(case: Case, draft: Draft) -> Data:
    assert case.match
    return draft.opening(counts_at(case.match, case.board) or ())


@contextmanager
def _changing(case: Case, by: Actor) -> Iterator[tuple[Sketch, Draft]]:
    """Taps are not audited: a table counts for nothing until the engine is asked about it."""
    with transaction.atomic():
        require_case_judge(by, case)
        lock_row(case)
        if not case.is_open:
            raise Refused("The case is closed, so its table can no longer be changed.")
        draft = _draft(case)
        sketch, _ = Sketch.objects.get_or_create(case=case, defaults={"states": [draft.written()]})
        yield sketch, draft
        sketch.save()


def _keep(sketch: Sketch, draft: Draft) -> None:
    draft.settle()
    if not draft.gaps():
        draft.position(draft.moves)  # refuses what no position's file could hold
    if (written := draft.written()) != sketch.states[-1]:
        sketch.states = [*sketch.states[-MAX_UNDOS:], written]


def edit_table(*, case: Case, edit: Edit, key: str = "", by: Actor) -> Draft:
    """An edit that is sent again under its `key`, because the answer was lost, counts once."""
    with _changing(case, by) as (sketch, draft):
        if key and fingerprint(key) in sketch.taps:
            return draft
        sketch.taps = [*sketch.taps[-MAX_UNDOS:], fingerprint(key)]
        match edit:
            case Undo():
                sketch.states = sketch.states[:-1] or sketch.states
                draft.take(sketch.states[-1])
                return draft
            case StartAgain():
                draft.take(_opening(case, draft))
            case _:
                edit.apply(draft)
        _keep(sketch, draft)
        return draft


def load_file(*, case: Case, source: Source, by: Actor) -> Draft:
    with _changing(case, by) as (sketch, draft):
        loading.load_file(draft, source)
        _keep(sketch, draft)
        audit(by, "loaded a position into", case)
        return draft


def load_finding(*, finding: Finding, by: Actor) -> Draft:
    return load_file(case=finding.case, source=Source(finding.title, finding.document.encode()), by=by)
