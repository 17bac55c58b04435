import json
from collections.abc import Callable
from typing import Any, Final

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine.core import positions
from engine.core.errors import EngineError
from engine.core.positions import AnyPosition
from engine.rulesets import RULE_SETS
from foundation.api import valid_input
from foundation.errors import Refused
from foundation.wording import printable
from tournaments.disputes import asking, cases, deciding, publishing, statements
from tournaments.disputes.access import Reader, require_case_judge
from tournaments.disputes.api import serializers as shapes
from tournaments.disputes.api.serializers import CaseFileSerializer, CaseFindingSerializer, case_file
from tournaments.disputes.models import Case, Finding
from tournaments.disputes.models.cases import CaseQuerySet
from tournaments.disputes.views.cases import served
from tournaments.disputes.views.finding import evidence_at, finding_at
from tournaments.events.api.base import AnySerializer, ServiceViewSet
from tournaments.events.models import Match

_NUMBER: Final = r"(?P<number>\d{1,18})"


class Cases(ServiceViewSet[Case]):
    """The cases of the events that you judge and of your own matches, oldest first."""

    queryset = Case.objects.none()
    serializer_class = shapes.CaseSerializer
    lookup_field = "code"

    def get_queryset(self) -> CaseQuerySet:
        return Case.objects.visible_to(self.request.user)

    def _reader(self) -> Reader:
        return Reader(self.get_object(), self.request.user)

    def _change(self, service: Callable[..., object], given: AnySerializer | None = None) -> Response:
        self.call(service, given, case=self.get_object())
        return Response(case_file(self._reader()))

    def _show_finding(self, finding: Finding, status: int = 202) -> Response:
        return Response(CaseFindingSerializer(finding, context={"reader": self._reader()}).data, status)

    @extend_schema(parameters=[shapes.CaseQuerySerializer])
    def list(self, request: Request) -> Response:
        asked, shown = shapes.CaseQuerySerializer(data=request.query_params), self.get_queryset()
        asked.is_valid(raise_exception=True)
        if code := asked.validated_data.get("event"):
            shown = shown.filter(event__code=code)
        return self.show_page(shapes.CaseSerializer, shown.open() if asked.validated_data["open"] else shown)

    @extend_schema(responses=CaseFileSerializer)
    def retrieve(self, request: Request, code: str) -> Response:
        """All that the case holds, as far as you may see it."""
        return Response(case_file(self._reader()))

    @extend_schema(request=shapes.NewStatementSerializer, responses=CaseFileSerializer)
    @action(detail=True, methods=["post"])
    def statements(self, request: Request, code: str) -> Response:
        """Add a statement, with any files."""
        return self._change(statements.add_statement, shapes.NewStatementSerializer)

    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    @action(detail=True, url_path=f"evidence/{_NUMBER}")
    def evidence(self, request: Request, code: str, number: str) -> HttpResponse:
        """A file of evidence."""
        reader = self._reader()
        return served(evidence_at(reader, int(number)), reader)

    @extend_schema(responses={204: None})
    @evidence.mapping.delete
    def remove_evidence(self, request: Request, code: str, number: str) -> Response:
        """Remove the file, and any finding on it."""
        self.call(statements.remove_evidence, evidence=evidence_at(self._reader(), int(number)))
        return Response(status=204)

    @extend_schema(request=None, responses=CaseFileSerializer)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, code: str) -> Response:
        """Close your own case without a decision."""
        return self._change(cases.withdraw_case)

    @extend_schema(request=None, responses=CaseFileSerializer)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, code: str) -> Response:
        """Open it again, as for an appeal."""
        return self._change(cases.reopen_case)

    @extend_schema(request=shapes.VerifySerializer, responses={202: CaseFindingSerializer})
    @action(detail=True, methods=["post"])
    def verify(self, request: Request, code: str) -> Response:
        """Ask for a record's true winner, or its first illegal action."""
        case = self.get_object()
        return self._show_finding(self.call(asking.ask_to_verify, shapes.VerifySerializer, case=case))

    @extend_schema(request=shapes.ResolveSerializer, responses={202: CaseFindingSerializer})
    @action(detail=True, methods=["post"])
    def resolve(self, request: Request, code: str) -> Response:
        """Ask whether a position is possible and its plays legal, and what follows."""
        return self._show_finding(self.call(asking.ask_to_resolve, **self._asked(shapes.ResolveSerializer)))

    @extend_schema(request=shapes.EstimateSerializer, responses={202: CaseFindingSerializer})
    @action(detail=True, methods=["post"])
    def estimate(self, request: Request, code: str) -> Response:
        """Ask how bots would finish a position, or a record from one of its moments."""
        asked = self._asked(shapes.EstimateSerializer)
        if "record" in asked:
            return self._show_finding(self.call(asking.ask_to_estimate_record, **asked))
        return self._show_finding(self.call(asking.ask_to_estimate, **asked))

    def _asked(self, serializer: AnySerializer) -> dict[str, Any]:
        case = self.get_object()
        require_case_judge(self.request.user, case)
        given = valid_input(serializer, self.request) | {"case": case}
        return given | {"position": _position(given["position"])} if "position" in given else given

    @extend_schema(responses=CaseFindingSerializer)
    @action(detail=True, url_path=f"findings/{_NUMBER}")
    def finding(self, request: Request, code: str, number: str) -> Response:
        """Poll it until it is no longer waiting."""
        return self._show_finding(finding_at(self._reader(), int(number)), 200)

    @extend_schema(request=None, responses={202: CaseFindingSerializer})
    @finding.mapping.post
    def ask_again(self, request: Request, code: str, number: str) -> Response:
        """Ask again for a finding that was cut short."""
        finding = finding_at(self._reader(), int(number))
        return self._show_finding(self.call(asking.ask_again, finding=finding))

    @extend_schema(request=shapes.ReasonSerializer, responses=CaseFileSerializer)
    @action(detail=True, methods=["post"])
    def stand(self, request: Request, code: str) -> Response:
        """Decide that the result stands, or that play goes on."""
        return self._change(deciding.let_stand, shapes.ReasonSerializer)

    @extend_schema(request=shapes.GivenResultSerializer, responses=CaseFileSerializer)
    @action(detail=True, methods=["post"])
    def result(self, request: Request, code: str) -> Response:
        """Decide the case with a result."""
        return self._change(deciding.give_result, shapes.GivenResultSerializer)

    @extend_schema(request=shapes.CaseRewindSerializer, responses=CaseFileSerializer)
    @action(detail=True, methods=["post"])
    def rewind(self, request: Request, code: str) -> Response:
        """Decide that an online game goes on from one of its actions."""
        return self._change(deciding.rewind_game, shapes.CaseRewindSerializer)

    @extend_schema(request=shapes.PublicationSerializer, responses=CaseFileSerializer)
    @action(detail=True, methods=["post"])
    def publish(self, request: Request, code: str) -> Response:
        """Publish the decision as a ruling. Unless you are a rules judge, this proposes it to them."""
        return self._change(publishing.publish_decision, shapes.PublicationSerializer)


def _position(data: object) -> AnyPosition:
    try:
        return positions.decode(json.dumps(data, separators=(",", ":")), RULE_SETS)
    except EngineError as error:
        raise Refused(printable(f"position: {error}")) from None


class MatchCases(APIView):
    @extend_schema(request=shapes.NewCaseSerializer, responses={201: CaseFileSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Open a case on the match. Where one is open already, the statement joins it."""
        match: Match = get_object_or_404(Match.objects.visible_to(request.user), pk=pk)
        cases.require_a_say(request.user, match)
        case = cases.open_case(match=match, **valid_input(shapes.NewCaseSerializer, request), by=request.user)
        return Response(case_file(Reader(case, request.user)), 201)
