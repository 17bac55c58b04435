from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.api import valid_input
from tournaments.lab import services
from tournaments.lab.models import Study
from tournaments.lab.planning import Terms
from tournaments.lab.reports import Report
from tournaments.lab.serializers import StudyReportSerializer, StudySerializer, StudyTermsSerializer


class Studies(mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Study]):
    """What you have had the lab play."""

    queryset = Study.objects.none()
    serializer_class = StudySerializer
    permission_classes = [IsAuthenticated]
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Study]:
        return Study.objects.visible_to(self.request.user)

    @extend_schema(request=StudyTermsSerializer, responses={202: StudyReportSerializer})
    def create(self, request: Request) -> Response:
        """Have bots play a deck against a field, or two of its revisions on the same shuffles."""
        study = services.start_study(
            terms=Terms(**valid_input(StudyTermsSerializer, request)), by=request.user
        )
        return Response(StudyReportSerializer(Report(study)).data, status=202)

    @extend_schema(responses=StudyReportSerializer)
    def retrieve(self, request: Request, code: str) -> Response:
        """The results so far."""
        return Response(StudyReportSerializer(Report(self.get_object())).data)

    @extend_schema(request=None, responses=StudyReportSerializer)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, code: str) -> Response:
        """The games so far stand."""
        services.stop_study(study=self.get_object(), by=request.user)
        return self.retrieve(request, code)

    def perform_destroy(self, instance: Study) -> None:
        services.remove_study(study=instance, by=self.request.user)
