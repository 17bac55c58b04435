"""Events in the REST API. `player` meets `opponent` in each that has begun. A guest's link is for pages."""

from tests.cardsite.routes import EVERYONE, JUDGES, ORGANISERS, PLAYER, TABLE, USERS, gets
from tournaments.events import attendance, deck_lists, entries, penalties, results, rounds, services, teams

NEEDS = ["site"]
NEW = {"name": "Cup", "format": "vanguard-classic", "date": "2026-01-01"}
SETTINGS = {"time_zone": "Asia/Tokyo", "cap": 8, "floor": "0.33", "deck_deadline": "2026-01-01T10:00Z"}
DETAILS = {"checked_in": True, "club": "North", "earned_byes": 1, "fixed_table": 3, "seeding": 2}
HOLDER = JUDGES | PLAYER
HOST, OPEN, LIVE = "organisations/{api_host}", "events/{api_open}", "events/{api_live}"
TEAM, SEAT = "entries/{api_team}", "seats/{api_seat}"


def under_the_api(routes):
    return [(line.replace(" ", " /api/v1/"), allowed, data) for line, allowed, data in routes]


CHANGES = under_the_api(
    [
        ("POST organisations/", USERS, {"name": "Shop"}),
        (f"PUT {HOST}/", ORGANISERS, {"name": "Shop"}),
        (f"PUT {HOST}/staff/", ORGANISERS, {"username": "player", "role": "judge"}),
        (f"POST {HOST}/roster/", ORGANISERS, {"names": ["Ann"]}),
        (f"PUT {HOST}/roster/{{api_player}}/", ORGANISERS, {"name": "Ann", "club": "North"}),
        (
            "POST events/",
            USERS,
            NEW | SETTINGS | {"preset": "top-4", "names": ["Ann"], "organisation": "Shop"},
        ),
        ("POST events/import/", USERS, NEW | {"file": "{api_results_file}", "floor": "0.33"}),
        (f"PATCH {OPEN}/", ORGANISERS, NEW | SETTINGS),
        (f"DELETE {OPEN}/", ORGANISERS, {}),
        (f"PUT {OPEN}/lists/", ORGANISERS, {"published": True}),
        (f"POST {OPEN}/repeat/", ORGANISERS, {}),
        (f"POST {OPEN}/check-in/", ORGANISERS, {}),
        (f"POST {OPEN}/sign-up/", USERS - PLAYER, {"team": "Owls"}),
        (f"POST {OPEN}/players/", ORGANISERS, {"names": ["Owls: Ann, Bob"], "checked_in": True}),
        (f"POST {OPEN}/players/", ORGANISERS, {"file": "{api_names_file}"}),
        ("POST events/{api_played}/finish/", ORGANISERS, {}),
        ("POST events/{api_over}/reopen/", ORGANISERS, {}),
        ("POST events/{api_played}/rounds/", ORGANISERS, {"expected": 2, "preview": True}),
        ("POST events/{api_previewed}/rounds/1/publish/", ORGANISERS, {}),
        (f"POST {LIVE}/rounds/1/undo/", ORGANISERS, {"confirmed": True}),
        (f"POST {LIVE}/rounds/1/by-hand/", ORGANISERS, {"a": "{api_entry}", "b": "{api_opponent}"}),
        (f"PUT {LIVE}/rounds/1/clock/", JUDGES, {"running": True}),
        (f"POST {LIVE}/accept-reports/", JUDGES, {}),
        (f"PATCH {TEAM}/", ORGANISERS, DETAILS),
        (f"POST {TEAM}/drop/", HOLDER, {}),
        (f"POST {TEAM}/no-show/", ORGANISERS, {}),
        ("POST entries/{api_absent}/admit/", ORGANISERS, {}),
        (f"POST {TEAM}/renew-invitation/", HOLDER, {}),
        (f"POST {TEAM}/invite/", HOLDER, {"username": "outsider"}),
        (f"POST {TEAM}/join/", {"opponent"}, {}),
        (f"POST {TEAM}/join/", USERS - PLAYER, {"invitation": "{api_invitation}"}),
        (f"POST {TEAM}/decline/", {"opponent"}, {}),
        (f"POST {TEAM}/members/", ORGANISERS, {"name": "Ann"}),
        (f"PUT {TEAM}/lineup/", HOLDER, {"seats": "{api_lineup}"}),
        (f"DELETE {SEAT}/", HOLDER, {}),
        (f"PUT {SEAT}/deck/", HOLDER, {"deck": "{public_deck}"}),
        (f"PUT {SEAT}/deck/", PLAYER, {"deck": "{private_deck}"}),
        (f"PUT {SEAT}/deck-log/", HOLDER, {"code": "7QX2"}),
        (f"POST {SEAT}/accept-deck/", JUDGES, {}),
        (f"POST {SEAT}/renew-link/", HOLDER, {}),
        (f"POST {SEAT}/deck-checks/", JUDGES, {"found": {"0": 3}, "other": "Sleeves"}),
        (
            "POST seats/{api_live_seat}/penalties/",
            JUDGES,
            {"kind": "game-loss", "reason": "Late", "match": "{api_match}"},
        ),
        ("POST penalties/{api_penalty}/withdraw/", JUDGES, {"confirmed": True}),
        ("PUT matches/{api_match}/result/", JUDGES | TABLE, {"wins": {}, "draws": 1, "board": 0}),
        ("POST matches/{api_played_match}/clear/", JUDGES, {"board": 0}),
        ("POST matches/{api_match}/call/", JUDGES | TABLE, {"note": "Help"}),
        ("DELETE matches/{api_match}/call/", JUDGES, {}),
        ("PUT matches/{api_match}/extension/", JUDGES, {"minutes": 3}),
    ]
)
READS = under_the_api(
    [
        *gets(
            EVERYONE,
            f"""
            {HOST}/ events/ {OPEN}/ {OPEN}/entries/ {LIVE}/rounds/ {LIVE}/rounds/1/ {LIVE}/standings/
            {LIVE}/placings/ {LIVE}/penalties/ {LIVE}/export/results.csv/ {LIVE}/export/event.json/ {TEAM}/
            {SEAT}/ entries/{{api_absent}}/tiebreaks/ matches/{{api_match}}/
            """,
        ),
        *gets(USERS, "organisations/"),
        *gets(HOLDER, f"{SEAT}/deck/ {SEAT}/deck-checks/ {SEAT}/penalties/ penalties/{{api_penalty}}/"),
        *gets(
            JUDGES,
            f"""
            {HOST}/staff/ {HOST}/roster/ {LIVE}/log/ {LIVE}/calls/ events/{{api_previewed}}/rounds/1/
            matches/{{api_previewed_match}}/
            """,
        ),
    ]
)


