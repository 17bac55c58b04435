from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from foundation.api import PlainSerializer, valid_input
from foundation.jobs.api import JobSerializer
from tournaments.events.api.base import ConfirmSerializer
from tournaments.events.limits import MAX_ROUNDS
from tournaments.events.models import Event, Match
from tournaments.play.api import GameSerializer
from tournaments.simulations import services
from tournaments.simulations.models import Order
from tournaments.simulations.showing import EventReport, event_report, match_report, orders_of


class SimulationSerializer(PlainSerializer):
    match = serializers.IntegerField(source="match.pk")
    state = serializers.CharField(
        source="simulation.state",
        allow_null=True,
        help_text="waiting, played, restored, left or failed. Null until somebody asks.",
    )
    note = serializers.CharField(help_text="Why the bots did not play it.")
    seed_hash = serializers.CharField(help_text="The SHA-256 of the seed, there from the pairing on.")
    seed = serializers.CharField(allow_null=True, help_text="Afterwards, for those who may see both lists.")
    job = JobSerializer(allow_null=True)
    games = GameSerializer(many=True)
    caveats = serializers.ListField(child=serializers.CharField())


class SimulationOrderSerializer(serializers.ModelSerializer[Order]):
    job = JobSerializer()
    played = serializers.IntegerField(help_text="How many matches it has decided.")

    class Meta:
        model = Order
        fields = ["id", "scope", "job", "played"]


class EventSimulationsSerializer(PlainSerializer):
    orders = SimulationOrderSerializer(many=True, help_text="The latest, newest first.")
    left = serializers.SerializerMethodField(help_text="Why the bots did not play a match, by its id.")
    set_aside = serializers.ListField(
        child=serializers.CharField(), help_text="Simulated results that were cleared, replaced or undone."
    )

    def get_left(self, report: EventReport) -> dict[str, str]:
        return {str(match.pk): note for match, note in report.left}


class SimulateRoundSerializer(PlainSerializer):
    number = serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS)


class MatchSimulation(APIView):
    @extend_schema(responses=SimulationSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The hash of a match's seed, how far the bots are with it, and their games."""
        matches = Match.objects.visible_to(request.user).published().exclude(b=None)
        match = get_object_or_404(matches, pk=pk)
        return Response(SimulationSerializer(match_report(match, request.user)).data)

    @extend_schema(request=ConfirmSerializer, responses={202: SimulationSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Have bots play the match with the registered decks."""
        match = get_object_or_404(Match.objects.visible_to(request.user), pk=pk)
        services.simulate_match(match=match, **valid_input(ConfirmSerializer, request), by=request.user)
        return Response(SimulationSerializer(match_report(match, request.user)).data, status=202)


def _event(request: Request, code: str) -> Event:
    return get_object_or_404(Event.objects.visible_to(request.user), code=code)


def _answer(order: Order, status: int = 202) -> Response:
    return Response(SimulationOrderSerializer(orders_of(order.event).get(pk=order.pk)).data, status=status)


class EventSimulations(APIView):
    @extend_schema(responses=EventSimulationsSerializer)
    def get(self, request: Request, code: str) -> Response:
        """What the bots were asked to play in an event, and what came of it."""
        return Response(EventSimulationsSerializer(event_report(_event(request, code), request.user)).data)


class SimulateOverdue(APIView):
    @extend_schema(request=None, responses={202: SimulationOrderSerializer})
    def post(self, request: Request, code: str) -> Response:
        """Have bots play every match whose deadline has passed or whose clock has run out."""
        return _answer(services.simulate_overdue(event=_event(request, code), by=request.user))


class SimulateRound(APIView):
    @extend_schema(request=SimulateRoundSerializer, responses={202: SimulationOrderSerializer})
    def post(self, request: Request, code: str) -> Response:
        """Have bots play the matches of a round that have no result."""
        event, given = _event(request, code), valid_input(SimulateRoundSerializer, request)
        return _answer(services.simulate_round(event=event, **given, by=request.user))


class SimulateEvent(APIView):
    @extend_schema(request=ConfirmSerializer, responses={202: SimulationOrderSerializer})
    def post(self, request: Request, code: str) -> Response:
        """Pair and play every round that is left, the cut too, and finish the event."""
        event, given = _event(request, code), valid_input(ConfirmSerializer, request)
        return _answer(services.simulate_event(event=event, **given, by=request.user))


class StopOrder(APIView):
    @extend_schema(request=None, responses=SimulationOrderSerializer)
    def post(self, request: Request, code: str, pk: int) -> Response:
        """Stop the bots. The results so far stand."""
        order = get_object_or_404(_event(request, code).simulation_orders.all(), pk=pk)
        services.stop_order(order=order, by=request.user)
        return _answer(order, 200)


urlpatterns = [
    path("matches/<int:pk>/simulation/", MatchSimulation.as_view(), name="match-simulation"),
    path("events/<slug:code>/simulations/", EventSimulations.as_view(), name="event-simulations"),
    path("events/<slug:code>/simulations/overdue/", SimulateOverdue.as_view(), name="simulate-overdue"),
    path("events/<slug:code>/simulations/round/", SimulateRound.as_view(), name="simulate-round"),
    path("events/<slug:code>/simulations/event/", SimulateEvent.as_view(), name="simulate-event"),
    path("events/<slug:code>/simulations/<int:pk>/stop/", StopOrder.as_view(), name="simulation-stop"),
]
