from rest_framework import serializers

from foundation.api import PlainSerializer
from foundation.jobs.api import JobSerializer
from tournaments.lab.limits import MAX_GAMES, MAX_HANDLE_LENGTH, MAX_REVISION, MAX_SEED_LENGTH, PACES
from tournaments.lab.models import Study
from tournaments.lab.statistics import ERROR_RATE


def _handle(help_text: str, *, required: bool = False) -> serializers.CharField:
    return serializers.CharField(max_length=MAX_HANDLE_LENGTH, required=required, help_text=help_text)


def _number(most: int, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=most, required=False, help_text=help_text)


class StudyTermsSerializer(PlainSerializer):
    deck = _handle("A deck's code, or a starter deck's slug.", required=True)
    against = _handle("Likewise, or an event's code, or by default `starters`.")
    games = _number(MAX_GAMES, "Of each matchup.")
    bot = serializers.ChoiceField(list(PACES), required=False)
    rules = _handle("A rule set of the deck's game. By default, that of its format.")
    partner = _handle("In a Tag Fight. By default, a copy of the deck.")
    opposing_partner = _handle("For each opponent that has none. By default, a copy of it.")
    before = _number(MAX_REVISION, "The number of a revision, to try a change.")
    after = _number(MAX_REVISION, "The revision to compare with it. By default, the latest.")
    round_robin = serializers.BooleanField(required=False, help_text="The field plays itself too.")
    leave_out = serializers.BooleanField(required=False, help_text="Opponents that the engine cannot play.")
    seed = serializers.CharField(max_length=MAX_SEED_LENGTH, required=False)


class StudySerializer(serializers.ModelSerializer[Study]):
    job = JobSerializer()
    is_complete = serializers.BooleanField()
    crashed = serializers.IntegerField(help_text="Of those played: games that the figures leave out.")
    caveats = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Study
        fields = [
            "code",
            "subject",
            "rules",
            "bot",
            "seed",
            "games",
            "played",
            "crashed",
            "is_complete",
            "caveats",
            "job",
        ]


class WinRateSerializer(PlainSerializer):
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    share = serializers.FloatField(allow_null=True, help_text="Of the games that had a winner.")
    interval = serializers.ListField(child=serializers.FloatField(), help_text="Wilson's, at 95%.")


class DefeatSerializer(PlainSerializer):
    words = serializers.CharField()
    rule = serializers.CharField()
    games = serializers.IntegerField()


class StudySummarySerializer(PlainSerializer):
    name = serializers.CharField()
    games = serializers.IntegerField()
    draws = serializers.IntegerField()
    unfinished = serializers.IntegerField()
    rate = WinRateSerializer()
    first = WinRateSerializer()
    second = WinRateSerializer()
    mean_turns = serializers.FloatField(allow_null=True)
    lengths = serializers.DictField(child=serializers.IntegerField(), help_text="Games by their turns.")
    lost_by = DefeatSerializer(many=True)
    won_by = DefeatSerializer(many=True)


class StudiedRevisionSerializer(PlainSerializer):
    overall = StudySummarySerializer()
    opponents = StudySummarySerializer(many=True)


class ComparisonSerializer(PlainSerializer):
    verdict = serializers.CharField(help_text="Of the second revision: better, worse, unclear or same.")
    pairs = serializers.IntegerField()
    gained = serializers.IntegerField(help_text="Shuffles that only the second revision won.")
    lost = serializers.IntegerField(help_text="Those that only the first won.")
    difference = serializers.FloatField(help_text="In the share of games won.")
    interval = serializers.ListField(child=serializers.FloatField())
    p_value = serializers.FloatField(help_text=f"A difference is called real at {ERROR_RATE} or less.")


class MatchupRowSerializer(PlainSerializer):
    name = serializers.CharField()
    rates = serializers.ListField(child=WinRateSerializer(allow_null=True), help_text="Against each row.")


class SampleReplaySerializer(PlainSerializer):
    game = serializers.CharField(help_text="Its code, for `games/`.")
    deck = serializers.CharField()
    opponent = serializers.CharField()
    shuffle = serializers.IntegerField()
    result = serializers.CharField()
    start = serializers.CharField()
    defeat = serializers.CharField()


class StudyReportSerializer(PlainSerializer):
    study = StudySerializer()
    revisions = StudiedRevisionSerializer(many=True, help_text="Two, if it tries a change.")
    comparison = ComparisonSerializer(allow_null=True, help_text="Null until such a study is complete.")
    table = MatchupRowSerializer(many=True, help_text="Empty unless the field played itself.")
    replays = SampleReplaySerializer(many=True)
