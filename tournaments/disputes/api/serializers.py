from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from engine.bots.estimates import DEFAULT_PLAYOUTS
from foundation.api import PlainSerializer
from tournaments.disputes.access import Reader
from tournaments.disputes.deciding import as_it_stands, result_in_words
from tournaments.disputes.forms import sources_of
from tournaments.disputes.models import Case, Decision, Evidence, Finding, Statement
from tournaments.disputes.records import records_of
from tournaments.events.api.base import ConfirmSerializer, EntryNameSerializer, id_field, with_number_keys


class EvidenceSerializer(serializers.ModelSerializer[Evidence]):
    class Meta:
        model = Evidence
        fields = ["id", "kind", "name", "size", "is_removed"]


class StatementSerializer(serializers.ModelSerializer[Statement]):
    evidence = EvidenceSerializer(many=True)

    class Meta:
        model = Statement
        fields = ["id", "author", "side", "is_by_a_judge", "text", "is_private", "at", "evidence"]


class CaseFindingSerializer(serializers.ModelSerializer[Finding]):
    is_waiting = serializers.BooleanField()
    is_cut_short = serializers.BooleanField(help_text="Its job was cancelled or has failed. Ask again.")
    report = serializers.SerializerMethodField(help_text="Null until there is one that you may see.")

    class Meta:
        model = Finding
        fields = [
            *("id", "kind", "subject", "title", "after", "playouts"),
            *("asked_at", "is_waiting", "is_cut_short", "report"),
        ]

    @extend_schema_field(serializers.JSONField(allow_null=True))
    def get_report(self, finding: Finding) -> object:
        return msgspec.to_builtins(self.context["reader"].report_of(finding))


class DecisionSerializer(serializers.ModelSerializer[Decision]):
    decider = serializers.CharField()
    ruling = serializers.CharField(source="published_as.slug", allow_null=True)

    class Meta:
        model = Decision
        fields = ["kind", "decider", "summary", "reason", "ruling", "at"]


class CaseSerializer(serializers.ModelSerializer[Case]):
    event = serializers.CharField(source="event.code")
    stage = serializers.CharField(help_text="open, decided, withdrawn, or lapsed once its pairing is undone.")

    class Meta:
        model = Case
        fields = ["code", "event", "match", "board", "title", "topic", "stage", "opened_at"]


class CaseQuerySerializer(PlainSerializer):
    event = serializers.CharField(required=False, help_text="Its code.")
    open = serializers.BooleanField(default=False, help_text="Only those that wait for a judge.")


class CaseRecordSerializer(PlainSerializer):
    key = serializers.CharField()
    title = serializers.CharField()


class CaseFileSerializer(PlainSerializer):
    case = CaseSerializer()
    parties = EntryNameSerializer(many=True)
    result = serializers.CharField(help_text="As it stands, in words.")
    seen = serializers.CharField(help_text="Send it with a decision, which is refused if more has happened.")
    statements = StatementSerializer(many=True)
    records = CaseRecordSerializer(many=True, help_text="For judges: what the engine can be asked about.")
    findings = CaseFindingSerializer(many=True)
    decisions = DecisionSerializer(many=True)


def case_file(reader: Reader) -> dict[str, Any]:
    case = reader.case
    file = {
        "case": case,
        "parties": case.parties.all(),
        "result": result_in_words(case),
        "seen": as_it_stands(case) if reader.is_judge else "",  # it counts the private statements
        "statements": reader.statements(),
        "records": records_of(case) if reader.is_judge else [],
        "findings": reader.findings(),
        "decisions": case.decisions.select_related("judge", "ruling"),
    }
    return CaseFileSerializer(file, context={"reader": reader}).data


class NewStatementSerializer(PlainSerializer):
    text = serializers.CharField(default="", allow_blank=True)
    files = serializers.ListField(child=serializers.FileField(), default=list)
    is_private = serializers.BooleanField(default=False, help_text="Only you and the judges see it.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        return given | {"files": sources_of(given["files"])}


class NewCaseSerializer(NewStatementSerializer):
    topic = serializers.ChoiceField(Case.Topic.choices)
    board = serializers.IntegerField(
        default=0, min_value=0, max_value=9, help_text="A seat's number, for its own game."
    )


class VerifySerializer(PlainSerializer):
    record = serializers.CharField(help_text="The key of one of the case's records.")


class ResolveSerializer(PlainSerializer):
    position = serializers.JSONField(help_text="What a position's file holds.")


class EstimateSerializer(PlainSerializer):
    position = serializers.JSONField(required=False, help_text="Give this or `record`.")
    record = serializers.CharField(required=False)
    after = serializers.IntegerField(required=False, help_text="So many of the record's actions.")
    games = serializers.IntegerField(default=DEFAULT_PLAYOUTS)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("position" in given) == ("record" in given):
            raise serializers.ValidationError("Give either a position or a record.")
        if "after" in given and "position" in given:
            raise serializers.ValidationError({"after": "It counts a record's actions."})
        return given


class ReasonSerializer(PlainSerializer):
    reason = serializers.CharField()
    seen = serializers.CharField(default="", help_text="From the case as you read it.")


class GivenResultSerializer(ReasonSerializer, ConfirmSerializer):
    wins = serializers.DictField(child=serializers.IntegerField(), help_text="Games won, by entry id.")
    draws = serializers.IntegerField(default=0)
    double_loss = serializers.BooleanField(default=False)
    was_played = serializers.BooleanField(default=True, help_text="If not, it leaves ratings alone.")

    def validate_wins(self, wins: dict[str, int]) -> dict[int, int]:
        return with_number_keys(wins, "entry ids")


class CaseRewindSerializer(ReasonSerializer, ConfirmSerializer):
    game = serializers.IntegerField(min_value=1, max_value=999)
    to = serializers.IntegerField(help_text="How many of its actions stand.")


class PublicationSerializer(PlainSerializer):
    question = serializers.CharField()
    answer = serializers.CharField()
    cards = serializers.ListField(child=serializers.CharField(), default=list)
    rules = serializers.ListField(child=serializers.CharField(), default=list)
    finding = id_field(required=False, help_text="One whose position the ruling plays.")
