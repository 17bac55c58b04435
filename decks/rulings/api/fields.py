from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rest_framework import serializers

from decks.games.registry import GAMES
from decks.rulings.contents import Faults
from decks.rulings.models import Ruling
from foundation.api import SlugField


def game_field(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(choices=list(GAMES), **options)


def names_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=200), **options)


def ruling_field(**options: Any) -> SlugField[Ruling]:
    return SlugField(slug_field="slug", queryset=Ruling.objects.all(), allow_null=True, **options)


def seen_field() -> serializers.CharField:
    return serializers.CharField(
        default="",
        allow_blank=True,
        help_text="The `version` that you read. If it has moved on, the answer is 409.",
    )


@contextmanager
def faults_by_field() -> Iterator[None]:
    try:
        yield
    except Faults as faults:
        raise serializers.ValidationError(
            {field: [fault] for field, fault in faults.by_field.items()}
        ) from None
