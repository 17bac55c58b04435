from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.accounts.actors import require_user
from foundation.api import PlainSerializer
from tournaments.events import organisations, roster
from tournaments.events.access import require_role
from tournaments.events.api.base import ServiceViewSet
from tournaments.events.limits import MAX_ENTRIES
from tournaments.events.models import Organisation, Player, Role


class OrganisationSerializer(serializers.ModelSerializer[Organisation]):
    class Meta:
        model = Organisation
        read_only_fields = ["code", "is_sample"]
        fields = [*read_only_fields, "name"]


class RoleSerializer(PlainSerializer):
    username = serializers.CharField(max_length=150)
    role = serializers.ChoiceField(
        Role.choices, allow_blank=True, help_text="Blank takes them off the staff."
    )


class RosterPlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ["id", "name", "club", "is_regular"]


class RegularsSerializer(PlainSerializer):
    names = serializers.ListField(child=serializers.CharField(), allow_empty=False, max_length=MAX_ENTRIES)


class Organisations(mixins.ListModelMixin, mixins.RetrieveModelMixin, ServiceViewSet[Organisation]):
    """A shop or club. The list holds those whose staff you are on."""

    queryset = Organisation.objects.none()
    serializer_class = OrganisationSerializer
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Organisation]:
        if self.action == "list":
            return require_user(self.request.user).organisations.order_by("pk")
        return Organisation.objects.all()

    @extend_schema(responses={201: OrganisationSerializer})
    def create(self, request: Request) -> Response:
        """Found one, unless you already organise for one of that name."""
        founded = self.call(organisations.own_organisation, OrganisationSerializer)
        return self.show(OrganisationSerializer, founded, status=201)

    def update(self, request: Request, code: str) -> Response:
        """Rename it."""
        self.call(organisations.rename, OrganisationSerializer, organisation=self.get_object())
        return self.show_again()

    @extend_schema(responses=RoleSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def staff(self, request: Request, code: str) -> Response:
        """For the staff."""
        memberships = self._as_staff().memberships.select_related("user")
        return Response([{"username": each.user.username, "role": each.role} for each in memberships])

    @extend_schema(request=RoleSerializer, responses={204: None})
    @staff.mapping.put
    def set_role(self, request: Request, code: str) -> Response:
        """Give a user a role, or take it away."""
        self.call(organisations.set_role, RoleSerializer, organisation=self.get_object())
        return Response(status=204)

    @extend_schema(responses=RosterPlayerSerializer(many=True))
    @action(detail=True, url_path="roster", url_name="roster")
    def players(self, request: Request, code: str) -> Response:
        """For the staff: every player whom the organisation knows."""
        return self.show_page(RosterPlayerSerializer, self._as_staff().players.all())

    @extend_schema(request=RegularsSerializer, responses={204: None})
    @players.mapping.post
    def add_regulars(self, request: Request, code: str) -> Response:
        """Mark players as regulars. New names join the roster."""
        self.call(roster.add_regulars, RegularsSerializer, organisation=self.get_object())
        return Response(status=204)

    @extend_schema(request=RosterPlayerSerializer, responses=RosterPlayerSerializer)
    @action(detail=True, methods=["put"], url_path="roster/(?P<player>[0-9]+)")
    def edit_player(self, request: Request, code: str, player: str) -> Response:
        """A new name shows in every event that the player has entered."""
        found = get_object_or_404(self.get_object().players.all(), pk=player)
        self.call(roster.edit_player, RosterPlayerSerializer, player=found)
        return self.show(RosterPlayerSerializer, found)

    def _as_staff(self) -> Organisation:
        organisation = self.get_object()
        require_role(self.request.user, organisation, Role.JUDGE)
        return organisation
