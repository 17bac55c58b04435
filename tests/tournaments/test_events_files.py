"""Exporting an event, and importing one."""

import csv
import json
from datetime import date

import pytest

from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused, Unreadable
from foundation.files.text import Source
from tests.tournaments import published
from tests.tournaments.running import entry, match_of, pair, placings, play, points, seat, statuses, win
from tournaments.events import attendance, cut, entries, exports, importing, penalties, results, services
from tournaments.events.models import Event, Player, Team
from tournaments.events.standings import standings_of

HEADER = "round,player_a,player_b,wins_a,wins_b,draws,stage\n"
NAMES = ["=1+1", "<b>", "@all", "Smith, Ann", 'The "Rock"', "007", "-x", "先導", "'=A1"]


@pytest.fixture
def imported(cast, classic):
    def read(text, name="results.csv", **chosen):
        source = Source(name, text.encode())
        return importing.import_event(
            source=source, name="Away", format=classic, date=date(2026, 1, 2), by=cast.organiser, **chosen
        )

    return read


@pytest.mark.parametrize("name", published.EVENTS)
def test_the_site_gives_the_published_standings(imported, name):
    event = imported(
        published.results_path(name).read_text(),
        tiebreaks=published.system_of(name),
        floor=published.floor_of(name),
    )
    rows = [
        {"rank": r.rank, "player": r.entry.name, "points": r.standing.score, **r.tiebreaks}
        for r in standings_of(event)
    ]
    published.assert_as_published(name, rows)


@pytest.mark.parametrize("file", ["results.csv", "event.json"])
@pytest.mark.parametrize(
    ("structure", "kind"), [("swiss", "single"), ("swiss", "double"), ("cut-only", "single")]
)
def test_an_export_imports_to_the_same_placings(new_event, imported, file, structure, kind):
    event = new_event(NAMES, structure=structure, cut=kind, cut_size=5 if structure == "swiss" else None)
    if structure == "swiss":
        results.report_result(match=pair(event).matches.first(), wins={}, double_loss=True, by=SYSTEM)
        for match in event.rounds.get().matches.undecided():
            win(match, match.a.name)
        entries.add_players(event=event, names=["Late"], by=SYSTEM)
        penalties.give_penalty(
            seat=seat(event, placings(event)[0]), kind="disqualification", reason="Dice", by=SYSTEM
        )
    play(event, begin_cut=True, winner=max)
    while cut.next_wave(event):
        play(event)
    copy = imported(exports.FILES[file](event), file)
    assert (placings(copy), points(copy), statuses(copy)) == (placings(event), points(event), statuses(event))
    assert (copy.structure, copy.cut, copy.state) == (structure, kind, "finished")
    assert Player.objects.count() == event.entries.count()


def test_names_stay_text_in_spreadsheets_and_chats(new_event):
    event = new_event(["=1+1", "<b>", "@all", "*x*"])
    pair(event)
    cells = {row["player"] for row in csv.DictReader(exports.standings_csv(event).splitlines())}
    assert cells == {"'=1+1", "<b>", "'@all", "*x*"}
    chat = exports.chat_text(event, "address")
    assert [chat.count(name) for name in (r"\<b\>", r"\*x\*", "@\u200ball", "@all")] == [2, 2, 2, 0]
    play_on = event.rounds.get().matches.of(entry(event, "=1+1")).get()
    win(play_on, "=1+1")
    assert ",'=1+1," in exports.results_csv(event)


def test_exports_hold_neither_previews_nor_hidden_lists(match, cast):
    event = match.event
    win(match, "player")
    attendance.change_entry(entry=match.a, earned_byes=2, by=SYSTEM)
    pair(event, preview=True)
    assert len(exports.results_csv(event).splitlines()) == 2
    assert "Round 2" not in exports.chat_text(event, "")
    assert not any(
        secret in exports.event_json(event) for secret in ("Wingal", event.seed, seat(event, "player").link)
    )
    services.publish_lists(event=event, published=True, by=SYSTEM)
    lists = json.loads(exports.event_json(event))["lists"]
    assert [(each["player"], sum(card["count"] for card in each["cards"])) for each in lists] == [
        ("player", 50),
        ("opponent", 50),
    ]


def test_an_imported_event_can_be_corrected_but_its_cut_cannot_be_left_stale(imported):
    event = imported(HEADER + "1,A,D,2,0,0,cut\n1,B,C,2,1,0,cut\n2,A,B,0,2,0,cut\n3,C,D,0,2,0,cut\n")
    assert (event.cut, event.cut_best_of, placings(event)) == ("single", 3, list("BADC"))
    with pytest.raises(Refused, match="played elsewhere"):
        win(match_of(event, "A", 1), "D", 2, correct=True, confirmed=True)
    win(match_of(event, "A", 2), "A", 2, correct=True)
    assert placings(event) == list("ABDC")
    services.delete_event(event=event, by=SYSTEM)
    assert not Event.objects.exists()


def test_the_names_of_an_imported_team_event_are_teams(imported):
    imported(HEADER + "1,Knights,Owls,2,1,0,\n", teams="seats", team_size=3)
    assert ([team.name for team in Team.objects.all()], Player.objects.count()) == (["Knights", "Owls"], 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "1,A,,2,0,0,\n", "2 to 10,000 players"),
        (HEADER + "1,A,Ａ,2,0,0,\n", "line 2"),
        (HEADER + "1,A,B,1,1,0,cut\n", "has no winner"),
        (HEADER + "1,A,B,1,0,0,\n1,A,C,1,0,0,\n", "line 3"),
        (HEADER.replace("stage", "place_a") + "1,A,B,1,0,0,first\n", "line 2: “first” is not a place"),
    ],
)
def test_a_bad_file_imports_nothing(imported, text, cause):
    with pytest.raises(Unreadable, match=cause):
        imported(text)
    assert Event.objects.count() == Player.objects.count() == 0


@pytest.mark.parametrize("file", ["results.csv", "event.json"])
def test_a_name_that_ends_like_a_number_keeps_its_disqualification(new_event, imported, file):
    event = new_event(["Ann 2.0", "Bob"])
    play(event)
    penalties.give_penalty(seat=seat(event, "Ann 2.0"), kind="disqualification", reason="Dice", by=SYSTEM)
    copy = imported(exports.FILES[file](event), file)
    assert (placings(copy), statuses(copy)["Ann 2.0"]) == (["Bob", "Ann 2.0"], "disqualified")
