from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from foundation.api import valid_input
from tournaments.events.api.base import ServiceViewSet
from tournaments.events.models import Match
from tournaments.scorepads import services
from tournaments.scorepads.models import Pad
from tournaments.scorepads.serializers import (
    NewPadSerializer,
    NewTapsSerializer,
    PadBoardSerializer,
    PadLengthSerializer,
    PadReportSerializer,
    PadSerializer,
    PadSheetSerializer,
)
from tournaments.scorepads.sheets import sheet_of


class Pads(mixins.ListModelMixin, ServiceViewSet[Pad]):
    """A score pad. The list holds those that you started without a match."""

    queryset = Pad.objects.none()
    serializer_class = PadSerializer
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Pad]:
        reader = self.request.user
        return Pad.objects.of(reader) if self.action == "list" else Pad.objects.visible_to(reader)

    @extend_schema(responses=PadSheetSerializer)
    def retrieve(self, request: Request, code: str) -> Response:
        """The counts, the score, the clock and the log."""
        return self.show(PadSheetSerializer, sheet_of(self.get_object()))

    @extend_schema(request=NewPadSerializer, responses={201: PadSheetSerializer})
    def create(self, request: Request) -> Response:
        """Start a pad without a match. Whoever has its code may tap it."""
        pad = self.call(services.start_pad, NewPadSerializer)
        return self.show(PadSheetSerializer, sheet_of(pad), status=201)

    @extend_schema(request=NewTapsSerializer, responses=PadSheetSerializer)
    @action(detail=True, methods=["post"])
    def taps(self, request: Request, code: str) -> Response:
        """Add to the log. It is safe to send a tap again."""
        sheet = self.call(services.record_taps, NewTapsSerializer, pad=self.get_object())
        return self.show(PadSheetSerializer, sheet)

    @extend_schema(request=None, responses=PadSerializer)
    @action(detail=True, methods=["post"], url_path="renew-code")
    def renew_code(self, request: Request, code: str) -> Response:
        """Give a pad that you started a new code. The old one stops working."""
        return self.show(PadSerializer, self.call(services.renew_address, pad=self.get_object()))

    @extend_schema(request=PadLengthSerializer, responses=PadReportSerializer)
    @action(detail=True, methods=["post"])
    def report(self, request: Request, code: str) -> Response:
        """Report or confirm the pad's `result` as the match's."""
        outcome = self.call(services.report_from, PadLengthSerializer, pad=self.get_object())
        return self.show(PadReportSerializer, {"outcome": outcome})


class MatchPads(APIView):
    def _match(self, pk: int) -> Match:
        return get_object_or_404(Match.objects.visible_to(self.request.user), pk=pk)

    @extend_schema(responses=PadSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The score pads that the table keeps."""
        return Response(PadSerializer(self._match(pk).pads.all(), many=True).data)

    @extend_schema(request=PadBoardSerializer, responses=PadSheetSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Get the table's pad, and start it if there is none."""
        pad = services.open_pad(
            match=self._match(pk), **valid_input(PadBoardSerializer, request), by=request.user
        )
        return Response(PadSheetSerializer(sheet_of(pad)).data)
