"""A pad as JSON, for the API and for the page's own script alike."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from decks.games.registry import GAMES
from foundation.api import PlainSerializer
from tournaments.events.results import Outcome
from tournaments.scorepads import limits
from tournaments.scorepads.models import Pad, Tap
from tournaments.scorepads.sheets import Sheet

_SAID = ["key", "kind", "game", "seat", "was", "now", "side", "undoes"]


class NewTapSerializer(serializers.ModelSerializer[Tap]):
    seconds_ago = serializers.FloatField(
        default=0, min_value=0, max_value=limits.MAX_DELAY.total_seconds(), help_text="If it had to wait."
    )

    class Meta:
        model = Tap
        fields = [*_SAID, "seconds_ago"]
        extra_kwargs = {"game": {"min_value": 1, "max_value": limits.MAX_TAPS}}

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        at = timezone.now() - timedelta(seconds=given.pop("seconds_ago"))
        return given | {"at": at}


class NewTapsSerializer(PlainSerializer):
    taps = serializers.ListField(child=NewTapSerializer(), max_length=limits.MAX_TAPS_AT_ONCE)

    def validate_taps(self, taps: list[dict[str, Any]]) -> list[Tap]:
        return [Tap(**each) for each in taps]


class TapSerializer(serializers.ModelSerializer[Tap]):
    class Meta:
        model = Tap
        fields = [*_SAID, "objection", "by", "at", "received_at"]


class NewPadSerializer(PlainSerializer):
    game = serializers.CharField(help_text=", ".join(GAMES))
    names = serializers.ListField(
        child=serializers.CharField(max_length=limits.MAX_NAME_LENGTH, allow_blank=True),
        max_length=4,
        help_text="Two, or four for a Tag Fight: one team, then the other.",
    )
    minutes = serializers.IntegerField(
        default=limits.USUAL_MINUTES, min_value=1, max_value=limits.MAX_MINUTES
    )

    def validate_game(self, slug: str) -> str:
        return str(serializers.ChoiceField(list(GAMES)).run_validation(slug))


class PadBoardSerializer(PlainSerializer):
    board = serializers.IntegerField(default=0, min_value=0, max_value=3, help_text="A seat's number.")


class PadLengthSerializer(PlainSerializer):
    length = serializers.IntegerField(
        required=False,
        min_value=0,
        help_text="The pad's, as you last saw it. If it has changed, you get a 409.",
    )


class PadSerializer(serializers.ModelSerializer[Pad]):
    names = serializers.ListField(child=serializers.CharField(), help_text="By seat, side 0 first.")
    counts = serializers.CharField(source="scoring.noun", help_text="Damage, life or tokens.")

    class Meta:
        model = Pad
        fields = ["code", "game", "names", "counts", "match", "board", "minutes", "length", "has_result"]


class PadScoreSerializer(PlainSerializer):
    a = serializers.IntegerField()
    b = serializers.IntegerField()
    draws = serializers.IntegerField()
    double_loss = serializers.BooleanField()


class PadClockSerializer(PlainSerializer):
    ends = serializers.DateTimeField(allow_null=True, help_text="While it runs.")
    seconds = serializers.FloatField(help_text="What is left, while it does not.")
    is_the_rounds = serializers.BooleanField()


class PadSheetSerializer(PlainSerializer):
    pad = PadSerializer()
    game = serializers.IntegerField(help_text="The number of the game in play.")
    counts = serializers.ListField(child=serializers.IntegerField(), help_text="By seat.")
    score = PadScoreSerializer(help_text="In games, with those that penalties have given.")
    is_over = serializers.BooleanField()
    result = PadScoreSerializer(allow_null=True, help_text="What a report would say now.")
    clock = serializers.SerializerMethodField()
    taps = TapSerializer(many=True, help_text="The whole log, oldest first.")

    @extend_schema_field(PadClockSerializer)
    def get_clock(self, sheet: Sheet) -> dict[str, Any]:
        return clock_of(sheet)


class PadReportSerializer(PlainSerializer):
    outcome = serializers.ChoiceField([each.value for each in Outcome])


def clock_of(sheet: Sheet) -> dict[str, Any]:
    official = sheet.pad.match and sheet.pad.match.ends
    clock = {"ends": official or sheet.clock.ends, "seconds": sheet.clock.left.total_seconds()}
    return dict(PadClockSerializer(clock | {"is_the_rounds": bool(official)}).data)


def for_the_script(sheet: Sheet) -> dict[str, Any]:
    """What sheet.js needs in order to add a phone's unsent taps."""
    pad, scoring = sheet.pad, sheet.pad.scoring
    return {
        "names": pad.names,
        "sides": pad.sides,
        "scoring": scoring._asdict() | {"loses_at": scoring.loses_at[len(pad.names)]},
        "terms": sheet.terms._asdict(),
        "has_result": pad.has_result,
        "minutes": pad.minutes,
        "clock": clock_of(sheet),
        "standing": [{name: getattr(tap, name) for name in _SAID} for tap in sheet.standing],
    }
