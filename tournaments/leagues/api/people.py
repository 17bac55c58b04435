from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, permissions, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from foundation.accounts.actors import require_user
from foundation.api import PlainSerializer, valid_input
from tournaments.events import roster
from tournaments.events.access import require_role
from tournaments.events.models import Organisation, Player, Role, Team
from tournaments.events.names import MAX_NAME_LENGTH
from tournaments.events.organisations import run_by
from tournaments.leagues import claims, contenders, merging
from tournaments.leagues.api import outputs
from tournaments.leagues.duplicates import likely_duplicates
from tournaments.leagues.ladders import ladders_of
from tournaments.leagues.models import Claim
from tournaments.leagues.profiles import Profile, finishes


class MergeSerializer(PlainSerializer):
    into = serializers.CharField(help_text="The name of the one to keep.")


class RosterEntrySerializer(PlainSerializer):
    name = serializers.CharField()
    club = serializers.CharField(max_length=MAX_NAME_LENGTH, allow_blank=True, required=False)
    is_regular = serializers.BooleanField(required=False)


class ClaimNoteSerializer(PlainSerializer):
    note = serializers.CharField(allow_blank=True, required=False)


class _Profiles(viewsets.GenericViewSet[Any]):
    serializer_class = outputs.ProfileSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """Ratings and head-to-head records."""
        return Response(outputs.ProfileSerializer(Profile(self.get_object())).data)

    @extend_schema(responses=outputs.FinishSerializer(many=True))
    @action(detail=True)
    def results(self, request: Request, pk: str) -> Response:
        """At each event, the latest first."""
        page = self.paginate_queryset(Profile(self.get_object()).entries)
        return self.get_paginated_response(outputs.FinishSerializer(finishes(page or []), many=True).data)

    @extend_schema(request=MergeSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: str) -> Response:
        """Merge this duplicate into another of the roster."""
        duplicate = self.get_object()
        others = self.get_queryset().filter(organisation=duplicate.organisation)
        into = contenders.named(others, valid_input(MergeSerializer, request)["into"])
        merging.merge(duplicate=duplicate, into=into, by=request.user)
        return Response(outputs.ProfileSerializer(Profile(into)).data)


class Teams(_Profiles):
    queryset = Team.objects.all()


class Players(_Profiles):
    queryset = Player.objects.all()

    @extend_schema(request=RosterEntrySerializer)
    def update(self, request: Request, pk: str) -> Response:
        """Change a player's name, club or place among the regulars."""
        player = self.get_object()
        roster.edit_player(player=player, by=request.user, **valid_input(RosterEntrySerializer, request))
        return self.retrieve(request, pk)

    @extend_schema(request=ClaimNoteSerializer, responses={202: outputs.ClaimSerializer, 204: None})
    @action(detail=True, methods=["post"])
    def claim(self, request: Request, pk: str) -> Response:
        """Claim a guest's results: 204 if that is granted at once, 202 if it waits for an organiser."""
        player = self.get_object()
        waiting = claims.claim_player(
            player=player, by=request.user, **valid_input(ClaimNoteSerializer, request)
        )
        return (
            Response(outputs.ClaimSerializer(waiting).data, status=202) if waiting else Response(status=204)
        )


class Claims(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Claim]):
    """The claims that you have made, and those that wait for you. Deleting one withdraws or declines it."""

    queryset = Claim.objects.none()
    serializer_class = outputs.ClaimSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Claim]:
        user, every = require_user(self.request.user), Claim.objects.select_related("player", "user")
        return (
            every
            if user.is_superuser
            else every.filter(Q(user=user) | Q(player__organisation__in=run_by(user)))
        )

    def perform_destroy(self, instance: Claim) -> None:
        claims.dismiss_claim(claim=instance, by=self.request.user)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def approve(self, request: Request, pk: str) -> Response:
        """Give the guest's results to the account."""
        claims.approve_claim(claim=self.get_object(), by=request.user)
        return Response(status=204)


class Ratings(APIView):
    @extend_schema(responses=outputs.LadderSerializer(many=True))
    def get(self, request: Request, code: str) -> Response:
        """An organisation's ratings, for each game."""
        organisation = get_object_or_404(Organisation, code=code)
        ladders = [ladder for teams in (False, True) for ladder in ladders_of(organisation, teams=teams)]
        return Response(outputs.LadderSerializer(ladders, many=True).data)


class Duplicates(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("teams", description="With any value, teams in place of players.")],
        responses=outputs.LikenessSerializer(many=True),
    )
    def get(self, request: Request, code: str) -> Response:
        """Names on an organisation's roster that are likely to be one."""
        organisation = get_object_or_404(Organisation, code=code)
        require_role(request.user, organisation, Role.ORGANISER)
        likely = likely_duplicates(organisation, teams="teams" in request.query_params)
        return Response(outputs.LikenessSerializer(likely, many=True).data)
