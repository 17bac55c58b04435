from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.events import attendance, teams
from tournaments.events.api import entry_serializers as s
from tournaments.events.api.base import ServiceViewSet
from tournaments.events.models import Entry
from tournaments.events.standings import workings_of


class Entries(mixins.RetrieveModelMixin, ServiceViewSet[Entry]):
    """A player or a team in an event."""

    queryset = Entry.objects.select_related("event__organisation").with_seats()
    serializer_class = s.EntrySerializer

    @extend_schema(request=s.EntryDetailsSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Check it in, tick it as paid, or give it byes, a table, a club or a seeding."""
        self.call(attendance.change_entry, entry=self.get_object(), **self.changes(s.EntryDetailsSerializer))
        return self.show_again()

    @extend_schema(responses=s.WorkingSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def tiebreaks(self, request: Request, pk: str) -> Response:
        """How each of its tiebreak figures comes about."""
        return self.show(s.WorkingSerializer, workings_of(self.get_object()), many=True)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def drop(self, request: Request, pk: str) -> Response:
        """Leave the event. Before round one the entry goes; after it, results stay."""
        self.call(attendance.drop, entry=self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def admit(self, request: Request, pk: str) -> Response:
        """Bring in an entry that waits, did not show or has dropped."""
        self.call(attendance.admit, entry=self.get_object())
        return self.show_again()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="no-show")
    def no_show(self, request: Request, pk: str) -> Response:
        """Free its place."""
        self.call(attendance.mark_no_show, entry=self.get_object())
        return self.show_again()

    @extend_schema(request=s.InviteSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def invite(self, request: Request, pk: str) -> Response:
        """Invite a user to the team."""
        self.call(teams.invite, s.InviteSerializer, entry=self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="renew-invitation")
    def renew_invitation(self, request: Request, pk: str) -> Response:
        """Replace the team's `invitation`, and withdraw those made by name."""
        self.call(teams.renew_invitation, entry=self.get_object())
        return self.show_again()

    @extend_schema(request=s.JoinSerializer, responses={201: s.SeatSerializer})
    @action(detail=True, methods=["post"])
    def join(self, request: Request, pk: str) -> Response:
        """Accept an invitation."""
        return self.show(
            s.SeatSerializer, self.call(teams.join, s.JoinSerializer, entry=self.get_object()), status=201
        )

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, pk: str) -> Response:
        """Turn an invitation down."""
        self.call(teams.decline, entry=self.get_object())
        return Response(status=204)

    @extend_schema(request=s.MemberSerializer, responses={201: s.SeatSerializer})
    @action(detail=True, methods=["post"])
    def members(self, request: Request, pk: str) -> Response:
        """Add a player to the team, by name."""
        seat = self.call(teams.add_member, s.MemberSerializer, entry=self.get_object())
        return self.show(s.SeatSerializer, seat, status=201)

    @extend_schema(request=s.LineupSerializer)
    @action(detail=True, methods=["put"])
    def lineup(self, request: Request, pk: str) -> Response:
        """Say who sits where from the next pairing on. The others are substitutes."""
        self.call(teams.set_lineup, s.LineupSerializer, entry=self.get_object())
        return self.show_again()
