"""The commands as scripts meet them: real processes, exit statuses and JSON."""

import json

import pytest

from tests.data import ODDITY, TD01, TD01_WITH_ODDITY, TD02, WINGAL, card_file, card_row

CLASSIC = ("--format", "vanguard-classic")


@pytest.fixture
def cardsite(module_site):
    for name, text in {"TD01.txt": TD01, "TD02.txt": TD02}.items():
        (module_site.home / name).write_text(text)

    def run(*arguments, status=0, files=None, **environment):
        for name, text in (files or {}).items():
            (module_site.home / name).write_text(text)
        done = module_site.run(*arguments, "--json", **environment)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done.stderr if status == 2 else json.loads(done.stdout)

    return run


def test_check_deck(cardsite):
    answer = cardsite("check_deck", "TD01.txt", *CLASSIC, "--on", "2013-01-01")
    assert (
        answer.items()
        >= {"legal": True, "verified": True, "size": 50, "problems": [], "warnings": []}.items()
    )
    short = {"short.txt": TD01.replace("4 TD01/016EN", "3 TD01/016EN")}
    answer = cardsite("check_deck", "short.txt", *CLASSIC, status=1, files=short)
    assert [problem["code"] for problem in answer["problems"]] == ["deck-size", "trigger-count"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("check_deck", "bad.txt", *CLASSIC), "bad.txt, line 2: this is binary data"),
        (("check_deck", "TD01.txt", "--format", "chess"), "The formats are: vanguard-classic"),
        (("import_cards", "--game", "vanguard", "bad.json"), "bad.json, line 3: this is not valid JSON"),
        (("simulate", "TD01.txt", *CLASSIC), "takes 2 deck files"),
        (("simulate", *CLASSIC, "--record", "TD01.txt"), "the records cannot be written"),
        (("replay", "bad.json"), "bad.json: "),
    ],
)
def test_input_that_cannot_be_used(cardsite, arguments, message):
    assert message in cardsite(
        *arguments, status=2, files={"bad.txt": "4 Wingal\n\0", "bad.json": "[\n{},\n{oops}]"}
    )


def test_import_then_refuse_to_simulate_what_is_not_automated(cardsite, module_site):
    files = {
        "cards.json": card_file(WINGAL, ODDITY, card_row("Bad", "X/1", power="lots")),
        "odd.txt": TD01_WITH_ODDITY,
    }
    report = cardsite("import_cards", "--game", "vanguard", "cards.json", files=files)
    assert (report["created"], report["updated"], [row["line"] for row in report["rejected"]]) == (1, 1, [4])
    assert cardsite("check_deck", "odd.txt", *CLASSIC)["legal"]
    assert "Clockwork Oddity" in cardsite(
        "simulate", "odd.txt", "TD02.txt", *CLASSIC, "--record", "none", status=2
    )
    assert not (module_site.home / "none").exists()


def test_output_is_utf_8_in_any_locale(cardsite):
    files = {"odd-name.txt": "4 Zzyzx"}
    answer = cardsite("check_deck", "odd-name.txt", *CLASSIC, status=1, files=files, PYTHONIOENCODING="ascii")
    assert "“Zzyzx”" in answer["problems"][-1]["message"]


def test_an_illegal_deck_is_not_simulated(cardsite):
    answer = cardsite("simulate", "few.txt", "TD02.txt", *CLASSIC, status=1, files={"few.txt": "4 Flogal"})
    assert "4 cards, not 50" in answer["problems"][0]


def test_a_seed_gives_the_same_bytes_in_any_process_however_the_games_are_split(cardsite, module_site):
    def run(jobs):
        arguments = (
            "--games",
            110,
            "--seed",
            7,
            "--bots",
            "standard,random",
            "--jobs",
            jobs,
            "--record",
            f"run{jobs}",
        )
        tally = cardsite("simulate", "TD01.txt", "TD02.txt", *CLASSIC, *arguments, PYTHONHASHSEED=str(jobs))
        return tally, [path.read_bytes() for path in sorted((module_site.home / f"run{jobs}").iterdir())]

    tally, records = run(1)
    assert run(2) == (tally, records)
    assert (tally["games"], sum(tally["wins"]), len(set(records))) == (110, 110, 110)
    assert [json.loads(record)["first"] for record in records[:4]] == [0, 1, 0, 1]


def test_replay(cardsite, module_site):
    tally = cardsite("simulate", *CLASSIC, "--games", 1, "--record", "one")
    [path] = (module_site.home / "one").iterdir()
    assert cardsite("replay", path) == {
        "valid": True,
        "winner": tally["wins"].index(1),
        "first_illegal": None,
    }
    record = json.loads(path.read_bytes())
    index = next(index for index, action in enumerate(record["actions"]) if action["do"] == "attack")
    record["actions"][index]["to"] = "back-centre"
    answer = cardsite("replay", "forged.json", status=1, files={"forged.json": json.dumps(record)})
    assert (answer["valid"], answer["first_illegal"]["index"], answer["first_illegal"]["rule"]) == (
        False,
        index,
        "V14",
    )
