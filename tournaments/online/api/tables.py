from collections.abc import Callable
from functools import partial

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from foundation.api import valid_input
from tournaments.events.api.base import AnySerializer, ServiceViewSet
from tournaments.events.models import Match
from tournaments.online import challenges, chat, judging, matches, moves
from tournaments.online.api import inputs
from tournaments.online.api.inputs import deck_named
from tournaments.online.api.outputs import OnlineContestSerializer, OnlineTableSerializer, SightSerializer
from tournaments.online.models import Table
from tournaments.online.pulses import pulses_of
from tournaments.online.sights import sight_of
from tournaments.play.contests import contests_of


def _sight(code: str, request: Request, status: int = 200) -> Response:
    sight = sight_of(get_object_or_404(Table.objects.visible_to(request.user), code=code), request.user)
    headers = {"ETag": _tag(sight.pulse), "Cache-Control": "private, no-store"}
    return Response(SightSerializer(sight).data, status, headers=headers)


def _tag(pulse: str) -> str:
    return f'W/"{pulse}"'


class Tables(mixins.ListModelMixin, ServiceViewSet[Table]):
    """An online match. The list holds your own. Every change answers with the table as you may see it."""

    queryset = Table.objects.none()
    serializer_class = OnlineTableSerializer
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Table]:
        user = self.request.user
        if self.action == "list":
            return Table.objects.of(user).with_chairs().select_related("rematch")
        return Table.objects.visible_to(user)

    def _change(self, service: Callable[..., object], given: AnySerializer | None = None) -> Response:
        table = self.get_object()
        self.call(service, given, table=table)
        return _sight(table.code, self.request)

    @extend_schema(responses={200: SightSerializer, 304: None})
    def retrieve(self, request: Request, code: str) -> Response:
        """All that your seat may know, or a spectator. To poll it, send its ETag as If-None-Match."""
        if (seen := request.headers.get("If-None-Match")) and seen in map(_tag, pulses_of(code)):
            return Response(status=304, headers={"ETag": seen})
        return _sight(code, request)

    @extend_schema(request=inputs.ChallengeSerializer, responses={201: SightSerializer})
    def create(self, request: Request) -> Response:
        """Open a challenge. Play begins when its last seat is taken."""
        given, by = valid_input(inputs.ChallengeSerializer, request), request.user
        format_ = given["format"]
        given["deck"] = deck_named(given["deck"], format_, by)
        given["others"] = [
            challenges.Other(other["bot"], deck_named(other["deck"], format_, by) if other["deck"] else None)
            for other in given.get("others", [])
        ]
        return _sight(challenges.open_table(**given, by=by).table.code, request, 201)

    @extend_schema(request=inputs.TakeChairSerializer, responses=SightSerializer)
    @action(["POST"], detail=True)
    def join(self, request: Request, code: str) -> Response:
        """Take a free seat of a challenge."""
        table, given = self.get_object(), valid_input(inputs.TakeChairSerializer, request)
        given["deck"] = deck_named(given["deck"], table.format, request.user)
        self.call(challenges.join_table, table=table, **given)
        return _sight(code, request)

    @extend_schema(request=inputs.BotChairSerializer, responses=SightSerializer)
    @action(["POST"], detail=True)
    def bots(self, request: Request, code: str) -> Response:
        """Give a free seat of your challenge to a bot."""
        table, given = self.get_object(), valid_input(inputs.BotChairSerializer, request)
        given["deck"] = deck_named(given["deck"], table.format, request.user) if given["deck"] else None
        self.call(challenges.seat_bot, table=table, **given)
        return _sight(code, request)

    @extend_schema(request=None, responses=SightSerializer)
    @action(["POST"], detail=True)
    def leave(self, request: Request, code: str) -> Response:
        """Before play begins. If you opened the challenge, that withdraws it."""
        return self._change(challenges.leave_table)

    @extend_schema(request=None, responses=SightSerializer)
    @action(["POST"], detail=True)
    def ready(self, request: Request, code: str) -> Response:
        """For the first game, or the next."""
        return self._change(moves.get_ready)

    @extend_schema(request=inputs.OnlineMoveSerializer, responses=SightSerializer)
    @action(["POST"], detail=True, url_path="moves")
    def move(self, request: Request, code: str) -> Response:
        """Answer your decision. The same move again changes nothing; any other that is stale gets a 409."""
        return self._change(moves.make_move, inputs.OnlineMoveSerializer)

    @extend_schema(request=None, responses={200: SightSerializer})
    @action(["PUT", "DELETE"], detail=True)
    def passing(self, request: Request, code: str) -> Response:
        """Pass at each chance to guard or counter until your next turn. DELETE takes that back."""
        return self._change(partial(moves.pass_ahead, is_on=request.method == "PUT"))

    @extend_schema(request=inputs.ConcessionSerializer, responses=SightSerializer)
    @action(["POST"], detail=True)
    def concession(self, request: Request, code: str) -> Response:
        """Give up a game or the match, for your whole side."""
        return self._change(moves.concede, inputs.ConcessionSerializer)

    @extend_schema(request=inputs.TeamChatSerializer, responses=SightSerializer)
    @action(["POST"], detail=True, url_path="chat")
    def say(self, request: Request, code: str) -> Response:
        """To your partner, in a Tag Fight with open hands."""
        return self._change(chat.say, inputs.TeamChatSerializer)

    @extend_schema(request=None, responses=SightSerializer)
    @action(["POST"], detail=True)
    def rematch(self, request: Request, code: str) -> Response:
        """Ask for, or accept, the same challenge again. It answers with the new table."""
        return _sight(self.call(challenges.rematch, table=self.get_object()).code, request)

    @extend_schema(request=None, responses={200: SightSerializer})
    @action(["PUT", "DELETE"], detail=True)
    def pause(self, request: Request, code: str) -> Response:
        """For judges. DELETE lets play go on, and starts any clocks that wait."""
        return self._change(judging.pause if request.method == "PUT" else judging.resume)

    @extend_schema(request=inputs.AddedTimeSerializer, responses=SightSerializer)
    @action(["POST"], detail=True)
    def time(self, request: Request, code: str) -> Response:
        """For judges: add to a player's clock."""
        return self._change(judging.add_time, inputs.AddedTimeSerializer)


class MatchTables(APIView):
    @extend_schema(responses=OnlineContestSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Where the match is played online: one table, or one for each seat of teams."""
        match = get_object_or_404(Match.objects.visible_to(request.user), pk=pk)
        tables = {table.board: table for table in match.tables.all()}
        contests = []
        for board in [contest.number for contest in contests_of(match)] or [0]:
            table = tables.get(board)
            has_begun = table is not None and table.state != Table.State.WAITING
            obstacles = [] if has_begun else matches.obstacles(match, board)
            contests.append({"board": board, "table": table, "obstacles": obstacles})
        return Response(OnlineContestSerializer(contests, many=True).data)

    @extend_schema(request=None, responses=SightSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Sit down at your table. Play begins when all have."""
        match = get_object_or_404(Match.objects.visible_to(request.user), pk=pk)
        return _sight(matches.sit_down(match=match, by=request.user).code, request)
