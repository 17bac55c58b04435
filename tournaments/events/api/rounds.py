from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.api import PlainSerializer, valid_input
from foundation.errors import Refused
from tournaments.events import editing, rounds
from tournaments.events.api.base import ConfirmSerializer, OverrideSerializer, ServiceViewSet, id_field
from tournaments.events.api.matches import MatchSerializer
from tournaments.events.models import Entry, Event, Match, Round


class RoundSerializer(serializers.ModelSerializer[Round]):
    title = serializers.CharField(source="*")
    ends = serializers.DateTimeField(allow_null=True, help_text="Once its clock runs.")
    warnings = serializers.SerializerMethodField()
    matches = MatchSerializer(many=True)

    class Meta:
        model = Round
        fields = ["number", "title", "is_cut", "is_preview", "ends", "due", "warnings", "matches"]

    def get_warnings(self, round_: Round) -> list[str]:
        return rounds.warnings_of(round_)


class UndoSerializer(ConfirmSerializer, OverrideSerializer):
    pass


class PairSerializer(ConfirmSerializer, OverrideSerializer):
    expected = serializers.IntegerField(
        required=False, help_text="The round that you mean; another gets 409."
    )
    preview = serializers.BooleanField(default=False)
    begin_cut = serializers.BooleanField(default=False)


class ByHandSerializer(PlainSerializer):
    a = id_field(help_text="An entry.")
    b = id_field(allow_null=True, help_text="Its opponent, or null for a bye.")


class ClockSerializer(PlainSerializer):
    running = serializers.BooleanField()


@extend_schema(parameters=[OpenApiParameter("code", str, "path")])
class Rounds(mixins.ListModelMixin, mixins.RetrieveModelMixin, ServiceViewSet[Round]):
    """An event's rounds, with their matches. Only the staff see a preview, and only the latest can change."""

    queryset = Round.objects.none()
    serializer_class = RoundSerializer
    pagination_class = None
    lookup_field = "number"

    def get_queryset(self) -> QuerySet[Round]:
        event = self._event()
        shown = (
            event.rounds.all()
            if event.is_judged_by(self.request.user)
            else event.rounds.filter(is_preview=False)
        )
        return shown.prefetch_related(
            Prefetch("matches", Match.objects.select_related("a", "b")), "matches__boards"
        )

    @extend_schema(request=PairSerializer, responses={201: RoundSerializer})
    def create(self, request: Request, code: str) -> Response:
        """Pair the next round."""
        round_ = self.call(rounds.pair_next_round, PairSerializer, event=self._event())
        return self.show(RoundSerializer, self.get_queryset().get(pk=round_.pk), status=201)

    @extend_schema(request=OverrideSerializer)
    @action(detail=True, methods=["post"])
    def publish(self, request: Request, code: str, number: str) -> Response:
        """Show a preview to the players."""
        self.call(rounds.publish_round, OverrideSerializer, event=self._event(), expected=self._number())
        return self.show_again()

    @extend_schema(request=UndoSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, code: str, number: str) -> Response:
        """Remove the round. If it has results, that needs `confirmed`."""
        self.call(rounds.undo_round, UndoSerializer, event=self._event(), expected=self._number())
        return Response(status=204)

    @extend_schema(request=ByHandSerializer)
    @action(detail=True, methods=["post"], url_path="by-hand")
    def by_hand(self, request: Request, code: str, number: str) -> Response:
        """Make two entries meet. Those whom they leave are paired with each other."""
        event = self._event()
        sides = {
            side: pk and _entry(event, pk) for side, pk in valid_input(ByHandSerializer, request).items()
        }
        self.call(editing.pair_by_hand, event=event, expected=self._number(), **sides)
        return self.show_again()

    @extend_schema(request=ClockSerializer)
    @action(detail=True, methods=["put"])
    def clock(self, request: Request, code: str, number: str) -> Response:
        """Start the clock, or set it back."""
        self.call(rounds.set_clock, ClockSerializer, event=self._event(), expected=self._number())
        return self.show_again()

    def _event(self) -> Event:
        return get_object_or_404(Event.objects.visible_to(self.request.user), code=self.kwargs["code"])

    def _number(self) -> int:
        return get_object_or_404(
            self.get_queryset().prefetch_related(None), number=self.kwargs["number"]
        ).number


def _entry(event: Event, pk: int) -> Entry:
    if entry := event.entries.filter(pk=pk).first():
        return entry
    raise Refused(f"The event has no entry {pk}.")
