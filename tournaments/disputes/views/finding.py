"""From an address to the thing that it names."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.disputes.access import Reader
from tournaments.disputes.models import Case, Evidence, Finding


def case_at(request: HttpRequest, code: str) -> Case:
    return get_object_or_404(Case.objects.visible_to(request.user), code=code)


def reader_at(request: HttpRequest, code: str) -> Reader:
    return Reader(case_at(request, code), request.user)


def finding_at(reader: Reader, number: int) -> Finding:
    return get_object_or_404(reader.findings(), pk=number)


def evidence_at(reader: Reader, number: int) -> Evidence:
    return get_object_or_404(reader.evidence(), pk=number)
