from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.api import PlainSerializer, valid_input
from foundation.files.text import read_upload
from tournaments.events.api.base import OverrideSerializer
from tournaments.events.entrants import named
from tournaments.events.models import Event
from tournaments.events.results_file import MAX_BYTES
from tournaments.leagues import adjustments, deadlines, divisions, finals, fixtures, legs, seasons
from tournaments.leagues.api import inputs, outputs
from tournaments.leagues.models import Division, Season
from tournaments.leagues.schedule import fixtures_of
from tournaments.leagues.succession import follow_season
from tournaments.leagues.tables import tables_of

_DIVISION = r"divisions/(?P<division>[0-9]{1,18})"
_FIXTURES = outputs.FixtureSerializer(many=True)


class Seasons(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Season]):
    """Seasons of events, and fixture leagues. A change answers with the season unless it says otherwise."""

    queryset = Season.objects.none()
    serializer_class = outputs.SeasonSerializer
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Season]:
        visible = Season.objects.visible_to(self.request.user)
        return visible.prefetch_related("divisions", "legs__event") if self.action == "list" else visible

    def _season(self) -> Response:
        return Response(outputs.SeasonSerializer(self.get_object()).data)

    def _leg(self, event: Event) -> Response:
        return Response(outputs.LegSerializer(self.get_object().legs.get(event=event)).data, status=201)

    def _division(self, pk: str) -> Division:
        return get_object_or_404(self.get_object().divisions.all(), pk=pk)

    def _fixtures(self) -> Response:
        listed = fixtures_of(self.get_object(), self.request.user)
        return Response(outputs.FixtureSerializer(listed, many=True).data)

    def _on_its_clock(self, serializer: type[PlainSerializer]) -> dict[str, Any]:
        season = self.get_object()
        with timezone.override(season.zone):
            return valid_input(serializer, self.request) | {"season": season, "by": self.request.user}

    @extend_schema(request=inputs.NewSeasonSerializer, responses={201: outputs.SeasonSerializer})
    def create(self, request: Request) -> Response:
        season = seasons.create_season(by=request.user, **valid_input(inputs.NewSeasonSerializer, request))
        return Response(outputs.SeasonSerializer(season).data, status=201)

    @extend_schema(request=inputs.SeasonSettingsSerializer)
    def partial_update(self, request: Request, code: str) -> Response:
        season, given = self.get_object(), inputs.SeasonSettingsSerializer(data=request.data, partial=True)
        given.is_valid(raise_exception=True)
        seasons.change_season(season=season, by=request.user, **given.validated_data)
        return self._season()

    def perform_destroy(self, instance: Season) -> None:
        seasons.delete_season(season=instance, by=self.request.user)

    @extend_schema(request=OverrideSerializer)
    @action(detail=True, methods=["post"])
    def close(self, request: Request, code: str) -> Response:
        """End the season."""
        seasons.close_season(
            season=self.get_object(), **valid_input(OverrideSerializer, request), by=request.user
        )
        return self._season()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, code: str) -> Response:
        """Take a closed season up again."""
        seasons.reopen_season(season=self.get_object(), by=request.user)
        return self._season()

    @extend_schema(request=inputs.NextSeasonSerializer, responses={201: outputs.SeasonSerializer})
    @action(detail=True, methods=["post"], url_path="next")
    def follow(self, request: Request, code: str) -> Response:
        """Start the next season, with the same rules and divisions."""
        season, given = self.get_object(), valid_input(inputs.NextSeasonSerializer, request)
        following = follow_season(season=season, by=request.user, **given)
        return Response(outputs.SeasonSerializer(following).data, status=201)

    @extend_schema(responses=outputs.LeagueTableSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def tables(self, request: Request, code: str) -> Response:
        """One for each division."""
        return Response(outputs.LeagueTableSerializer(tables_of(self.get_object()), many=True).data)

    @extend_schema(
        operation_id="seasons_new_event",
        request=inputs.SeasonEventSerializer,
        responses={201: outputs.LegSerializer},
    )
    @action(detail=True, methods=["post"])
    def events(self, request: Request, code: str) -> Response:
        """Make the next event, set up like the last."""
        season, given = self.get_object(), valid_input(inputs.SeasonEventSerializer, request)
        return self._leg(legs.new_event(season=season, by=request.user, **given))

    @extend_schema(request=inputs.SeasonImportSerializer, responses={201: outputs.LegSerializer})
    @action(detail=True, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def import_results(self, request: Request, code: str) -> Response:
        """Import a results file as one of its events."""
        season, given = self.get_object(), valid_input(inputs.SeasonImportSerializer, request)
        source = read_upload(given.pop("file"), max_bytes=MAX_BYTES)
        return self._leg(legs.import_event(season=season, source=source, by=request.user, **given))

    @extend_schema(request=inputs.WeightSerializer, parameters=[OpenApiParameter("event", str, "path")])
    @action(detail=True, methods=["put"], url_path=r"events/(?P<event>\w+)")
    def leg(self, request: Request, code: str, event: str) -> Response:
        """Count an event for the season, `weight` times."""
        season, counted = (
            self.get_object(),
            get_object_or_404(Event.objects.visible_to(request.user), code=event),
        )
        given = valid_input(inputs.WeightSerializer, request)
        if leg := season.legs.filter(event=counted).first():
            legs.set_weight(leg=leg, by=request.user, **given)
        else:
            legs.attach_event(season=season, event=counted, by=request.user, **given)
        return self._season()

    @extend_schema(responses={204: None}, parameters=[OpenApiParameter("event", str, "path")])
    @leg.mapping.delete
    def detach(self, request: Request, code: str, event: str) -> Response:
        """Take an event out of the season."""
        legs.detach_event(
            leg=get_object_or_404(self.get_object().legs.all(), event__code=event), by=request.user
        )
        return Response(status=204)

    @extend_schema(request=inputs.DivisionNameSerializer, responses={201: outputs.DivisionSerializer})
    @action(detail=True, methods=["post"], url_path="divisions")
    def add_division(self, request: Request, code: str) -> Response:
        """Add a division below the others."""
        season, given = self.get_object(), valid_input(inputs.DivisionNameSerializer, request)
        division = divisions.add_division(season=season, by=request.user, **given)
        return Response(outputs.DivisionSerializer(division).data, status=201)

    @extend_schema(request=inputs.DivisionNameSerializer)
    @action(detail=True, methods=["put"], url_path=_DIVISION)
    def division(self, request: Request, code: str, division: str) -> Response:
        """Rename a division."""
        renamed, given = self._division(division), valid_input(inputs.DivisionNameSerializer, request)
        divisions.rename_division(division=renamed, by=request.user, **given)
        return self._season()

    @extend_schema(responses={204: None})
    @division.mapping.delete
    def remove_division(self, request: Request, code: str, division: str) -> Response:
        """Remove a division."""
        divisions.remove_division(division=self._division(division), by=request.user)
        return Response(status=204)

    @extend_schema(request=inputs.MembersSerializer)
    @action(detail=True, methods=["post"], url_path=f"{_DIVISION}/members")
    def place(self, request: Request, code: str, division: str) -> Response:
        """Add players or teams to a division, or move them there."""
        into, names = self._division(division), valid_input(inputs.MembersSerializer, request)["names"]
        entrants = named(names, teams=into.season.is_for_teams)
        divisions.place(division=into, entrants=entrants, by=request.user)
        return self._season()

    @extend_schema(responses={204: None})
    @action(detail=True, methods=["delete"], url_path=r"members/(?P<contender>[0-9]{1,18})")
    def unplace(self, request: Request, code: str, contender: str) -> Response:
        """Take a player or team out of the division that it was placed in."""
        season = self.get_object()
        divisions.unplace(
            member=get_object_or_404(season.members.all(), **{season.noun: contender}), by=request.user
        )
        return Response(status=204)

    @extend_schema(request=inputs.FinalSerializer, responses={201: outputs.LegSerializer})
    @action(detail=True, methods=["post"], url_path=f"{_DIVISION}/final")
    def final(self, request: Request, code: str, division: str) -> Response:
        """Seed a division's final from its table, or seed it again."""
        of, given = self._division(division), valid_input(inputs.FinalSerializer, request)
        return self._leg(finals.seed_final(division=of, by=request.user, **given))

    @extend_schema(request=inputs.NewAdjustmentSerializer, responses={201: outputs.AdjustmentSerializer})
    @action(detail=True, methods=["post"], url_path="adjustments")
    def adjust(self, request: Request, code: str) -> Response:
        """Give or take points."""
        season, given = self.get_object(), valid_input(inputs.NewAdjustmentSerializer, request)
        made = adjustments.adjust(season=season, by=request.user, **given)
        return Response(outputs.AdjustmentSerializer(made).data, status=201)

    @extend_schema(responses={204: None})
    @action(detail=True, methods=["delete"], url_path=r"adjustments/(?P<adjustment>[0-9]{1,18})")
    def withdraw(self, request: Request, code: str, adjustment: str) -> Response:
        """Withdraw an adjustment."""
        made = get_object_or_404(self.get_object().adjustments.all(), pk=adjustment)
        adjustments.withdraw_adjustment(adjustment=made, by=request.user)
        return Response(status=204)

    @extend_schema(responses=_FIXTURES)
    @action(detail=True, url_path="fixtures", pagination_class=None)
    def fixture_list(self, request: Request, code: str) -> Response:
        """Every fixture, round by round."""
        return self._fixtures()

    @extend_schema(request=inputs.PairFixturesSerializer, responses=_FIXTURES)
    @fixture_list.mapping.post
    def pair(self, request: Request, code: str) -> Response:
        """Pair every round of every division that has not begun."""
        fixtures.pair_fixtures(**self._on_its_clock(inputs.PairFixturesSerializer))
        return self._fixtures()

    @extend_schema(request=inputs.DeadlineSerializer, responses=_FIXTURES)
    @action(detail=True, methods=["post"], pagination_class=None)
    def deadline(self, request: Request, code: str) -> Response:
        """Move a round's deadline."""
        deadlines.move_deadline(**self._on_its_clock(inputs.DeadlineSerializer))
        return self._fixtures()
