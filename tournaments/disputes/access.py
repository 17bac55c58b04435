"""Who may see and do what in a case. Staff who play in its match are parties to it, and no more."""

from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from msgspec import structs

from foundation.accounts.actors import Actor
from tournaments.disputes.models import Case, Evidence, Finding, Statement
from tournaments.disputes.reports import Report, Workings
from tournaments.events.access import require_judge
from tournaments.events.models import Entry, Seat


def require_case_judge(by: Actor, case: Case) -> None:
    require_judge(by, case.event)
    if case.side_of(by):
        raise PermissionDenied("You play in this match, so another judge must take its case.")


def seat_in(side: Entry | None, actor: Actor) -> Seat | None:
    return next(seat for seat in side.members if seat.belongs_to(actor)) if side else None


class Reader:
    """A case as one person may see it."""

    def __init__(self, case: Case, actor: Actor) -> None:
        self.case, self.side = case, case.side_of(actor)
        self.seat = seat_in(self.side, actor)
        self.is_judge = self.side is None and case.event.is_judged_by(actor)

    @property
    def may_withdraw(self) -> bool:
        """Those who opened it, unless it has become another side's case too, or an appeal."""
        case = self.case
        is_theirs = self.side == case.opened_for if self.side else self.is_judge and not case.opened_for
        others = case.statements.exclude(side=None).exclude(side=self.side)
        return case.is_open and is_theirs and not others.exists() and not case.decisions.exists()

    @cached_property
    def _is_played_out(self) -> bool:
        return not self.case.is_open and self.case.has_its_result

    @property
    def sees_workings(self) -> bool:
        return self.is_judge or (self.case.event.lists_published and self._is_played_out)

    def report_of(self, finding: Finding) -> Report | None:
        """As much of it as they may know."""
        report = finding.report
        if report is None or not self._sees_verdict_of(finding, report):
            return None
        return report if self.sees_workings else structs.replace(report, workings=Workings())

    def _sees_verdict_of(self, finding: Finding, report: Report) -> bool:
        """Who would win tells of hands and decks, and an upload could be a guess at the other's list."""
        foretells = finding.kind == Finding.Kind.ESTIMATE or (
            finding.is_of_a_position and report.side is not None
        )
        is_telling = foretells or finding.evidence_id is not None
        is_settled = self.case.state == Case.State.DECIDED and self._is_played_out
        return self.sees_workings or is_settled or not is_telling

    def may_open(self, evidence: Evidence) -> bool:
        """A record holds both lists and the seed."""
        is_own = self.seat is not None and evidence.statement.seat_id == self.seat.pk
        return not evidence.is_removed and (
            evidence.kind != Evidence.Kind.RECORD or is_own or self.sees_workings
        )

    def statements(self) -> QuerySet[Statement]:
        """A private one is kept from partners too, whose hands may be closed."""
        shown = self.case.statements.prefetch_related("evidence")
        if self.is_judge:
            return shown
        return shown.filter(Q(is_private=False) | Q(seat=self.seat)) if self.seat else shown.none()

    def evidence(self) -> QuerySet[Evidence]:
        return Evidence.objects.filter(statement__in=self.statements()).select_related("statement__case")

    def findings(self) -> QuerySet[Finding]:
        shown = self.case.findings.filter(Q(evidence=None) | Q(evidence__in=self.evidence()))
        return shown.select_related("job").defer("document")
