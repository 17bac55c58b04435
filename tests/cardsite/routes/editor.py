"""The board editor of a case."""

import json

from tests.cardsite.routes import JUDGES, gets
from tournaments.disputes.editor.edits import Put
from tournaments.disputes.editor.services import edit_table
from tournaments.disputes.models import Case

NEEDS = ("disputes",)
EDITOR, SKETCH = "/cases/{online_case}/editor/", "/api/v1/cases/{online_case}/sketch/"

CHANGES = [
    (f"POST {EDITOR}load/", JUDGES, {"file": "{table_file}"}),
    (f"POST {EDITOR}ask/", JUDGES, {"resolve": ""}),
    (f"PUT {SKETCH}", JUDGES, {"position": "{table_position}"}),
]
READS = [
    *gets(JUDGES, f"{EDITOR} {EDITOR}?seat=0&place=hand {EDITOR}?step=play {EDITOR}position.json {SKETCH}"),
]
QUIET_CHANGES = [
    (f"POST {EDITOR}", JUDGES, {"edit": '{{"do": "begin", "phase": "main"}}', "key": "one"}),
    (f"POST {SKETCH}", JUDGES, {"edit": {"do": "begin", "phase": "main"}, "key": "one"}),
]


def world(cast, known):
    case = Case.objects.get(code=known["online_case"])
    for seat in (0, 1):
        draft = edit_table(case=case, edit=Put(seat, "vanguard", "Flogal"), by=cast.judge)
    position = {"format": "cardsite-position", "version": 1, "rules": "vanguard"} | draft.written()
    return {"table_position": position, "table_file": json.dumps(position).encode()}
