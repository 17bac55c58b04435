from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions, mixins, parsers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.api import valid_input
from foundation.audit.services import log_of
from foundation.files.text import read_upload
from foundation.openapi import a_file
from foundation.ui.pages import attachment
from tournaments.events import (
    attendance,
    entrants,
    entries,
    exports,
    importing,
    results,
    results_file,
    services,
)
from tournaments.events.access import require_judge, require_organiser
from tournaments.events.api import event_serializers as s
from tournaments.events.api.base import OverrideSerializer, ServiceViewSet
from tournaments.events.api.entry_serializers import (
    EntrantsSerializer,
    EntrySerializer,
    SeatSerializer,
    SignUpSerializer,
)
from tournaments.events.api.matches import CallSerializer
from tournaments.events.api.penalties import PenaltySerializer
from tournaments.events.models import Call, Event, Penalty
from tournaments.events.standings import placings_of, standings_of


class Events(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, ServiceViewSet[Event]
):
    """An event can be deleted unless a round of it was paired here."""

    queryset = Event.objects.none()
    serializer_class = s.EventSerializer
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Event]:
        return Event.objects.visible_to(self.request.user)

    @extend_schema(request=s.NewEventSerializer, responses={201: s.EventSerializer})
    @transaction.atomic
    def create(self, request: Request) -> Response:
        """Create an event, with its players if you have them."""
        given = valid_input(s.NewEventSerializer, request)
        names = given.pop("names")
        event = self.call(services.create_event, **given)
        if names:
            self.call(
                entries.add_entrants, event=event, entrants=entrants.named(names, teams=event.is_for_teams)
            )
        return self.show(s.EventSerializer, event, status=201)

    @extend_schema(request=s.EventSettingsSerializer)
    def partial_update(self, request: Request, code: str) -> Response:
        """Change settings."""
        self.call(services.change_event, event=self.get_object(), **self.changes(s.EventSettingsSerializer))
        return self.show_again()

    def perform_destroy(self, instance: Event) -> None:
        self.call(services.delete_event, event=instance)

    @extend_schema(request=s.EventImportSerializer, responses={201: s.EventSerializer})
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[parsers.MultiPartParser])
    def upload(self, request: Request) -> Response:
        """Import an event that was run elsewhere."""
        given = valid_input(s.EventImportSerializer, request)
        source = read_upload(given.pop("file"), max_bytes=results_file.MAX_BYTES)
        return self.show(
            s.EventSerializer, self.call(importing.import_event, source=source, **given), status=201
        )

    @extend_schema(
        parameters=[OpenApiParameter("name", str, "path", enum=list(exports.FILES))],
        responses=a_file("csv", "json"),
    )
    @action(detail=True, url_path=r"export/(?P<name>[\w.]+)")
    def export(self, request: Request, code: str, name: str) -> HttpResponse:
        """The event as a file. `results.csv` and `event.json` import again."""
        if name not in exports.FILES:
            raise exceptions.NotFound(f"The files are {', '.join(exports.FILES)}.")
        return attachment(exports.FILES[name](self.get_object()), name=name)

    @extend_schema(responses=s.StandingSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def standings(self, request: Request, code: str) -> Response:
        """Everybody, best first, by the rounds before the cut."""
        return self.show(s.StandingSerializer, standings_of(self.get_object()), many=True)

    @extend_schema(responses=s.StandingSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def placings(self, request: Request, code: str) -> Response:
        """The standings, with the cut on top in the order that it has decided."""
        return self.show(s.StandingSerializer, placings_of(self.get_object()), many=True)

    @extend_schema(responses=EntrySerializer(many=True))
    @action(detail=True, url_path="entries", url_name="entries")
    def list_entries(self, request: Request, code: str) -> Response:
        """In the order in which they came."""
        return self.show_page(EntrySerializer, self.get_object().entries.with_seats())

    @extend_schema(request=EntrantsSerializer, responses={201: EntrySerializer(many=True)})
    @action(detail=True, methods=["post"], pagination_class=None)
    def players(self, request: Request, code: str) -> Response:
        """Add players or teams, by name or from a file. Once the event runs, they are late entries."""
        event = self.get_object()
        require_organiser(request.user, event)
        given, teams = valid_input(EntrantsSerializer, request), event.is_for_teams
        listed = entrants.named(given["names"], teams=teams)
        if "file" in given:
            listed += entrants.read_entrants(
                read_upload(given["file"], max_bytes=entrants.MAX_BYTES), teams=teams
            )
        added = self.call(entries.add_entrants, event=event, entrants=listed, checked_in=given["checked_in"])
        shown = event.entries.filter(pk__range=(added[0].pk, added[-1].pk)).with_seats()
        return self.show(EntrySerializer, shown, many=True, status=201)

    @extend_schema(request=SignUpSerializer, responses={201: SeatSerializer})
    @action(detail=True, methods=["post"], url_path="sign-up")
    def sign_up(self, request: Request, code: str) -> Response:
        """Enter the event yourself."""
        seat = self.call(entries.sign_up, SignUpSerializer, event=self.get_object())
        return self.show(SeatSerializer, seat, status=201)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"], url_path="check-in")
    def check_in(self, request: Request, code: str) -> Response:
        """Check everybody in."""
        self.call(attendance.check_in_everybody, event=self.get_object())
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"], url_path="accept-reports")
    def accept_reports(self, request: Request, code: str) -> Response:
        """Take the word of each report that only lacks the opponent's confirmation."""
        self.call(results.accept_reports, event=self.get_object())
        return Response(status=204)

    @extend_schema(request=s.PublishSerializer)
    @action(detail=True, methods=["put"])
    def lists(self, request: Request, code: str) -> Response:
        """Publish or hide the registered deck lists."""
        self.call(services.publish_lists, s.PublishSerializer, event=self.get_object())
        return self.show_again()

    @extend_schema(request=OverrideSerializer)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, code: str) -> Response:
        """End the event. Its results can still be corrected."""
        self.call(services.finish_event, OverrideSerializer, event=self.get_object())
        return self.show_again()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, code: str) -> Response:
        """Go on with a finished event."""
        self.call(services.reopen_event, event=self.get_object())
        return self.show_again()

    @extend_schema(request=None, responses={201: s.EventSerializer})
    @action(detail=True, methods=["post"])
    def repeat(self, request: Request, code: str) -> Response:
        """Open next week's."""
        return self.show(
            s.EventSerializer, self.call(services.repeat_event, event=self.get_object()), status=201
        )

    @extend_schema(responses=s.EventLogSerializer(many=True))
    @action(detail=True)
    def log(self, request: Request, code: str) -> Response:
        """For the staff: every change, newest first."""
        return self.show_page(s.EventLogSerializer, log_of(self._as_staff()))

    @extend_schema(responses=CallSerializer(many=True))
    @action(detail=True)
    def calls(self, request: Request, code: str) -> Response:
        """For the staff: the tables that wait for a judge, longest first."""
        waiting = Call.objects.filter(match__round__event=self._as_staff()).select_related("match")
        return self.show_page(CallSerializer, waiting)

    @extend_schema(responses=PenaltySerializer(many=True))
    @action(detail=True)
    def penalties(self, request: Request, code: str) -> Response:
        """All of them for the staff, and your own for you."""
        return self.show_page(
            PenaltySerializer,
            Penalty.objects.visible_to(request.user).filter(seat__entry__event=self.get_object()),
        )

    def _as_staff(self) -> Event:
        event = self.get_object()
        require_judge(self.request.user, event)
        return event
