"""Rules, rulings and questions. `rival` is a rules judge here; an organisation's `judge` is not."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from decks.rulings import questions, tasks
from foundation.accounts.services import set_judge
from foundation.jobs import runner
from tests.cardsite.routes import EVERYONE, OWNER, PLAYER, USERS, gets
from tests.decks.rulings.making import VANGUARD, position, publish

NEEDS = ("site",)
RULES_JUDGES = {"rival", "owner"}
WORDS = {"question": "Well?", "answer": "Yes.", "source": "Us", "date": "2026-01-01"}
TYPED = WORDS | {"cards": "Wingal", "rules": "V16", "keywords": "Boost", "formats": "vanguard-classic"}
SENT = WORDS | {"cards": ["Wingal"], "rules": ["V16"], "position": "{position}"}
FILE = {"file": "{rulings_file}", "game": "vanguard"}

CHANGES = [
    ("POST /people/{user}/judge/", OWNER, {"is_judge": ""}),
    ("POST /rulings/new/", RULES_JUDGES, TYPED | {"position": ""}),
    ("POST /rulings/new/?supersedes={ruling}", RULES_JUDGES, WORDS),
    ("POST /rulings/new/?answers={question}", RULES_JUDGES, WORDS),
    ("POST /rulings/{ruling}/edit/", RULES_JUDGES, TYPED),
    ("POST /rulings/{ruling}/supersede/", RULES_JUDGES, {"successor": "{other_ruling}", "note": "Why"}),
    ("POST /rulings/{ruling}/remove/", RULES_JUDGES, {}),
    ("POST /rulings/import/", RULES_JUDGES, FILE),
    ("POST /rulings/import/{rulings_preview}/confirm/", RULES_JUDGES, {}),
    ("POST /rulings/questions/new/", USERS, {"game": "vanguard", "text": "Well?", "cards": "Wingal"}),
    ("POST /rulings/questions/{question}/", RULES_JUDGES, {"answer": "Yes.", "ruling": "{ruling}"}),
    ("POST /rulings/questions/{question}/withdraw/", PLAYER, {}),
    ("PUT /api/v1/people/{user}/judge/", OWNER, {"is_judge": True}),
    ("POST /api/v1/rulings/", RULES_JUDGES, SENT | {"game": "vanguard", "answers": "{question}"}),
    ("PUT /api/v1/rulings/{ruling}/", RULES_JUDGES, SENT),
    ("PUT /api/v1/rulings/{ruling}/superseded-by/", RULES_JUDGES, {"superseded_by": "{other_ruling}"}),
    ("DELETE /api/v1/rulings/{ruling}/", RULES_JUDGES, {}),
    ("POST /api/v1/rulings/import/", RULES_JUDGES, FILE),
    ("POST /api/v1/questions/", USERS, {"game": "vanguard", "text": "Well?", "rules": ["V16"]}),
    ("PUT /api/v1/questions/{question}/answer/", RULES_JUDGES, {"answer": "Yes.", "ruling": "{ruling}"}),
    ("DELETE /api/v1/questions/{question}/", PLAYER, {}),
]
READS = [
    *gets(
        EVERYONE,
        """
        /rules/vanguard/ /rules/vanguard/glossary/ /rulings/ /rulings/?q=<b>Card&card=<b>Card&keyword=<b>Card
        /rulings/?rule=<b>Card /rulings/{ruling}/ /rulings/{ruling}/?step=2 /rulings/{ruling}/position.json
        /api/v1/rules/vanguard/ /api/v1/rules/vanguard/glossary/ /api/v1/rulings/ /api/v1/rulings/{ruling}/
        /api/v1/rulings/{ruling}/history/
        """,
    ),
    *gets(USERS, "/rulings/questions/ /rulings/questions/new/ /api/v1/questions/ /api/v1/questions/waiting/"),
    *gets(RULES_JUDGES | PLAYER, "/rulings/questions/{question}/ /api/v1/questions/{question}/"),
    *gets(
        RULES_JUDGES,
        """
        /rulings/new/ /rulings/new/?answers={question} /rulings/{ruling}/edit/ /rulings/{ruling}/supersede/
        /rulings/questions/queue/ /rulings/import/ /rulings/export.csv /jobs/{rulings_preview}/
        /api/v1/rulings/export/
        """,
    ),
    ("POST /rulings/new/", RULES_JUDGES, {"step": "1", "example": ""}),
    *gets(set(), "/rules/ /rules/V16/"),  # they only lead on
]


def world(cast, known):
    set_judge(user=cast.rival, is_judge=True, by=cast.owner)
    marked = dict.fromkeys(("answer", "source"), "<b>Card")
    file = b"Question,Answer,Source,Date,Rules\nWell?,Yes.,Us,2026-01-01,\nIll?,No.,Us,2026-01-01,<b>Card"
    upload = SimpleUploadedFile("rulings.csv", file)
    preview = tasks.request_import(file=upload, game="vanguard", dry_run=True, by=cast.rival)
    runner.run(preview.pk)
    return {
        "ruling": publish("<b>Card", **marked, cards=["<b>Card (BT90/009EN)"], position=position()).slug,
        "other_ruling": publish().slug,
        "question": questions.ask(game=VANGUARD, text="<b>Card", cards=["BT90/009EN"], by=cast.player).code,
        "position": json.loads(position()),
        "rulings_file": file,
        "rulings_preview": preview.pk,
    }
