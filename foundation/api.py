"""What every part of the REST API shares."""

from typing import Any, TypeVar

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db.models import Model
from rest_framework import exceptions, pagination, serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.errors import Conflict, Refused

S = TypeVar("S", bound=serializers.BaseSerializer[Any])
M = TypeVar("M", bound=Model)


class Pages(pagination.PageNumberPagination):
    page_size = 100


class PlainSerializer(serializers.Serializer[Any]):
    """Describes input or output that is no model."""


class SlugField(serializers.SlugRelatedField[M]):
    def to_internal_value(self, data: Any) -> M:
        # Checked as text first, because PostgreSQL cannot even compare a NUL.
        return super().to_internal_value(serializers.CharField().run_validation(data))


def valid_input(serializer: type[S], request: Request) -> dict[str, Any]:
    given = serializer(data=request.data, context={"request": request})
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response({"detail": str(error)}, status=409 if isinstance(error, Conflict) else 400)
    if isinstance(error, RequestDataTooBig):
        return Response({"detail": "The request is larger than 2.5 MB, files aside."}, status=413)
    if isinstance(error, TooManyFieldsSent | TooManyFilesSent):
        return Response({"detail": "The request has too many fields or files."}, status=413)
    if isinstance(error, exceptions.ValidationError) and isinstance(error.detail, list):
        error = exceptions.ParseError(" ".join(map(str, error.detail)))  # of no field
    if isinstance(error, RecursionError):
        error = exceptions.ParseError("The request is nested too deeply.")
    return views.exception_handler(error, context)
