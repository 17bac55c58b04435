from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.events.api.base import ConfirmSerializer, ServiceViewSet, id_field
from tournaments.events.limits import MAX_NOTE_LENGTH
from tournaments.events.models import Match, Penalty
from tournaments.events.penalties import withdraw_penalty


class PenaltySerializer(serializers.ModelSerializer[Penalty]):
    player = serializers.CharField(source="seat")
    event = serializers.CharField(source="seat.event.code")
    judge = serializers.CharField(allow_null=True)
    is_waiting = serializers.BooleanField(help_text="A loss that falls on the player's next match.")

    class Meta:
        model = Penalty
        fields = [
            "id",
            "event",
            "seat",
            "player",
            "kind",
            "reason",
            "match",
            "is_waiting",
            "is_withdrawn",
            "judge",
            "at",
        ]


class NewPenaltySerializer(ConfirmSerializer):
    kind = serializers.ChoiceField(Penalty.Kind.choices)
    reason = serializers.CharField(max_length=MAX_NOTE_LENGTH)
    match = id_field(required=False, help_text="Without one: the match in progress, or else the next.")

    def validate_match(self, pk: int) -> Match:
        if match := Match.objects.visible_to(self.context["request"].user).filter(pk=pk).first():
            return match
        raise serializers.ValidationError("There is no such match.")


class Penalties(mixins.RetrieveModelMixin, ServiceViewSet[Penalty]):
    """For the organisation's staff and the player."""

    queryset = Penalty.objects.none()
    serializer_class = PenaltySerializer

    def get_queryset(self) -> QuerySet[Penalty]:
        return Penalty.objects.visible_to(self.request.user)

    @extend_schema(request=ConfirmSerializer)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        """It stays in the history, marked. A match that it decided needs its result again."""
        self.call(withdraw_penalty, ConfirmSerializer, penalty=self.get_object())
        return self.show_again()
