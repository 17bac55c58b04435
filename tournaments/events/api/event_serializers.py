from typing import Any

from django.utils import timezone
from rest_framework import serializers
from rest_framework.fields import empty

from decks.formats.api import format_field
from foundation.api import PlainSerializer
from foundation.audit.models import AuditEntry
from tournaments.events.api.base import EntryNameSerializer
from tournaments.events.api.organisations import OrganisationSerializer
from tournaments.events.models import Entry, Event
from tournaments.events.presets import PRESETS
from tournaments.events.settings import SETTINGS


class EventSettingsSerializer(serializers.ModelSerializer[Event]):
    format = format_field()

    class Meta:
        model = Event
        fields = SETTINGS
        extra_kwargs = {
            "deck_deadline": {"help_text": "Give its offset. Without one, round one is the deadline."}
        }

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            field.default_empty_html = empty  # what a form leaves out is left to the preset, not set to false
        return fields


class EventSerializer(EventSettingsSerializer):
    organisation = OrganisationSerializer()

    class Meta(EventSettingsSerializer.Meta):
        fields = ["code", "organisation", "state", "lists_published", *SETTINGS]


class _FoundingSerializer(EventSettingsSerializer):
    date = serializers.DateField(default=timezone.localdate)
    organisation = serializers.CharField(
        max_length=80, default="", help_text="The name of yours, or of a new one."
    )


class NewEventSerializer(_FoundingSerializer):
    preset = serializers.ChoiceField(list(PRESETS), default="shop", help_text="It fills in what is left out.")
    names = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="Players, or teams such as `Knights: Ann, Bob`.",
    )

    class Meta(EventSettingsSerializer.Meta):
        fields = ["organisation", "preset", "names", *SETTINGS]


class EventImportSerializer(_FoundingSerializer):
    file = serializers.FileField(help_text="A results file.")

    class Meta(EventSettingsSerializer.Meta):
        fields = [
            "file",
            "organisation",
            "name",
            "format",
            "date",
            "tiebreaks",
            "floor",
            "teams",
            "team_size",
        ]


class PublishSerializer(PlainSerializer):
    published = serializers.BooleanField()


class StandingSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    entry = EntryNameSerializer()
    status = serializers.ChoiceField(Entry.Status.choices, source="entry.status")
    is_out = serializers.BooleanField(help_text="At the second loss.")
    score = serializers.IntegerField(source="standing.score")
    record = serializers.ListField(
        source="standing.card.record", child=serializers.IntegerField(), help_text="Wins, losses and draws."
    )
    tiebreaks = serializers.DictField(child=serializers.FloatField())
    simulated = serializers.IntegerField(help_text="How many of the results were simulated.")


class EventLogSerializer(serializers.ModelSerializer[AuditEntry]):
    user = serializers.CharField(source="author", allow_null=True)
    what = serializers.CharField(source="details.what", default="")

    class Meta:
        model = AuditEntry
        fields = ["at", "user", "verb", "what"]
