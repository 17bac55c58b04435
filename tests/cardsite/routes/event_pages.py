"""The pages of events. `player` meets `opponent` in each that has begun. The guest is at another table."""

from tests.cardsite.routes import EVERYONE, JUDGES, ORGANISERS, PLAYER, TABLE, USERS, gets
from tests.data import TD01
from tournaments.events import (
    attendance,
    deck_lists,
    editing,
    entries,
    judging,
    penalties,
    results,
    rounds,
    services,
    teams,
)
from tournaments.events.entrants import Entrant

NEEDS = ["site"]
GUEST = {"guest"}
NEW = {"name": "Cup", "format": "vanguard-classic", "date": "2026-01-01"}
SETTINGS = NEW | {
    "time_zone": "Asia/Tokyo",
    "missed_rounds": "losses",
    "structure": "swiss",
    "best_of": 1,
    "minutes": 40,
    "at_time": "draw",
    "tiebreaks": "omw",
    "floor": "0.33",
    "cut": "none",
    "cut_best_of": 1,
    "hands": "open",
    "played": "tables",
    "online_minutes": 20,
    "overdue": "wait",
    "engine_decides": "never",
    "deck_deadline": "2026-01-01T10:00",
    "cap": 8,
}
IMPORT = NEW | {"file": "{results_file}", "tiebreaks": "omw", "floor": "1/3", "team_size": 1}
PENALTY = {"kind": "warning", "reason": "Slow play"}
OPEN, TEAM = "/events/{open}/players/{entry}", "/events/{trios}/players/{trio}"

CHANGES = [
    (
        "POST /events/new/",
        USERS,
        NEW | {"preset": "shop", "players": "Ann\nBob", "cap": 8, "time_zone": "UTC"},
    ),
    ("POST /events/import/", USERS, IMPORT),
    ("POST /events/{open}/settings/", ORGANISERS, SETTINGS),
    ("POST /events/{played}/finish/", ORGANISERS, {}),
    ("POST /events/{over}/reopen/", ORGANISERS, {}),
    ("POST /events/{running}/repeat/", ORGANISERS, {}),
    ("POST /events/{open}/lists/", ORGANISERS, {"published": ""}),
    ("POST /events/{open}/delete/", ORGANISERS, {}),
    ("POST /events/{played}/pair/", ORGANISERS, {"expected": 2, "preview": "yes"}),
    ("POST /events/{previewed}/publish/", ORGANISERS, {"expected": 1}),
    ("POST /events/{previewed}/undo/", ORGANISERS, {"expected": 1}),
    ("POST /events/{floor}/by-hand/", ORGANISERS, {"expected": 1, "a": "player", "b": "<b>Eve"}),
    ("POST /events/{floor}/clock/", JUDGES, {"expected": 1, "running": "yes"}),
    ("POST /events/{floor}/typed/", JUDGES, {"round": 1, "line": "1 a"}),
    ("POST /events/{floor}/accept-reports/", JUDGES, {}),
    ("POST /events/{open}/sign-up/", EVERYONE - PLAYER, {"name": "Ann"}),
    ("POST /events/{open}/check-in/", ORGANISERS, {}),
    ("POST /events/{open}/regulars/", ORGANISERS, {}),
    ("POST /events/{open}/players/", ORGANISERS, {"names": "Ann", "file": "{names_file}", "regulars": []}),
    (f"POST {OPEN}/change/", ORGANISERS, {"club": "North", "fixed_table": 3, "earned_byes": 1}),
    (f"POST {OPEN}/tick/", ORGANISERS, {"detail": "paid", "value": "yes"}),
    (f"POST {OPEN}/drop/", JUDGES | PLAYER, {}),
    (f"POST {OPEN}/no-show/", ORGANISERS, {}),
    ("POST /events/{floor}/players/{guest_entry}/drop/", JUDGES | GUEST, {}),
    ("POST /events/{floor}/players/{dropped}/admit/", ORGANISERS, {}),
    (f"POST {TEAM}/invitation/", JUDGES | PLAYER, {}),
    (f"POST {TEAM}/invite/", JUDGES | PLAYER, {"name": "outsider"}),
    (f"POST {TEAM}/accept/", {"opponent"}, {}),
    (f"POST {TEAM}/decline/", {"opponent"}, {}),
    (f"POST {TEAM}/members/", ORGANISERS, {"name": "Ann"}),
    (f"POST {TEAM}/lineup/", JUDGES | PLAYER, {"seat_1": "{trio_seat}"}),
    ("POST /join/{trio_invitation}/", EVERYONE - PLAYER, {"name": "Ann"}),
    ("POST /seats/{trio_seat}/leave/", JUDGES | PLAYER, {}),
    ("POST /seats/{open_seat}/", JUDGES | PLAYER, {"deck": "{public_deck}"}),
    ("POST /seats/{open_seat}/", PLAYER, {"deck": "{private_deck}"}),
    ("POST /seats/{guest_seat}/", JUDGES | GUEST, {"text": TD01}),
    ("POST /seats/{guest_seat}/", JUDGES | GUEST, {"deck_log": "AB12"}),
    ("POST /seats/{coded_seat}/accept/", JUDGES, {}),
    ("POST /seats/{guest_seat}/link/", JUDGES | GUEST, {}),
    ("POST /seats/{coded_seat}/check/", JUDGES, {"other": "Marked sleeves"}),
    ("POST /seats/{guest_seat}/penalty/", JUDGES, PENALTY),
    ("POST /matches/{table}/result/", JUDGES | TABLE, {"score": "{table_score}", "board": 0}),
    ("POST /matches/{guest_table}/result/", JUDGES | GUEST, {"score": "{guest_score}"}),
    ("POST /matches/{played_match}/clear/", JUDGES, {"board": 0}),
    ("POST /matches/{table}/call/", JUDGES | TABLE, {"note": "A ruling"}),
    ("POST /matches/{guest_table}/answer/", JUDGES, {}),
    ("POST /matches/{table}/extend/", JUDGES, {"minutes": 3}),
    ("POST /matches/{guest_table}/penalty/", JUDGES, PENALTY | {"seat": "{guest_seat}"}),
    ("POST /penalties/{guest_penalty}/withdraw/", JUDGES, {}),
    ("POST /organisations/{host}/roster/", ORGANISERS, {"names": "Ann"}),
    ("POST /organisations/{host}/staff/", ORGANISERS, {"username": "outsider", "role": "judge"}),
    ("POST /organisations/{host}/name/", ORGANISERS, {"name": "Shop"}),
]
PUBLIC = "/ /standings/ /bracket/ /decks/ /share/ /players/ /projector/ /print/pairings/ /print/slips/"
READS = [
    *(
        (f"GET /events/{{{event}}}{page}", EVERYONE, {})
        for event in ("open", "floor", "previewed", "over", "trios")
        for page in PUBLIC.split()
    ),
    *gets(
        EVERYONE,
        f"""
        /events/ /events/?q=cup /events/{{floor}}/?q=eve&open /events/{{floor}}/standings/?q=eve
        {OPEN}/ {TEAM}/
        /events/{{floor}}/players/{{guest_entry}}/ /events/{{over}}/export/event.json
        /events/{{open}}/sign-up/
        /events/{{floor}}/export/results.csv /events/{{floor}}/export/standings.csv /matches/{{guest_table}}/
        /organisations/{{host}}/ /join/{{trio_invitation}}/
        """,
    ),
    *gets(USERS, "/events/new/ /events/import/"),
    *gets(
        JUDGES,
        """
        /events/{floor}/judges/ /events/{floor}/log/?q=eve /events/{floor}/print/links/
        /seats/{open_seat}/check/ /events/{floor}/typed/?round=1&line=2 /matches/{previewed_match}/
        """,
    ),
    *gets(ORGANISERS, "/events/{floor}/settings/ /organisations/{host}/roster/"),
    ("GET /events/{floor}/me/", TABLE | GUEST, {}),
    ("GET /events/{trios}/me/", PLAYER, {}),
    ("GET /seats/{open_seat}/", JUDGES | PLAYER, {}),
    ("GET /seats/{guest_seat}/", JUDGES | GUEST, {}),
    ("GET /g/{guest_link}/", set(), {}),  # these only lead on
    ("POST /events/{floor}/judges/pick/", set(), {}),
]


