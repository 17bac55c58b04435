from typing import get_args

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cardsite.status.parts import status_of_the_site
from cardsite.status.report import Sign, State
from foundation.api import PlainSerializer
from foundation.jobs.api import JobSerializer

STATES, SIGNS = get_args(State), get_args(Sign)


class SiteProblemSerializer(PlainSerializer):
    state = serializers.ChoiceField(STATES)
    text = serializers.CharField()
    remedy = serializers.CharField()


class SitePartSerializer(PlainSerializer):
    key = serializers.CharField(help_text="Such as database, broker, scheduler, live, bulk, email or disk.")
    state = serializers.ChoiceField(STATES)
    summary = serializers.CharField()
    problems = SiteProblemSerializer(many=True)


class SiteQueueSerializer(PlainSerializer):
    name = serializers.CharField()
    workers = serializers.IntegerField()
    waiting = serializers.IntegerField()
    running = serializers.IntegerField()
    oldest_wait_seconds = serializers.IntegerField()


class SiteProcessSerializer(PlainSerializer):
    role = serializers.CharField(help_text="web, scheduler, or a worker's queue.")
    name = serializers.CharField()
    count = serializers.IntegerField()
    version = serializers.CharField()
    is_compiled = serializers.BooleanField()
    seen_at = serializers.DateTimeField()
    state = serializers.ChoiceField(SIGNS)


class SiteStatusSerializer(PlainSerializer):
    state = serializers.ChoiceField(STATES, help_text="The worst of its parts'.")
    version = serializers.CharField(allow_null=True)
    parts = SitePartSerializer(many=True)
    queues = SiteQueueSerializer(many=True)
    processes = SiteProcessSerializer(many=True)
    swept_at = serializers.DateTimeField(allow_null=True)
    failed_jobs = JobSerializer(many=True, help_text="The latest of the last day's.")


class SiteStatus(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=SiteStatusSerializer)
    def get(self, request: Request) -> Response:
        """Whether each part of the site is working. For its owner."""
        return Response(SiteStatusSerializer(status_of_the_site(by=request.user)).data)
