"""Cases, their findings and their decisions."""

from foundation.files.text import Source
from foundation.jobs.services import cancel
from tests.cardsite.routes import EVERYONE, JUDGES, PLAYER, TABLE, gets
from tests.tournaments.disputes.cases import LAST_ATTACK, position
from tests.tournaments.online.sitting import starter
from tournaments.disputes import asking, cases, deciding
from tournaments.events import entries, rounds, services
from tournaments.online.matches import sit_down

NEEDS = ("site",)
PARTIES = TABLE | JUDGES
CASE, DECIDED = "cases/{online_case}", "cases/{decided_case}"
WHY = {"reason": "<b>Eve", "seen": "{case_seen}"}
RULING = {"question": "May it guard?", "answer": "No."}

CHANGES = [
    (
        "POST /matches/{decided_table}/case/",
        PARTIES,
        {"topic": "play", "text": "Why?", "file": "{note_file}"},
    ),
    (f"POST /{CASE}/", PARTIES, {"text": "And then"}),
    (f"POST /{CASE}/withdraw/", PLAYER, {}),
    (f"POST /{DECIDED}/reopen/", JUDGES, {}),
    (f"POST /{CASE}/evidence/{{evidence}}/remove/", JUDGES, {}),
    (f"POST /{CASE}/records/online-1/verify/", JUDGES, {}),
    (f"POST /{CASE}/records/online-1/estimate/", JUDGES, {"after": 0}),
    (f"POST /{CASE}/findings/{{finding}}/again/", JUDGES, {}),
    (f"POST /{CASE}/decide/", JUDGES, WHY | {"outcome": "rewind-1", "to": 0}),
    (f"POST /{DECIDED}/publish/", JUDGES, RULING | {"cards": "Blaster Blade", "rules": "V16"}),
    ("POST /api/v1/matches/{decided_table}/cases/", PARTIES, {"topic": "play", "text": "Why?", "board": 0}),
    (f"POST /api/v1/{CASE}/statements/", PARTIES, {"text": "And then", "files": "{note_file}"}),
    (f"POST /api/v1/{CASE}/withdraw/", PLAYER, {}),
    (f"POST /api/v1/{DECIDED}/reopen/", JUDGES, {}),
    (f"DELETE /api/v1/{CASE}/evidence/{{evidence}}/", JUDGES, {}),
    (f"POST /api/v1/{CASE}/verify/", JUDGES, {"record": "online-1"}),
    (f"POST /api/v1/{CASE}/resolve/", JUDGES, {"position": "{disputed_position}"}),
    (f"POST /api/v1/{CASE}/estimate/", JUDGES, {"record": "online-1", "after": 0, "games": 100}),
    (f"POST /api/v1/{CASE}/findings/{{finding}}/", JUDGES, {}),
    (f"POST /api/v1/{CASE}/stand/", JUDGES, WHY),
    (f"POST /api/v1/{CASE}/result/", JUDGES, {"reason": "Late", "wins": "{case_wins}", "draws": 0}),
    (f"POST /api/v1/{CASE}/rewind/", JUDGES, {"reason": "Slip", "game": 1, "to": 0}),
    (f"POST /api/v1/{DECIDED}/publish/", JUDGES, RULING | {"cards": ["Blaster Blade"]}),
]
READS = [
    *gets(EVERYONE, "/cases/ /api/v1/cases/?open=true"),
    *gets(
        PARTIES,
        f"""
        /matches/{{decided_table}}/case/ /{CASE}/ /{DECIDED}/ /{CASE}/evidence/{{evidence}}/
        /{CASE}/findings/{{finding}}/ /api/v1/{CASE}/ /api/v1/{CASE}/evidence/{{evidence}}/
        /api/v1/{CASE}/findings/{{finding}}/
        """,
    ),
    *gets(JUDGES, f"/{CASE}/records/online-1/?at=0 /{CASE}/decide/ /{DECIDED}/publish/"),
]


def world(cast, known):
    old, players = known["match_object"].event, (cast.player, cast.opponent)

    def new_match(**chosen):
        event = services.create_event(
            name="<b>Cup", format=old.format, date=old.date, by=cast.organiser, **chosen
        )
        for number, user in enumerate(players):
            entries.sign_up(event=event, deck=starter(old.format, number), by=user)
        return rounds.pair_next_round(event=event, by=cast.organiser).matches.get()

    online, at_a_table, note = new_match(played="online"), new_match(), Source("<b>Eve.txt", b"<b>Eve")
    for user in players:
        sit_down(match=online, by=user)
    case = cases.open_case(match=online, topic="play", text="<b>Eve", files=[note], by=cast.player)
    finding = asking.ask_to_estimate(case=case, position=position(LAST_ATTACK), by=cast.judge)
    cancel(job=finding.job, by=cast.judge)
    decided = cases.open_case(match=at_a_table, topic="other", text="<b>Eve", by=cast.player)
    deciding.let_stand(case=decided, reason="<b>Eve", by=cast.judge)
    return {
        "online_case": case.code,
        "case_seen": deciding.as_it_stands(case),
        "case_wins": {online.a_id: 1},
        "evidence": case.statements.get().evidence.get().pk,
        "finding": finding.pk,
        "decided_case": decided.code,
        "decided_table": at_a_table.pk,
        "note_file": note.content,
        "disputed_position": LAST_ATTACK,
    }
