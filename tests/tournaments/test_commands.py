"""`standings` and `pair`. None of these tests may use the database, and so neither can the commands."""

import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.site import Site
from tests.tournaments import published

HEADER = "round,player_a,player_b,wins_a,wins_b,draws\n"
TWO_ROUNDS = f"{HEADER}1,Ann,Bo,2,0,0\n1,Cy,Di,2,1,0\n1,Ed,,2,0,0\n2,Ann,Cy,2,0,0\n2,Ed,Di,1,1,0\n"


def output_of(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.fixture
def run(tmp_path):
    def lines_of(command, results, *flags, players=None):
        (tmp_path / "results.csv").write_text(results, encoding="utf-8")
        if players is not None:
            (tmp_path / "players.txt").write_text(players, encoding="utf-8")
            flags = (*flags, "--players", tmp_path / "players.txt")
        return output_of(command, tmp_path / "results.csv", *flags).splitlines()

    return lines_of


@pytest.mark.parametrize("event", published.EVENTS)
def test_published_standings(event):
    flags = "--tiebreaks", published.system_of(event), "--floor", published.floor_of(event)
    output = output_of("standings", published.results_path(event), *flags)
    published.assert_as_published(event, list(csv.DictReader(output.splitlines())))


def test_standings_are_plain_csv_in_which_names_stay_text(run):
    assert run("standings", f'{HEADER}1,=1+1,"Lee, Jo",2,1,0') == [
        "rank,player,points,omw,gw,ogw",
        f"1,'=1+1,3,{1 / 3},{2 / 3},{1 / 3}",
        f'2,"Lee, Jo",0,1.0,{1 / 3},{2 / 3}',
    ]


def test_standings_by_wins_with_another_floor(run):
    lines = run("standings", f"{HEADER}1,A,B,1,0,0", "--tiebreaks", "wins", "--floor", ".25")
    assert lines == ["rank,player,wins,omw,oomw", "1,A,1,0.25,1.0", "2,B,0,1.0,0.25"]


@pytest.mark.parametrize("floor", ["33", "1/0", "-0.1", "nan", "1e-999999999", ""])
def test_a_floor_that_is_no_rate(run, floor):
    with pytest.raises(CommandError, match="from 0 to 1"):
        run("standings", HEADER, f"--floor={floor}")


def test_those_of_the_last_round_are_paired(run):
    assert run("pair", TWO_ROUNDS) == ["table,player_a,player_b", "1,Ann,Di", "2,Ed,Cy"]


def test_a_list_brings_drops_and_late_entrants(run, capsys):
    lines = run("pair", TWO_ROUNDS, players='Name\n ann\n\nED,\n"Lee, Jo"\nCy\nDi\n')
    assert lines[1:] == ["1,Ann,Di", "2,Ed,Cy", '3,"Lee, Jo",']
    assert "late entrants, on no points: Lee, Jo." in capsys.readouterr().err


def test_round_one_goes_by_the_seed(run):
    def paired(seed):
        return tuple(run("pair", HEADER, "--seed", seed, players="A\nB\n'=1+1"))

    assert paired(1) == paired(1)
    assert {paired(seed)[-1] for seed in range(30)} == {"2,A,", "2,B,", "2,'=1+1,"}


def test_a_rematch_comes_with_a_warning(run, capsys):
    [answer] = run("pair", f"{HEADER}1,A,B,2,0,0", "--json")
    assert json.loads(answer) == {"pairings": [{"table": 1, "player_a": "A", "player_b": "B"}]}
    assert "rematch. See table 1." in capsys.readouterr().err


@pytest.mark.parametrize(
    ("results", "players", "message"),
    [
        (HEADER, None, "give --players"),
        (HEADER, "\n", "players.txt, line 1: the file names nobody"),
        (HEADER, "Ann\nBo\nann", "players.txt, line 3: Ann is also on line 1"),
        (HEADER, f"Ann\n{'x' * 61}", "players.txt, line 2: the name"),
        (f"{HEADER}1,A,B,,,", None, "results.csv, line 2: A against B has no result"),
    ],
)
def test_input_that_cannot_be_used(run, results, players, message):
    with pytest.raises(CommandError, match=message) as refusal:
        run("pair", results, players=players)
    assert refusal.value.returncode == 2


@pytest.mark.parametrize("command", ["standings", "pair"])
def test_processes_agree_and_make_no_database(tmp_path, command):
    (tmp_path / "results.csv").write_text(HEADER + "".join(f"1,A{n},B{n},2,0,0\n" for n in range(21)))
    done = Site(tmp_path).run(command, "results.csv")
    assert (done.returncode, done.stdout) == (0, output_of(command, tmp_path / "results.csv"))
    assert not list(tmp_path.glob("*.sqlite3"))
