"""The three findings, as jobs. A player may have asked, so their notes and results tell nothing."""

from collections.abc import Callable
from math import ceil
from typing import TypeVar
from uuid import UUID

import msgspec

from engine.core.errors import EngineError
from foundation.errors import Refused
from foundation.jobs.kinds import JobKind, Progress
from foundation.jobs.splitting import SplitKind
from foundation.wording import printable
from tournaments.disputes.changing import lock_case
from tournaments.disputes.examining import estimating
from tournaments.disputes.examining.resolving import resolved
from tournaments.disputes.examining.verifying import verified
from tournaments.disputes.models import Finding
from tournaments.disputes.reports import Report, Verdict, Workings
from tournaments.disputes.settling import settle_if_the_event_chose_so

T = TypeVar("T")


class FindingJob(JobKind[Report]):
    result_template = "disputes/job_result.html"
    if_cut_short = "The case is as it was, and a judge can ask again."

    def examine(self, finding: Finding) -> Report:
        raise NotImplementedError

    def compute(self, progress: Progress) -> Report:
        return _examined(lambda: self.examine(_finding_of(self.job.pk)))

    def store(self, computed: Report) -> object:
        _report(finding := _locked_finding_of(self.job.pk), computed)
        return _result_of(finding)


class VerifyRecord(FindingJob):
    name = "disputes.verify"
    examine = staticmethod(verified)


class ResolvePosition(FindingJob):
    name = "disputes.resolve"
    examine = staticmethod(resolved)


class EstimateGame(SplitKind[Report | estimating.Part]):
    name = "disputes.estimate"
    result_template, if_cut_short = FindingJob.result_template, FindingJob.if_cut_short

    def count_parts(self) -> int:
        """Any part may find that there is nothing to estimate."""
        finding = _finding_of(self.whole_id)
        return 1 if finding.reported else ceil(finding.playouts / estimating.PLAYOUTS_A_PART)

    def compute_part(self, part: int) -> Report | estimating.Part:
        return _examined(lambda: estimating.estimated(_finding_of(self.whole_id), part))

    def store_part(self, computed: Report | estimating.Part) -> str:
        finding = _locked_finding_of(self.whole_id)
        if finding.reported:
            return ""
        if isinstance(computed, Report):
            _report(finding, computed)
            return ""
        tally = computed.added_to(finding)
        finding.tally = msgspec.to_builtins(tally)
        finding.save(update_fields=["tally"])
        if tally.games == finding.playouts:
            _report(finding, computed.report_on(tally))
        return f"{tally.games:,} of {finding.playouts:,} playouts"

    def conclude(self) -> object:
        return _result_of(_finding_of(self.whole_id))


def _examined(examine: Callable[[], T]) -> T | Report:
    try:
        return examine()
    except EngineError as error:
        workings = Workings(notes=(printable(str(error)),))
        return Report(Verdict.NONE, "The engine cannot play this as it is written.", workings=workings)


def _finding_of(job_id: UUID) -> Finding:
    if finding := Finding.objects.filter(job=job_id).select_related("case__event").first():
        return finding
    raise Refused("What the engine was asked about has been removed.")


def _locked_finding_of(job_id: UUID) -> Finding:
    lock_case(case := _finding_of(job_id).case)
    finding = _finding_of(job_id)
    finding.case = case
    return finding


def _report(finding: Finding, report: Report) -> None:
    finding.reported = msgspec.to_builtins(report)
    finding.save(update_fields=["reported"])
    settle_if_the_event_chose_so(finding)


def _result_of(finding: Finding) -> dict[str, object]:
    return {"case": finding.case.code, "finding": finding.pk}
