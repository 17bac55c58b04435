"""What the API says."""

from rest_framework import serializers

from foundation.api import PlainSerializer
from tournaments.leagues.models import Adjustment, Claim, Division, Leg, Season
from tournaments.leagues.seasons import SETTINGS


class ContenderSerializer(PlainSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class MatchRecordSerializer(PlainSerializer):
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    draws = serializers.IntegerField()


class DivisionSerializer(serializers.ModelSerializer[Division]):
    class Meta:
        model = Division
        fields = ["id", "name"]


class LegSerializer(serializers.ModelSerializer[Leg]):
    event = serializers.CharField(source="event.code")

    class Meta:
        model = Leg
        fields = ["event", "part", "division", "weight"]


class SeasonSerializer(serializers.ModelSerializer[Season]):
    organisation = serializers.CharField(source="organisation.code")
    format = serializers.CharField(source="format.slug")
    placing_points = serializers.ListField(child=serializers.IntegerField())
    divisions = DivisionSerializer(many=True)
    events = LegSerializer(source="legs", many=True)

    class Meta:
        model = Season
        fields = [
            "code",
            "organisation",
            "kind",
            "is_for_teams",
            "is_closed",
            *SETTINGS,
            "divisions",
            "events",
        ]


class AdjustmentSerializer(serializers.ModelSerializer[Adjustment]):
    contender = ContenderSerializer()

    class Meta:
        model = Adjustment
        fields = ["id", "contender", "points", "reason", "date"]


class SeasonStageSerializer(PlainSerializer):
    title = serializers.CharField()
    date = serializers.DateField()
    weight = serializers.IntegerField()


class OutingSerializer(PlainSerializer):
    stage = serializers.IntegerField(help_text="Its place among the table's stages, from 0.")
    points = serializers.IntegerField()
    placing = serializers.IntegerField(allow_null=True)
    record = MatchRecordSerializer()
    for_placing = serializers.IntegerField()
    for_matches = serializers.IntegerField()
    for_attendance = serializers.IntegerField()
    is_disqualified = serializers.BooleanField()
    simulated = serializers.IntegerField(help_text="How many of its matches were simulated.")


class LeagueLineSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    contender = ContenderSerializer()
    points = serializers.IntegerField()
    record = MatchRecordSerializer()
    behind_on = serializers.CharField(help_text="The tiebreak that puts it below the line above, if any.")
    status = serializers.CharField(help_text="Empty unless it has left a fixture league.")
    results = OutingSerializer(source="outings", many=True)
    dropped = serializers.ListField(child=serializers.IntegerField(), help_text="Stages that do not count.")
    adjustments = AdjustmentSerializer(many=True)


class LeagueTableSerializer(PlainSerializer):
    division = DivisionSerializer()
    champions = ContenderSerializer(many=True)
    title_is_simulated = serializers.BooleanField(help_text="Whether bots played any match that won it.")
    stages = SeasonStageSerializer(many=True)
    lines = LeagueLineSerializer(many=True)


class FixtureSerializer(PlainSerializer):
    match = serializers.IntegerField(source="match.pk")
    round = serializers.IntegerField(source="match.round.number")
    division = serializers.CharField()
    due = serializers.DateTimeField(allow_null=True)
    a = serializers.CharField(source="match.a")
    b = serializers.CharField(source="match.b", allow_null=True)
    state = serializers.CharField(help_text="open, reported, disputed, overdue or decided.")
    score = serializers.CharField(source="match.score", allow_null=True)
    is_simulated = serializers.BooleanField()
    is_own = serializers.BooleanField()


class RungSerializer(PlainSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null while the rating is provisional.")
    contender = ContenderSerializer()
    rating = serializers.FloatField(source="rating.value")
    deviation = serializers.FloatField(source="rating.deviation")
    record = MatchRecordSerializer()


class LadderSerializer(PlainSerializer):
    game = serializers.CharField(source="game.slug")
    is_for_teams = serializers.BooleanField()
    rungs = RungSerializer(many=True)


class RivalrySerializer(PlainSerializer):
    opponent = ContenderSerializer()
    record = MatchRecordSerializer()


class FinishSerializer(PlainSerializer):
    event = serializers.CharField(source="entry.event.code")
    date = serializers.DateField(source="entry.event.date")
    placing = serializers.IntegerField(allow_null=True)
    record = MatchRecordSerializer()
    simulated = serializers.IntegerField(help_text="How many of its matches were simulated.")


class ProfileSerializer(PlainSerializer):
    contender = ContenderSerializer()
    organisation = serializers.CharField(source="organisation.code")
    record = MatchRecordSerializer(help_text="Of played matches.")
    ratings = LadderSerializer(many=True)
    head_to_head = RivalrySerializer(source="rivalries", many=True)


class ClaimSerializer(serializers.ModelSerializer[Claim]):
    player = ContenderSerializer()
    user = serializers.CharField()

    class Meta:
        model = Claim
        fields = ["id", "player", "user", "note", "at"]


class LikenessSerializer(PlainSerializer):
    one = ContenderSerializer()
    other = ContenderSerializer()
    percent = serializers.IntegerField()
