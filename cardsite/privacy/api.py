from django.http import FileResponse
from django.urls import path
from django.utils.cache import add_never_cache_headers
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cardsite.privacy import deletion
from cardsite.privacy.export import FILE_NAME, export_for
from foundation.accounts.models import User
from foundation.api import PlainSerializer, valid_input
from tournaments.events.models import Player


def _sentences(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class OutlookSerializer(PlainSerializer):
    obstacle = serializers.CharField(help_text="Why the account cannot be deleted, or empty.")
    goes = _sentences("What is removed.")
    stays = _sentences("What is kept, without the name.")
    ends = _sentences("What is under way, and what becomes of it.")


class DeletionSerializer(PlainSerializer):
    confirmation = serializers.CharField(
        trim_whitespace=False, help_text="Your own password or, if you have none, the account's username."
    )


class Export(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """All that the site holds about you, as a zip file."""
        response = FileResponse(export_for(request.user), as_attachment=True, filename=FILE_NAME)
        add_never_cache_headers(response)
        return response


class Deletion(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=OutlookSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What deleting this account would do. For its holder and the site's owner."""
        return Response(OutlookSerializer(deletion.outlook_for(user=_person(id), by=request.user)).data)

    @extend_schema(request=DeletionSerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Delete the account, and anonymise its results. This cannot be undone."""
        deletion.delete_account(user=_person(id), by=request.user, **valid_input(DeletionSerializer, request))
        return Response(status=204)


def _person(pk: int) -> User:
    return get_object_or_404(User.objects.filter(is_sample=False), pk=pk)


class Anonymise(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Take a guest's name off their results. For organisers. This cannot be undone."""
        deletion.anonymise_guest(player=get_object_or_404(Player.objects.all(), pk=id), by=request.user)
        return Response(status=204)


urlpatterns = [
    path("people/me/export/", Export.as_view(), name="person-export"),
    path("people/<int:id>/deletion/", Deletion.as_view(), name="person-deletion"),
    path("players/<int:id>/anonymise/", Anonymise.as_view(), name="player-anonymise"),
]
