"""What the views and serializers of this package share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.db.models import Model
from rest_framework import serializers, viewsets
from rest_framework.response import Response

from foundation.api import PlainSerializer, valid_input
from tournaments.events.models import Entry, Event

M = TypeVar("M", bound=Model)
T = TypeVar("T")
AnySerializer = type[serializers.BaseSerializer[Any]]


class ServiceViewSet(viewsets.GenericViewSet[M]):
    lookup_value_regex = "[0-9a-z]+"

    def call(self, service: Callable[..., T], given: AnySerializer | None = None, /, **known: object) -> T:
        """The service's other arguments are the request's body, as `given` reads it, and its user."""
        return service(**(valid_input(given, self.request) if given else {}), **known, by=self.request.user)

    def changes(self, serializer: AnySerializer) -> dict[str, Any]:
        """The fields that a PATCH names."""
        given = serializer(data=self.request.data, partial=True)
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)

    def show(
        self, serializer: AnySerializer, shown: object, *, many: bool = False, status: int = 200
    ) -> Response:
        return Response(serializer(shown, many=many, context=self.get_serializer_context()).data, status)

    def show_page(self, serializer: AnySerializer, rows: Iterable[object]) -> Response:
        page = self.paginate_queryset(rows)  # type: ignore[arg-type]
        return self.get_paginated_response(self.show(serializer, page, many=True).data)

    def show_again(self) -> Response:
        """The object as a change has left it."""
        return self.show(self.get_serializer_class(), self.get_object())


def reader_is_staff(context: Any, event: Event) -> bool:
    """Asked once for a response, however many rows it has."""
    known: dict[int, bool] = context.setdefault("is_staff", {})
    if event.pk not in known:
        known[event.pk] = event.is_judged_by(context["request"].user)
    return known[event.pk]


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **options)


def with_number_keys(values: dict[str, int], meaning: str) -> dict[int, int]:
    """The keys of a JSON object are always text."""
    try:
        return {int(key): value for key, value in values.items()}
    except ValueError:
        raise serializers.ValidationError(f"The keys are {meaning}.") from None


class ConfirmSerializer(PlainSerializer):
    confirmed = serializers.BooleanField(default=False, help_text="Go ahead with what a 409 has warned of.")


class OverrideSerializer(PlainSerializer):
    override = serializers.CharField(
        default="", allow_blank=True, help_text="Your reason to go ahead over an open case. It is logged."
    )


class EntryNameSerializer(serializers.ModelSerializer[Entry]):
    class Meta:
        model = Entry
        fields = ["id", "name"]
