from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.api import PlainSerializer
from tournaments.events import judging, results
from tournaments.events.api.base import (
    ConfirmSerializer,
    EntryNameSerializer,
    ServiceViewSet,
    reader_is_staff,
    with_number_keys,
)
from tournaments.events.limits import MAX_NOTE_LENGTH
from tournaments.events.models import Board, Call, Match, Report


class BoardSerializer(serializers.ModelSerializer[Board]):
    class Meta:
        model = Board
        fields = ["number", "a", "b", *Board.FIELDS]
        extra_kwargs = {side: {"help_text": "A seat."} for side in "ab"}


class MatchSerializer(serializers.ModelSerializer[Match]):
    round = serializers.IntegerField(source="round.number")
    a = EntryNameSerializer()
    b = EntryNameSerializer(allow_null=True)
    reason = serializers.CharField(help_text="Why they were paired.")
    ends = serializers.DateTimeField(allow_null=True)
    boards = BoardSerializer(many=True, help_text="Who faces whom, in a match of teams.")

    class Meta:
        model = Match
        fields = [
            *("id", "round", "table", "a", "b", "reason", "is_rematch"),
            *("extra_minutes", "ends", *Match.FIELDS, "boards"),
        ]


class ReportSerializer(serializers.ModelSerializer[Report]):
    class Meta:
        model = Report
        fields = ["entry", "board", *Report.FIELDS[1:]]


class CallSerializer(serializers.ModelSerializer[Call]):
    table = serializers.IntegerField(source="match.table")

    class Meta:
        model = Call
        fields = ["match", "table", "kind", "note", "at"]


class PrivateMatchSerializer(PlainSerializer):
    reports = ReportSerializer(many=True, help_text="Those that are not settled yet.")
    calls = CallSerializer(many=True)


class MatchDetailSerializer(MatchSerializer):
    event = serializers.CharField(source="event.code")
    private = serializers.SerializerMethodField()

    class Meta(MatchSerializer.Meta):
        fields = [*MatchSerializer.Meta.fields, "event", "private"]

    @extend_schema_field(PrivateMatchSerializer(allow_null=True))
    def get_private(self, match: Match) -> dict[str, Any] | None:
        may_see = reader_is_staff(self.context, match.event) or match.side_of(self.context["request"].user)
        return PrivateMatchSerializer(match).data if may_see else None


class ClearSerializer(ConfirmSerializer):
    board = serializers.IntegerField(
        default=0, min_value=0, max_value=3, help_text="A seat's number, for its own game."
    )


class ResultSerializer(ClearSerializer):
    correct = serializers.BooleanField(default=False, help_text="For staff: replace a stored result.")
    wins = serializers.DictField(child=serializers.IntegerField(), help_text="Games won, by entry id.")
    draws = serializers.IntegerField(default=0)
    double_loss = serializers.BooleanField(default=False)

    def validate_wins(self, wins: dict[str, int]) -> dict[int, int]:
        return with_number_keys(wins, "entry ids")


class ReportedSerializer(PlainSerializer):
    outcome = serializers.ChoiceField([each.value for each in results.Outcome])
    match = MatchDetailSerializer()


class NoteSerializer(PlainSerializer):
    note = serializers.CharField(max_length=MAX_NOTE_LENGTH, allow_blank=True, default="")


class ExtensionSerializer(PlainSerializer):
    minutes = serializers.IntegerField(help_text="All of the table's extra time.")


class Matches(mixins.RetrieveModelMixin, ServiceViewSet[Match]):
    """A table of a round."""

    queryset = Match.objects.none()
    serializer_class = MatchDetailSerializer

    def get_queryset(self) -> QuerySet[Match]:
        return Match.objects.visible_to(self.request.user)

    @extend_schema(request=ResultSerializer, responses=ReportedSerializer)
    @action(detail=True, methods=["put"])
    def result(self, request: Request, pk: str) -> Response:
        """Report or confirm the result. Staff replace a stored one only with `correct`."""
        outcome = self.call(results.report_result, ResultSerializer, match=self.get_object())
        return self.show(ReportedSerializer, {"outcome": outcome, "match": self.get_object()})

    @extend_schema(request=ClearSerializer)
    @action(detail=True, methods=["post"])
    def clear(self, request: Request, pk: str) -> Response:
        """Take the result away."""
        self.call(results.clear_result, ClearSerializer, match=self.get_object())
        return self.show_again()

    @extend_schema(request=NoteSerializer)
    @action(detail=True, methods=["post"], url_path="call", url_name="call")
    def call_judge(self, request: Request, pk: str) -> Response:
        """Call a judge to the table."""
        self.call(judging.call_judge, NoteSerializer, match=self.get_object())
        return self.show_again()

    @extend_schema(responses={204: None})
    @call_judge.mapping.delete
    def answer(self, request: Request, pk: str) -> Response:
        """Answer the table's calls. Reports that disagree are set aside."""
        self.call(judging.answer_calls, match=self.get_object())
        return Response(status=204)

    @extend_schema(request=ExtensionSerializer)
    @action(detail=True, methods=["put"])
    def extension(self, request: Request, pk: str) -> Response:
        """Give the table extra time."""
        self.call(judging.extend_time, ExtensionSerializer, match=self.get_object())
        return self.show_again()
