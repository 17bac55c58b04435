"""Events through the REST API. Who may use each route is in tests/cardsite/routes."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from foundation.accounts.actors import SYSTEM
from tests.data import count_queries
from tests.tournaments.running import entry, pair, play, seat
from tournaments.events import deck_lists, entries, penalties, services, teams

NEW = {"name": "Cup", "format": "vanguard-classic"}


@pytest.fixture
def api(as_user, cast):
    def ask(line, data=None, *, by=cast.organiser, status=None, format="json"):
        method, path = line.split()
        response = getattr(as_user(by), method.lower())(f"/api/v1/{path}/", data, format=format)
        assert response.status_code == status if status else response.status_code < 300, response.text
        return response.json() if response.get("Content-Type") == "application/json" else response.text

    return ask


def report(api, match, winner=min, **options):
    won = winner(match["a"], match["b"], key=lambda side: side["name"])
    return api(
        f"PUT matches/{match['id']}/result", {"wins": {won["id"]: 1}, **options.pop("also", {})}, **options
    )


def names(rows):
    return "".join(row["entry"]["name"] for row in rows)


def test_an_event_from_its_names_to_its_export_and_back(api):
    chosen = {"preset": "top-4", "structure": "round-robin", "names": list("ABCDE")}
    event = "events/" + api("POST events", NEW | chosen, status=201)["code"]
    for number in range(1, 8):
        round_ = api(f"POST {event}/rounds", {"expected": number, "begin_cut": number == 6}, status=201)
        for match in round_["matches"]:
            report(api, match, max if round_["is_cut"] else min)
    assert (round_["title"], api(f"POST {event}/finish")["state"]) == ("Final", "finished")
    standings = api(f"GET {event}/standings", by=None)
    assert (names(standings), standings[1]["score"], standings[1]["record"]) == ("ABCDE", 9, [3, 1, 0])
    assert names(api(f"GET {event}/placings", by=None)) == "DCABE"
    omw = api(f"GET entries/{standings[0]['entry']['id']}/tiebreaks", by=None)[0]
    assert omw["value"] == standings[0]["tiebreaks"]["omw"] == pytest.approx((3 / 4 + 1 / 2 + 2 / 3) / 4)
    upload = SimpleUploadedFile("results.csv", api(f"GET {event}/export/results.csv", by=None).encode())
    copy = api("POST events/import", NEW | {"file": upload}, format="multipart", status=201)
    assert names(api(f"GET events/{copy['code']}/placings")) == "DCABE"


@pytest.mark.parametrize("format", ["json", "multipart"])
def test_what_is_left_out_is_left_to_the_preset_and_then_left_alone(api, format):
    event = api("POST events", NEW | {"preset": "regional", "cut_size": 16}, format=format)
    assert (event["needs_decks"], event["takes_guests"], event["cut_size"]) == (True, True, 16)
    assert api(f"PATCH events/{event['code']}", {"cap": 64}, format=format) == event | {"cap": 64}


def test_bad_names_create_no_event(api):
    assert "twice" in api("POST events", NEW | {"names": ["Ann", "ann"]}, status=400)["detail"]
    assert api("GET events")["count"] == 0


def test_what_needs_confirming_is_a_409(api, new_event):
    event = f"events/{new_event('ABCD', preset='knockout').code}"
    semi_finals = api(f"POST {event}/rounds")["matches"]
    for match in semi_finals:
        report(api, match)
    api(f"POST {event}/rounds")
    assert "already has a result" in report(api, semi_finals[0], max, status=409)["detail"]
    assert "are reset" in report(api, semi_finals[0], max, also={"correct": True}, status=409)["detail"]
    report(api, semi_finals[0], max, also={"correct": True, "confirmed": True})
    api(f"POST {event}/rounds/1/undo", {"confirmed": True}, status=409)
    api(f"POST {event}/rounds/2/undo", status=204)
    assert "discards 2 results" in api(f"POST {event}/rounds/1/undo", status=409)["detail"]


def test_a_preview_is_edited_out_of_sight_and_then_published(api, new_event):
    event = new_event("ABC")
    rounds = f"events/{event.code}/rounds"
    api(f"POST {rounds}", {"preview": True})
    api(f"POST {rounds}/1/by-hand", {"a": entry(event, "B").pk, "b": None})
    assert api(f"GET {rounds}", by=None) == []
    api(f"POST {rounds}/1/publish")
    [round_] = api(f"GET {rounds}", by=None)
    assert [(m["a"]["name"], m["reason"]) for m in round_["matches"] if not m["b"]] == [
        ("B", "Paired by hand")
    ]


def test_reports_and_calls_are_for_the_table_and_the_staff(api, match, cast):
    shown = api(f"GET matches/{match.pk}")
    assert report(api, shown, min, by=cast.player)["outcome"] == "waiting"
    assert report(api, shown, max, by=cast.opponent)["outcome"] == "disputed"
    assert len(api(f"GET matches/{match.pk}", by=cast.player)["private"]["reports"]) == 2
    assert api(f"GET matches/{match.pk}", by=cast.outsider)["private"] is None
    [call] = api(f"GET events/{match.event.code}/calls", by=cast.judge)["results"]
    assert (call["table"], call["kind"]) == (1, "disagreement")


def test_secrets_reach_only_those_who_may_know_them(api, new_event, cast):
    event = new_event(["Owls: A, B"], teams="seats", team_size=2)
    own = entries.sign_up(event=event, team="Knights", by=cast.player)
    teams.join(entry=own.entry, invitation=own.entry.invitation, by=cast.opponent)
    deck_lists.register_deck_log(seat=own, code="SECRET7", by=cast.player)
    match = pair(event).matches.get()
    penalties.give_penalty(seat=own, kind="warning", reason="Sleeves", by=SYSTEM)
    secrets = {"link": own.link, "invitation": own.entry.invitation, "list": "SECRET7", "penalty": "Sleeves"}
    secrets |= {"other link": seat(event, "A").link, "seed": event.seed}
    parts = ("", "/entries", "/rounds", "/standings", "/penalties", "/export/event.json")
    paths = [f"events/{event.code}{part}" for part in parts]
    paths += [f"entries/{own.entry_id}", f"seats/{own.pk}", f"matches/{match.pk}"]

    def known_to(user):
        text = str([api(f"GET {path}", by=user) for path in paths])
        return {name for name, secret in secrets.items() if secret in text}

    assert known_to(None) == known_to(cast.outsider) == set()
    assert known_to(cast.opponent) == {"invitation"}
    assert known_to(cast.player) == {"link", "invitation", "list", "penalty"}
    assert known_to(cast.judge) == secrets.keys() - {"seed"}
    services.publish_lists(event=event, published=True, by=SYSTEM)
    assert known_to(None) == {"list"}


def test_a_deck_check_counts_the_lines_as_the_list_gives_them(api, match):
    path = f"seats/{seat(match.event, 'player').pk}"
    lines = api(f"GET {path}/deck")["lines"]
    check = api(f"POST {path}/deck-checks", {"found": dict.fromkeys(range(len(lines)), 0)}, status=201)
    assert check["faults"] == [
        f"{each['name']}: 0 in the deck, {each['count']} on the list." for each in lines
    ]


def test_lists_take_as_many_queries_for_many_teams_as_for_few(api, new_event):
    def queries(size):
        event = new_event([f"A{n} & B{n}" for n in range(size)], teams="seats", team_size=2)
        play(event)
        paths = [f"GET events/{event.code}/{part}" for part in ("entries", "rounds", "standings", "log")]
        return [count_queries(lambda path=path: api(path)) for path in paths]

    queries(2)  # the first sign-in costs more
    assert queries(4) == queries(20)


@pytest.mark.parametrize(
    "far", [{"date": "9999-12-31"}, {"date": "0026-01-02"}, {"deck_deadline": "9999-12-30T12:00Z"}], ids=str
)
def test_a_year_that_is_a_slip_is_refused(api, far):
    assert "the year is from 1900 to 2999" in api("POST events", NEW | far, status=400)["detail"]