def world(cast, known):
    by, old = cast.organiser, known["match_object"].event

    def new_event(*guests, **chosen):
        event = services.create_event(name="<b>Cup", format=old.format, date=old.date, by=by, **chosen)
        for user in (cast.player, cast.opponent):
            entries.sign_up(event=event, by=user)
        if guests:
            entries.add_entrants(event=event, entrants=[Entrant((name,)) for name in guests], by=by)
        return event, rounds.pair_next_round(event=event, preview=not guests and not chosen, by=by)

    floor, round_ = new_event("<b>Eve", "Fay", "Gus")
    player, opponent, eve, fay, gus = floor.entries.all()
    attendance.drop(entry=gus, by=by)
    editing.pair_by_hand(event=floor, a=player, b=opponent, by=by)
    editing.pair_by_hand(event=floor, a=eve, b=fay, by=by)
    table, guest_table = (round_.matches.of(entry).get() for entry in (player, eve))
    round_.matches.exclude(table=None).update(table=None)
    for number, match in enumerate((table, guest_table), 1):
        round_.matches.filter(pk=match.pk).update(table=number)
    guest_seat = eve.seats.get()
    deck_lists.register_deck_log(seat=player.seats.get(), code="XYZ1", by=cast.player)
    results.report_result(match=table, wins={}, draws=1, by=cast.player)
    judging.call_judge(match=guest_table, note="<b>Eve", by=by)

    previewed, preview = new_event()
    over, final = new_event(preset="knockout")
    results.report_result(match=(last := final.matches.get()), wins={last.a_id: 1}, by=by)
    services.finish_event(event=over, by=by)

    trios = services.create_event(name="<b>Cup", format=old.format, date=old.date, preset="trios", by=by)
    founder = entries.sign_up(event=trios, team="<b>Eve", by=cast.player)
    teams.invite(entry=founder.entry, username="opponent", by=cast.player)
    return {
        "host": old.organisation.code,
        "floor": floor.code,
        "table": table.pk,
        "table_score": f"{player.pk}:1,{opponent.pk}:0,0",
        "guest_table": guest_table.pk,
        "guest_score": f"{fay.pk}:1,{eve.pk}:0,0",
        "guest_entry": eve.pk,
        "coded_seat": player.seats.get().pk,
        "guest_seat": guest_seat.pk,
        "guest_link": guest_seat.link,
        "guest_penalty": penalties.give_penalty(seat=guest_seat, kind="caution", reason="<b>Eve", by=by).pk,
        "dropped": gus.pk,
        "open_seat": cast.player.players.get().seats.get(entry=known["entry"]).pk,
        "previewed": previewed.code,
        "previewed_match": preview.matches.get().pk,
        "over": over.code,
        "trios": trios.code,
        "trio": founder.entry_id,
        "trio_seat": founder.pk,
        "trio_invitation": founder.entry.invitation,
        "names_file": b"name,club\nBob,North\n",
        "results_file": b"round,player_a,player_b,wins_a,wins_b,draws\n1,Ann,Bob,1,0,0\n",
    }
