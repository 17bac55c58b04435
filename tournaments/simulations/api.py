from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from foundation.jobs.api import JobSerializer
from tournaments.events.models import Match
from tournaments.play.api import GameSerializer
from tournaments.simulations.models import Simulation
from tournaments.simulations.services import simulate_match


class SimulationSerializer(serializers.ModelSerializer[Simulation]):
    seed_hash = serializers.CharField(help_text="The SHA-256 of the seed, fixed before any card is drawn.")
    job = JobSerializer()
    games = GameSerializer(source="match.games", many=True)

    class Meta:
        model = Simulation
        fields = ["match", "seed_hash", "job", "games"]


class MatchSimulation(APIView):
    @extend_schema(responses=SimulationSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """How far the engine is with a match, and its games."""
        match = get_object_or_404(Match.objects.visible_to(request.user), pk=pk)
        return Response(SimulationSerializer(get_object_or_404(Simulation, match=match)).data)

    @extend_schema(request=None, responses={202: SimulationSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Have a worker play the match with both registered decks."""
        match = get_object_or_404(Match.objects.visible_to(request.user), pk=pk)
        return Response(SimulationSerializer(simulate_match(match=match, by=request.user)).data, status=202)
