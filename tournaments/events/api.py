from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, mixins, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from decks.builder.serializers import ContentsSerializer, contents_data
from foundation.api import valid_input
from tournaments.events import entries, rounds, services
from tournaments.events import serializers as s
from tournaments.events.models import Entry, Event, Match
from tournaments.events.standings import standings_of


class Events(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Event]):
    """Swiss events. One can be deleted until its first round."""

    queryset = Event.objects.none()
    serializer_class = s.EventSerializer
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Event]:
        return Event.objects.visible_to(self.request.user)

    @extend_schema(responses={201: s.EventSerializer})
    def create(self, request: Request) -> Response:
        event = services.create_event(by=request.user, **valid_input(s.EventSerializer, request))
        return Response(s.EventSerializer(event).data, status=201)

    def perform_destroy(self, instance: Event) -> None:
        services.delete_event(event=instance, by=self.request.user)

    @extend_schema(responses=s.StandingSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def standings(self, request: Request, code: str) -> Response:
        """Every player, best first."""
        return Response(s.StandingSerializer(standings_of(self.get_object()), many=True).data)

    @extend_schema(responses=s.RoundSerializer(many=True))
    @action(detail=True, url_path="rounds", url_name="rounds", pagination_class=None)
    def list_rounds(self, request: Request, code: str) -> Response:
        """Every round, with its matches."""
        played = self.get_object().rounds.prefetch_related("matches__a", "matches__b")
        return Response(s.RoundSerializer(played, many=True).data)

    @extend_schema(request=s.PairSerializer, responses={201: s.RoundSerializer})
    @list_rounds.mapping.post
    def pair(self, request: Request, code: str) -> Response:
        """Pair the next round."""
        round_ = rounds.pair_next_round(
            event=self.get_object(), by=request.user, **valid_input(s.PairSerializer, request)
        )
        return Response(s.RoundSerializer(round_).data, status=201)

    @extend_schema(request=s.SignUpSerializer, responses={201: s.EntrySerializer})
    @action(detail=True, methods=["post"], url_path="sign-up")
    def sign_up(self, request: Request, code: str) -> Response:
        """Enter the event yourself."""
        entry = entries.sign_up(
            event=self.get_object(), by=request.user, **valid_input(s.SignUpSerializer, request)
        )
        return Response(s.EntrySerializer(entry).data, status=201)

    @extend_schema(request=s.NamesSerializer, responses={201: s.EntrySerializer(many=True)})
    @action(detail=True, methods=["post"], pagination_class=None)
    def players(self, request: Request, code: str) -> Response:
        """Add players by name."""
        added = entries.add_players(
            event=self.get_object(), by=request.user, **valid_input(s.NamesSerializer, request)
        )
        return Response(s.EntrySerializer(added, many=True).data, status=201)

    @extend_schema(request=s.PublishSerializer)
    @action(detail=True, methods=["put"])
    def lists(self, request: Request, code: str) -> Response:
        """Publish or hide the registered deck lists."""
        event = self.get_object()
        services.publish_lists(event=event, by=request.user, **valid_input(s.PublishSerializer, request))
        return Response(s.EventSerializer(event).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, code: str) -> Response:
        """End the event. Its results can still be corrected."""
        event = self.get_object()
        services.finish_event(event=event, by=request.user)
        return Response(s.EventSerializer(event).data)


class Entries(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Entry]):
    """A player in an event."""

    queryset = Entry.objects.none()
    serializer_class = s.EntrySerializer

    def get_queryset(self) -> QuerySet[Entry]:
        return Entry.objects.filter(event__in=Event.objects.visible_to(self.request.user))

    @extend_schema(responses=ContentsSerializer)
    @action(detail=True)
    def deck(self, request: Request, pk: str) -> Response:
        """The registered list: for its player and the staff, and for all once it is published."""
        entry = self.get_object()
        if not entry.shows_its_list_to(request.user):
            self.permission_denied(request, "The event's deck lists are not published.")
        if entry.revision is None:
            raise exceptions.NotFound("This player has registered no deck.")
        return Response(contents_data(entry.revision.contents(entry.event.format), entry.event.date))

    @extend_schema(request=s.RegistrationSerializer)
    @deck.mapping.put
    def register(self, request: Request, pk: str) -> Response:
        """Register a deck as it is now."""
        entry = self.get_object()
        entries.register_deck(entry=entry, by=request.user, **valid_input(s.RegistrationSerializer, request))
        return Response(s.EntrySerializer(entry).data)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def drop(self, request: Request, pk: str) -> Response:
        """Leave the event. Results stay."""
        entries.drop(entry=self.get_object(), by=request.user)
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def reinstate(self, request: Request, pk: str) -> Response:
        """Undo a drop."""
        entries.reinstate(entry=self.get_object(), by=request.user)
        return Response(status=204)


class Matches(mixins.RetrieveModelMixin, viewsets.GenericViewSet[Match]):
    """A table of a round."""

    queryset = Match.objects.none()
    serializer_class = s.MatchSerializer

    def get_queryset(self) -> QuerySet[Match]:
        return Match.objects.visible_to(self.request.user)

    @extend_schema(request=s.ResultSerializer)
    @action(detail=True, methods=["put"])
    def result(self, request: Request, pk: str) -> Response:
        """Report the result. One that differs from a stored result gets 409, unless staff say `correct`."""
        match = self.get_object()
        rounds.report_result(match=match, by=request.user, **valid_input(s.ResultSerializer, request))
        return Response(s.MatchSerializer(match).data)
