"""Stepping through a game, and its rewinds."""

import hashlib
import json
import re
from html import unescape

import pytest
from msgspec import structs

from engine.core.messages import Action
from engine.rulesets import RULE_SETS
from tests.tournaments.online.sitting import carry_on, challenge, lose
from tests.tournaments.play.games import played, stored
from tournaments.play.replays import replay_for


@pytest.fixture
def game(cast):
    return stored(played(), [cast.player, cast.opponent])


def shown_at(client, game, **query):
    return int(
        re.search(r'id="replay"[^>]* data-at="(\d+)"', client.get(game.get_absolute_url(), query).text)[1]
    )


def openings(record):
    return [event.step for event in record.events if event.kind == "turn"]


def test_a_link_names_a_moment_or_a_turn(game, client):
    last = len(game.record.actions)
    asked = [{}, {"at": 17}, {"at": last + 1}, {"at": "-3"}, {"at": "²"}, {"turn": 3}, {"turn": 999}]
    turns = openings(game.record)
    assert [shown_at(client, game, **query) for query in asked] == [0, 17, last, 0, 0, turns[2], turns[-1]]


def test_without_scripts_the_controls_are_links_that_pass_every_line_of_the_log(game, client):
    def onward(at, move):
        page = client.get(game.url_at(at)).text
        return int(re.search(rf'data-move="{move}"[^>]* href="\?at=(\d+)"', page)[1])

    turns, steps = openings(game.record), sorted({event.step for event in game.record.events})
    assert (onward(steps[9], "forward"), onward(steps[9], "back")) == (steps[10], steps[8])
    assert (onward(turns[2], "turnForward"), onward(turns[2], "turnBack")) == (turns[3], turns[1])
    assert (onward(0, "back"), onward(0, "end")) == (0, len(game.record.actions))


@pytest.mark.parametrize(("name", "first"), [("vanguard", "Set-up"), ("farmilliar", "Turn 1")])
def test_the_menu_offers_the_set_up_only_where_it_has_choices(db, client, name, first):
    page = client.get(stored(played(name)).get_absolute_url()).text
    assert re.search(r'name="turn"[^>]*><option [^>]* selected>([^:<]+)', page)[1] == first


def test_a_moment_is_the_table_after_so_many_actions(game, client):
    """V5: the loser ends with six damage, and nobody has any at the start."""
    assert game.record.outcome.rule == "V5"

    def damage_at(at):
        view = client.get(f"/api/v1/games/{game.code}/moments/{at}/").json()["view"]
        return [len(player["face_up_damage"] + player["face_down_damage"]) for player in view["players"]]

    last = len(game.record.actions)
    assert (damage_at(0), damage_at(last)[1 - game.winning_side]) == ([0, 0], 6)
    assert client.get(f"/api/v1/games/{game.code}/moments/{last + 1}/").status_code == 404


def test_the_games_of_a_challenge_link_to_each_other_and_to_no_others(cast, game, client):
    two = [cast.player, cast.opponent]
    lose(challenge(*two), two[0])
    table = lose(carry_on(lose(challenge(*two, best_of=3), two[1]), two), two[1])
    first, second = (each.stored.get_absolute_url() for each in table.games.order_by("number"))

    def linked_from(address):
        return re.findall(r'href="([^"]+)"[^>]*>Game (\d)</a>', client.get(address).text)

    assert linked_from(first) == linked_from(second) == [(first, "1"), (second, "2")]
    assert linked_from(game.get_absolute_url()) == []


def test_a_request_gives_a_dozen_frames_at_most(game, client):
    assert list(client.get(f"/games/{game.code}/frames/", {"at": range(20)}).json()) == list(
        map(str, range(12))
    )


def test_the_seed_is_the_one_whose_hash_was_shown(game, cast, as_user):
    told = as_user(cast.player).get(f"/api/v1/games/{game.code}/replay/").json()
    assert hashlib.sha256(told["seed"].encode()).hexdigest() == told["seed_hash"]
    record = as_user(cast.player).get(f"/games/{game.code}/record.json")
    assert json.loads(record.content)["seed"] == told["seed"]


def test_the_list_holds_ones_own_games(game, cast, as_user):
    listed = [game.code in as_user(user).get("/games/").text for user in (cast.player, cast.outsider, None)]
    assert listed == [True, False, False]


def test_a_game_links_to_the_others_of_its_score(match, client):
    seats = [entry.seats.get() for entry in match.entries]
    first, second, other_board = (
        stored(played(), seats=seats, match=match, board=board, number=number)
        for board, number in ((1, 1), (1, 2), (2, 1))
    )
    page = client.get(first.get_absolute_url()).text
    assert (second.code in page, other_board.code in page) == (True, False)


@pytest.mark.parametrize("name", RULE_SETS)
def test_rewinds_keep_what_they_abandoned(name, cast, as_user):
    record = played(name, ((30, 20), (35, 28), (32, 24)))
    game = stored(record, [cast.player])
    rewinds = replay_for(game, cast.player, "all").rewinds
    assert [(each.to, each.length, each.is_in_force, each.replays) for each in rewinds] == [
        (20, 10, True, True),
        (28, 7, False, True),
        (24, 8, True, True),
    ]
    assert [each.at for each in rewinds[1].abandoned] == list(range(28, 35))
    page = unescape(as_user(cast.player).get(game.url_at(24)).text)
    assert all(rewind.seed in page for rewind in record.rewinds)
    assert "no longer legal" not in page


def test_an_abandoned_course_is_told_as_it_was_played(db, cast):
    """Up to its rewind, this game is the one without."""
    plain, rewound = (
        replay_for(stored(played("vanguard", each)), cast.outsider) for each in ((), ((40, 20),))
    )
    lines = [line for each in rewound.rewinds[0].abandoned for line in each.lines]
    then = [
        line
        for turn in plain.turns
        for step, line in zip(turn.steps, turn.lines, strict=True)
        if 20 < step <= 40
    ]
    titles = {turn.title for turn in plain.turns}
    assert [line for line in lines if str(line) not in titles] == then != []


def test_abandoned_actions_that_were_never_legal_are_pointed_out(db, client):
    record = played("vanguard", ((30, 20),))
    forged = structs.replace(record.rewinds[0], abandoned=(Action(0, "ride", "Nobody"),))
    page = client.get(stored(structs.replace(record, rewinds=(forged,))).get_absolute_url()).text
    assert "Not all of the abandoned actions are legal" in page


def test_what_was_legal_at_a_fault_is_only_for_those_who_may_see_the_hands(cast):
    record = played()
    actions = (*record.actions[:9], Action(0, "ride", "Nobody"), *record.actions[10:])
    game = stored(structs.replace(record, actions=actions), [cast.player])
    own, public = (replay_for(game, reader).fault for reader in (cast.player, cast.outsider))
    assert (own.at, "Nobody" in own.tried, bool(own.legal)) == (9, True, True)
    assert public == (9, own.rule, "", "", ())
