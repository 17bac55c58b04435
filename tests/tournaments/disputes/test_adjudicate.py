"""`cardsite adjudicate` as scripts meet it."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from msgspec import structs

from engine.bots.estimates import NOTE
from engine.core import positions, records
from engine.core.messages import Action
from tests.data import ODDITY, card_file, card_row
from tests.engine.endgames import EXACT_ODDS, fight, fighter
from tests.engine.test_estimates import finished, overlooked
from tests.engine.vanguard.script import RP_10K_G2

HEALS, ODDS = EXACT_ODDS["vanguard: no heal of 3 in 12"]


@pytest.fixture
def adjudicate(tmp_path):
    def run(content, *flags, as_json=True):
        path, out = tmp_path / "game.json", io.StringIO()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            call_command("adjudicate", path, *flags, *["--json"] * as_json, stdout=out, stderr=io.StringIO())
            status = 0
        except CommandError as error:
            status = error.returncode
        except SystemExit as error:
            status = error.code
        return status, json.loads(out.getvalue()) if as_json else out.getvalue()

    return run


@pytest.mark.parametrize("name", ["vanguard", "vanguard-tag", "buddyfight", "farmilliar"])
def test_a_forced_win_is_certain(adjudicate, name):
    status, answer = adjudicate(positions.encode(overlooked(name)), "--games", "50")
    assert (status, answer["win_chance"], answer["interval"][1], answer["favourite"]) == (0, [1, 0], 1, 0)


def test_the_interval_holds_the_odds_of_one_check_and_the_seed_repeats_it(adjudicate):
    first, again, other = (adjudicate(positions.encode(HEALS), "--seed", seed)[1] for seed in "778")
    assert first["interval"][0] < ODDS < first["interval"][1]
    assert (first["games"], sum(first["wins"])) == (1000, 1000)
    assert first == again
    assert first["wins"] != other["wins"]


def test_it_warns_where_the_written_order_of_a_deck_has_counted(adjudicate):
    moves = (positions.Move(0, "attack"), positions.Move(1, "pass"))
    text = positions.encode(structs.replace(HEALS, actions=moves))
    earlier, later = (adjudicate(text, "--games", "1", "--after", after)[1]["warnings"] for after in "12")
    assert later[:-1] == earlier
    assert "2 cards left the decks in the order written" in later[-1]


def test_in_words_an_even_game_is_too_close_to_call(adjudicate):
    _, text = adjudicate(positions.encode(EXACT_ODDS["farmilliar: heads"][0]), "--games", "60", as_json=False)
    assert text.splitlines()[-2:] == ["Too close to call.", NOTE]


def test_a_record_is_judged_only_as_far_as_it_is_taken(adjudicate):
    _, record = finished("farmilliar")
    assert adjudicate(records.encode(record), "--games", "5")[1]["wins"][record.outcome.winner] == 5
    forged = records.encode(structs.replace(record, actions=(*record.actions[:9], Action(0, "cheat"))))
    status, answer = adjudicate(forged)
    assert (status, answer["index"], "actions[9] is illegal" in answer["error"]) == (1, 9, True)
    for after in ("0", "9"):
        status, answer = adjudicate(forged, "--after", after, "--games", "40")
        assert (status, 0 < answer["wins"][0] < 40) == (0, True)
    status, answer = adjudicate(forged, "--after", "11")
    assert (status, "the record has 10" in answer["error"]) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_as_people_save_it_gives_the_same(adjudicate, encoding):
    text = positions.encode(structs.replace(HEALS, names=("Zoë", "José")))
    saved = text.replace("\n", "\r\n").encode(encoding)
    assert adjudicate(saved, "--games", "30") == adjudicate(text, "--games", "30")


def written(**side):
    return positions.encode(fight("vanguard", "main", fighter(RP_10K_G2, **side), fighter(RP_10K_G2)))


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1"),
        ("[]", "This is no usable position or game record"),
        (b"\x89PNG\x00\x01", "not text"),
        (written()[:-20], "truncated"),
        (written().replace("cardsite-position", "other"), "neither"),
        (written().replace('"version": 1', '"version": 2'), "version 2"),
        (written().replace('"rules": "vanguard"', '"rules": "chess"'), "The rule sets are: vanguard, "),
        (written(damage=6), "board.sides[0].damage"),
        (written(hand=["Flogall"]), "Did you mean “Flogal”?"),
        (written() + " " * 200_000, "at most 200,000 characters"),
    ],
    ids=lambda value: value[:30] if len(value) < 50 else "",
)
def test_input_that_cannot_be_used(adjudicate, content, message):
    status, answer = adjudicate(content)
    assert status == 2
    assert "game.json" in answer["error"]
    assert message in answer["error"]


def test_as_a_process_it_uses_the_library_and_refuses_what_is_not_automated(module_site):
    files = {
        "cards.json": card_file(ODDITY, card_row("Plain Knight", "BT01/098EN")),
        "plain.json": written(hand=["Plain Knight"]),
        "odd.json": written(hand=["Clockwork Oddity"]),
        "typo.json": written(hand=["plain night"]),
    }
    for name, text in files.items():
        (module_site.home / name).write_text(text)
    assert module_site.run("import_cards", "--game", "vanguard", "cards.json").returncode == 0
    done = module_site.run("adjudicate", "plain.json", "--games", 5, "--json")
    assert (done.returncode, json.loads(done.stdout)["games"]) == (0, 5)
    assert "20 unknown cards did nothing" in done.stderr
    for arguments, message in (
        (["odd.json"], "not automated: Clockwork Oddity"),
        (["typo.json"], "hand[0]: there is no card “plain night”. Did you mean “Plain Knight”?"),
        (["plain.json", "--games", 10_001], "from 1 to 10,000"),
    ):
        done = module_site.run("adjudicate", *arguments)
        assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (2, True, False)
