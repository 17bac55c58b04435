"""What the calls on a season take."""

from rest_framework import serializers

from decks.formats.api import format_field
from foundation.api import PlainSerializer, SlugField
from tournaments.events.limits import MAX_ROUNDS
from tournaments.events.models import Event, Organisation
from tournaments.leagues import finals, seasons
from tournaments.leagues.models import Season


class SeasonSettingsSerializer(serializers.ModelSerializer[Season]):
    format = format_field()
    placing_points = serializers.ListField(child=serializers.IntegerField(), required=False)

    class Meta:
        model = Season
        fields = list(seasons.SETTINGS)


class NewSeasonSerializer(SeasonSettingsSerializer):
    organisation = SlugField(
        slug_field="code", queryset=Organisation.objects.all(), required=False, help_text="Else your own."
    )

    class Meta(SeasonSettingsSerializer.Meta):
        fields = ["organisation", "kind", *seasons.SETTINGS]


class NextSeasonSerializer(PlainSerializer):
    name = serializers.CharField()
    swaps = serializers.IntegerField(default=0, min_value=0, help_text="How many go up, and come down.")


class SeasonEventSerializer(PlainSerializer):
    name = serializers.CharField(max_length=80, required=False)
    date = serializers.DateField(required=False)


class SeasonImportSerializer(SeasonEventSerializer):
    file = serializers.FileField()
    date = serializers.DateField()


class WeightSerializer(PlainSerializer):
    weight = serializers.IntegerField(default=1)


class DivisionNameSerializer(PlainSerializer):
    name = serializers.CharField()


class MembersSerializer(PlainSerializer):
    names = serializers.ListField(
        child=serializers.CharField(), help_text="In a fixture league, a team is “Knights: Ann, Bob”."
    )


class FinalSerializer(PlainSerializer):
    size = serializers.IntegerField()
    date = serializers.DateField()
    shape = serializers.ChoiceField(finals.Shape.choices, required=False)
    best_of = serializers.ChoiceField(Event.BestOf.choices, required=False)
    without = serializers.ListField(child=serializers.CharField(), required=False, max_length=512)


class NewAdjustmentSerializer(PlainSerializer):
    name = serializers.CharField()
    points = serializers.IntegerField()
    reason = serializers.CharField()


class PairFixturesSerializer(PlainSerializer):
    first_due = serializers.DateTimeField(help_text="Without an offset, on the season's clock.")
    days = serializers.IntegerField(required=False)
    confirmed = serializers.BooleanField(default=False, help_text="Begin without those who are not ready.")


class DeadlineSerializer(PlainSerializer):
    number = serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS, help_text="Of the round.")
    due = serializers.DateTimeField(help_text="Without an offset, on the season's clock.")
    and_later = serializers.BooleanField(default=False)
