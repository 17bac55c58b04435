import json

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine.core.trees import as_data
from foundation.api import PlainSerializer, valid_input
from foundation.files.text import Source
from tournaments.disputes.access import require_case_judge
from tournaments.disputes.editor import services
from tournaments.disputes.editor.courses import Course
from tournaments.disputes.editor.drafts import TURN, Draft
from tournaments.disputes.editor.edits import edit_from
from tournaments.disputes.models import Case


class SketchSerializer(PlainSerializer):
    board = serializers.JSONField(help_text="As in a position's file, but it may be unfinished.")
    position = serializers.JSONField(
        allow_null=True, help_text="What to ask the engine. Null while there are gaps."
    )
    gaps = serializers.JSONField(help_text="The places that must be filled, each a seat and a place.")
    faults = serializers.JSONField(
        help_text="Why the table is impossible, each a place in the file and a reason."
    )
    not_automated = serializers.ListField(child=serializers.CharField())
    dials = serializers.ListField(child=serializers.CharField(), help_text="Of the turn.")
    seats = serializers.JSONField(
        help_text="Each one's name, dials, places, and the copies left of its list."
    )
    plays = serializers.IntegerField(help_text="How many have been made: the next one's `after`.")
    refusal = serializers.JSONField(
        allow_null=True, help_text="The rule and the reason, if the last is illegal."
    )
    blanks = serializers.JSONField(help_text="Unknown cards that were turned up, each a seat and an event.")
    legal = serializers.JSONField(help_text="The actions that are legal next.")


class EditSerializer(PlainSerializer):
    edit = serializers.JSONField(
        help_text='Such as {"do": "put", "seat": 0, "place": "hand", "card": "Flogal"}.'
    )
    key = serializers.CharField(
        default="", allow_blank=True, max_length=100, help_text="Yours to choose. A key counts once."
    )


class SketchFileSerializer(PlainSerializer):
    position = serializers.JSONField(help_text="What a position's file holds.")


def _seat(draft: Draft, seat: int) -> dict[str, object]:
    side = draft.side(seat)
    return {
        "name": draft.table.names[seat],
        "dials": [dial.label for dial in draft.layout.side_dials],
        "places": {
            place.key: {"cards": place.read(side), "dials": [dial.label for dial in place.dials]}
            for place in draft.layout.places(side)
        },
        "left": draft.left(seat) if draft.has_list(seat) else None,
    }


def _shown(draft: Draft) -> Response:
    course = Course(draft)
    sketch = {
        "board": draft.written()["board"],
        "position": None if draft.gaps() else course.position(),
        "gaps": [{"seat": seat, "place": slot.key} for seat, slot in draft.gaps()],
        "faults": course.faults,
        "not_automated": course.not_automated,
        "dials": [dial.label for dial in (TURN, *draft.layout.dials)],
        "seats": [_seat(draft, seat) for seat in draft.seats],
        "plays": len(course.steps),
        "refusal": course.refusal,
        "blanks": [blank._asdict() for blank in course.blanks.values()],
        "legal": course.decision.options if course.decision else (),
    }
    return Response(SketchSerializer(as_data(sketch)).data)


class CaseSketch(APIView):
    def _case(self, code: str) -> Case:
        case: Case = get_object_or_404(Case.objects.visible_to(self.request.user), code=code)
        require_case_judge(self.request.user, case)
        return case

    @extend_schema(responses=SketchSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The table in the case's board editor, and what the engine makes of it."""
        return _shown(services.draft_of(self._case(code), request.user))

    @extend_schema(request=EditSerializer, responses=SketchSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Make one edit, as a tap in the editor does."""
        case, given = self._case(code), valid_input(EditSerializer, request)
        edit = edit_from(json.dumps(given["edit"]))
        return _shown(services.edit_table(case=case, edit=edit, key=given["key"], by=request.user))

    @extend_schema(request=SketchFileSerializer, responses=SketchSerializer)
    def put(self, request: Request, code: str) -> Response:
        """Replace the table and its plays with a position's."""
        case, given = self._case(code), valid_input(SketchFileSerializer, request)
        source = Source("position", json.dumps(given["position"], separators=(",", ":")).encode())
        return _shown(services.load_file(case=case, source=source, by=request.user))


urlpatterns = [path("cases/<slug:code>/sketch/", CaseSketch.as_view())]
