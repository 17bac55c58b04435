import hashlib

import pytest

from tests.tournaments.online.sitting import challenge, format_of, fresh, online_round, work
from tournaments.events.models import Player, Score
from tournaments.online.models import Move


@pytest.fixture
def clients(two, as_user):
    return [as_user(each) for each in two]


def address(table):
    return f"/api/v1/tables/{table.code}/"


def post(client, path, status=200, **data):
    response = client.post(path, data, format="json")
    assert response.status_code == status, response.content
    return response.json()


def last_option(sight):
    return {"version": sight["version"], "action": sight["decision"]["options"][-1]["action"]}


def test_a_script_plays_a_bot_to_the_end_and_checks_the_seed(clients, classic, deck):
    client, terms = clients[0], {"format": classic.slug, "deck": deck.code, "others": [{"bot": "standard"}]}
    first = post(client, "/api/v1/tables/", 201, **terms)
    table = f"/api/v1/tables/{first['table']['code']}/"
    work()
    while (sight := client.get(table).json())["table"]["stage"] != "over":
        assert sight["games"][0]["seed"] == ""
        post(client, f"{table}moves/", **last_option(sight))
        work()
    [game] = sight["games"]
    assert (sight["score"], sight["winning_side"]) == ([0, 1], 1)  # whoever only passes loses
    assert hashlib.sha256(game["seed"].encode()).hexdigest() == first["games"][0]["seed_hash"]
    assert client.get(f"/games/{game['replay']}/record.json").json()["seed"] == game["seed"]
    assert [each["code"] for each in client.get("/api/v1/tables/").json()["results"]] == [
        first["table"]["code"]
    ]
    assert clients[1].get("/api/v1/tables/").json()["results"] == []


def test_a_poll_is_answered_in_full_only_after_a_change(table, clients):
    mover, watcher = clients[table.asked], clients[1 - table.asked]
    tag = watcher.get(address(table))["ETag"]
    assert watcher.get(address(table), headers={"If-None-Match": tag}).status_code == 304
    post(mover, f"{address(table)}moves/", **last_option(mover.get(address(table)).json()))
    assert watcher.get(address(table), headers={"If-None-Match": tag}).json()["version"] == 1


def test_a_move_again_is_harmless_and_each_fault_has_its_status(table, clients):
    seat, moves = table.asked, f"{address(table)}moves/"
    mover, other = clients[seat], clients[1 - seat]
    move = last_option(mover.get(address(table)).json())
    assert other.get(address(table)).json()["decision"] is None
    dance = {"seat": seat, "do": "dance"}
    assert "another player's move" in post(other, moves, 403, **move)["detail"]
    assert "not one of the choices" in post(mover, moves, 400, version=0, action=dance)["detail"]
    assert "not an action" in post(mover, moves, 400, version=0, action={"do": 7})["action"][0]
    assert post(mover, moves, **move) == post(mover, moves, **move)
    assert "moved on" in post(mover, moves, 409, version=0, action=dance)["detail"]
    assert Move.objects.count() == 1


def test_an_unknown_deck_is_refused_with_the_names_of_the_starters(clients):
    said = post(clients[0], "/api/v1/tables/", 400, format=format_of("vanguard").slug, deck="nothing")
    assert "There is no deck “nothing”. The starter decks are: " in said["detail"]


def test_a_challenge_is_joined_conceded_and_played_again(two, clients, deck):
    table = address(challenge(two[1], best_of=3))
    assert post(clients[0], f"{table}join/", deck=deck.code)["seat"] == 1
    post(clients[0], f"{table}concession/", game=1)
    work()
    assert [post(each, f"{table}ready/")["table"]["stage"] for each in clients] == ["between", "playing"]
    post(clients[1], f"{table}concession/", game=2, whole_match=True)
    work()
    assert clients[0].get(table).json()["score"] == [1, 2]
    assert [post(each, f"{table}rematch/")["table"]["stage"] for each in clients] == ["waiting", "playing"]


def test_an_events_match_is_played_and_judged(new_event, two, clients, cast, as_user, time):
    match = online_round(new_event).matches.get()
    for entry, user in zip(match.entries, two, strict=True):
        Player.objects.filter(name=entry.name).update(user=user)
    way_in, judge = f"/api/v1/matches/{match.pk}/tables/", as_user(cast.judge)
    assert judge.get(way_in).json() == [{"board": 0, "table": None, "obstacles": []}]
    assert [post(each, way_in)["table"]["stage"] for each in clients] == ["waiting", "playing"]
    table = match.tables.get()
    assert judge.put(f"{address(table)}pause/").json()["is_paused"]
    assert post(judge, f"{address(table)}time/", number=1, minutes=5)["players"][1]["seconds"] == 25 * 60
    assert not judge.delete(f"{address(table)}pause/").json()["is_paused"]
    post(clients[0], f"{address(table)}concession/", game=1)
    work()
    assert fresh(table).match.score == Score(0, 1)