def world(cast, known):
    by, like = cast.organiser, known["match_object"].event

    def new_event(**chosen):
        return services.create_event(name="Cup", format=like.format, date=like.date, by=by, **chosen)

    def new_match(**options):
        event = new_event()
        for user in (cast.player, cast.opponent):
            entries.sign_up(event=event, by=user)
        return rounds.pair_next_round(event=event, by=by, **options).matches.get()

    live, played, over, previewed = new_match(), new_match(), new_match(), new_match(preview=True)
    own, other = (live.side_of(user) for user in (cast.player, cast.opponent))
    for match, reporter in ((live, cast.player), (played, by), (over, by)):
        results.report_result(match=match, wins={match.a_id: 1}, by=reporter)
    services.finish_event(event=over.event, by=by)

    trios = new_event(preset="trios")
    seat = entries.sign_up(event=trios, team="Knights", by=cast.player)
    deck_lists.register_deck(seat=seat, deck=known["deck_object"], by=cast.player)
    teams.invite(entry=seat.entry, username="opponent", by=cast.player)
    [absent] = entries.add_players(event=trios, names=["Zed"], by=by)
    attendance.mark_no_show(entry=absent, by=by)
    things = {
        "host": like.organisation.code,
        "player": seat.player_id,
        "open": trios.code,
        "team": seat.entry_id,
        "invitation": seat.entry.invitation,
        "lineup": [seat.pk],
        "seat": seat.pk,
        "absent": absent.pk,
        "live": live.event.code,
        "match": live.pk,
        "entry": own.pk,
        "opponent": other.pk,
        "live_seat": own.seats.get().pk,
        "penalty": penalties.give_penalty(seat=own.seats.get(), kind="caution", reason="Late", by=by).pk,
        "played": played.event.code,
        "played_match": played.pk,
        "over": over.event.code,
        "previewed": previewed.event.code,
        "previewed_match": previewed.pk,
        "results_file": b"round,player_a,player_b,wins_a,wins_b,draws\n1,Ann,Bob,1,0,0\n",
        "names_file": b"Owls: Ann, Bob\n",
    }
    return {f"api_{name}": thing for name, thing in things.items()}
