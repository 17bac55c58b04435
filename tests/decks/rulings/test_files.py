"""Rulings as CSV."""

import csv
import io
import json
from datetime import date, datetime

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from decks.cards.editing import remove_card
from decks.cards.models import Card
from decks.formats.services import create_format, delete_format
from decks.rulings.models import Change, Ruling
from decks.rulings.sheets import export_rulings
from decks.rulings.shipped import load_shipped_rulings
from decks.rulings.succession import Link, faulty_links
from foundation.accounts.actors import SYSTEM
from foundation.errors import Unreadable
from foundation.files.dates import Dates
from tests.data import card_row, import_rows, workbook
from tests.decks.rulings.making import counts, import_text, position, publish

HEADER = "Id,Game,Question,Answer,Source,Date,Superseded by\n"


def exported():
    return export_rulings(by=SYSTEM)[0]


def everything():
    return {
        r.slug: (r.content, r.is_shipped, r.superseded_by and r.superseded_by.slug)
        for r in Ruling.objects.whole()
    }


def wipe():
    Ruling.objects.update(superseded_by=None)
    Ruling.objects.all().delete()


def chain(*links):
    return HEADER + "".join(
        f"{slug},vanguard,{slug}?,No.,Us,2020-01-01,{successor}\n" for slug, successor in links
    )


def test_a_fresh_site_gets_everything_back_though_it_lacks_the_cards_and_formats(cast, classic, client):
    import_rows(card_row("Okapi, the Shy", "BT90/001EN", power=11000))
    own = create_format(
        like=classic, name="Ours", about="", rules=classic.rules, keeps_lists=True, by=cast.player
    )
    first = publish(
        "=1+1?",
        answer='- "No";\r\n\r\n\'@never',
        cards=["Okapi, the Shy", "Wingal"],
        keywords=["Boost", "Lock"],
        rules=["V16", "T1"],
        formats=[own.slug, "vanguard-classic"],
        position=position(attacker="Okapi, the Shy"),
        supersedes=Ruling.objects.filter(game="vanguard").first(),
    )
    publish("Later?", supersedes=first)
    before, text = everything(), exported()
    assert not any(cell[:1] in tuple("=+-@") for row in csv.reader(io.StringIO(text)) for cell in row)
    wipe()
    remove_card(card=Card.objects.get(name="Okapi, the Shy"), by=SYSTEM)
    delete_format(format=own, by=SYSTEM)
    load_shipped_rulings()

    report = import_text(text)
    assert (counts(report), report.rejected) == ((2, 1, len(before) - 3), [])
    assert [remark.column for remark in report.warnings] == ["Cards", "Formats"]
    assert everything() == before
    assert "It agrees" in client.get(first.get_absolute_url()).text
    changes, again = Change.objects.count(), import_text(text)
    assert (counts(again), again.warnings, Change.objects.count()) == ((0, 0, len(before)), [], changes)


words = st.text(st.sampled_from([*"=+-@'\",;|\t\r\n \ufeff\xa0\u2028é1a", "☃"]), max_size=12).map(
    lambda t: t + "?"
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words, words, words)
def test_any_text_comes_back(no_rulings, question, answer, source):
    with transaction.atomic():
        publish(question, answer=answer, source=source)
        before, text = everything(), exported()
        wipe()
        import_text(text)
        assert everything() == before
        transaction.set_rollback(True)


def test_a_file_without_ids_updates_its_rulings_and_leaves_the_columns_that_it_lacks(no_rulings):
    header = "Our rulings\n\ncard name;QUESTION;Answer;Source;Date;Shelf\n"
    rows = "Wingal;Twice?;No.;Us;30.04.2012;x\nFlogal;Twice?;No.;Us;2012-04-30;\n"
    report = import_text(header + rows, game="vanguard")
    assert (counts(report), report.unread_columns) == ((2, 0, 0), ["Shelf"])
    report = import_text("Game,Card,Question,Answer\nCardfight!! Vanguard,Wingal,Twice?,Yes.")
    assert [str(remark) for remark in report.changes] == ["rulings.csv, line 2, column Answer: Twice?"]
    assert [(r.answer, r.date) for r in Ruling.objects.all()] == [
        (a, date(2012, 4, 30)) for a in ("Yes.", "No.")
    ]


def test_a_dry_run_reports_the_same_and_writes_nothing(no_rulings):
    text = chain(("a", "b"), ("b", ""), ("c", "c"))
    dry = import_text(text, dry_run=True)
    assert not Ruling.objects.exists()
    real = import_text(text)
    assert (counts(dry), dry.rejected) == (counts(real), real.rejected)
    assert counts(real) == (2, 0, 0)


def test_a_faulty_row_is_named_by_line_and_column_and_the_rest_is_imported(no_rulings):
    written = io.StringIO()
    csv.writer(written).writerows(
        [
            ["Id", "Game", "Question", "Answer", "Source", "Date", "Rules", "Position"],
            ["good", "vanguard", "Two\nlines?", "No.", "Us", "2020-01-01"],
            ["good", "vanguard", "Twin?", "No.", "Us", "2020-01-01"],
            ["new", "vanguard", "Reserved?", "No.", "Us", "2020-01-01"],
            ["", "chess", "Game?", "No.", "Us", "2020-01-01"],
            ["", "vanguard", "Date?", "No.", "Us", "01/02/2020"],
            ["", "vanguard", "Two faults?", "", "Us", "2020-01-01", "V999"],
            ["", "vanguard", "Wrong?", "No.", "Us", "2020-01-01", "", position(expect={"1": {"damage": 2}})],
            ["", "vanguard", "Spills?", "No.", "Us", "2020-01-01", "", "", "over"],
        ]
    )
    report = import_text(written.getvalue())
    assert [(remark.line, remark.column) for remark in report.rejected] == [
        *(
            (4, "Id"),
            (5, "Id"),
            (6, "Game"),
            (7, "Date"),
            (8, "Answer"),
            (8, "Rules"),
            (9, "Position"),
            (10, ""),
        )
    ]
    assert report.rejected[6].message == "expect.1.damage: expected 2, but the engine gives 3."
    assert list(everything()) == ["good"]


def test_a_file_cannot_close_a_circle_or_put_a_ruling_back_in_force(no_rulings):
    import_text(chain(("a", "b"), ("b", "")))
    report = import_text(chain(("a", ""), ("b", "c"), ("c", "a"), ("d", "e"), ("e", "gone"), ("f", "a")))
    assert [remark.line for remark in report.rejected] == [3, 4, 5, 6]
    assert {slug: successor for slug, (_, _, successor) in everything().items()} == {
        "a": "b",
        "b": None,
        "f": "a",
    }


@given(st.dictionaries(st.sampled_from("abcdef"), st.sampled_from(["", *"abcdefg"])))
def test_whatever_is_wanted_every_chain_ends_in_a_ruling(successors):
    stored = {"a": Link("x", "b"), "b": Link("x", "c"), "c": Link("x", "")}
    wanted = {slug: Link("x", successor) for slug, successor in successors.items()}
    faults = faulty_links(stored, wanted)
    links = stored | {slug: link for slug, link in wanted.items() if slug not in faults}
    for slug in links:
        for _ in links:
            slug = links[slug].successor or slug
        assert not links[slug].successor


def test_a_file_cannot_change_a_shipped_ruling(db):
    shipped = Ruling.objects.first()
    report = import_text(f"Id,Question,Answer\n{shipped.slug},Mine?,Mine.")
    assert (counts(report), "stays as it is" in report.warnings[0].message) == ((0, 0, 1), True)
    assert Ruling.objects.first().question == shipped.question


def test_a_workbook_is_read_with_its_dates(no_rulings):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Rulings")
    sheet.append(["Question", "Answer", "Source", "Date"])
    sheet.append(["How many?", 4, "Us", datetime(2012, 4, 1)])
    book.save(saved)
    import_text(saved.getvalue(), game="farmilliar")
    assert list(Ruling.objects.values_list("answer", "date")) == [("4", date(2012, 4, 1))]


@pytest.mark.parametrize(
    "column",
    [
        ["2012-04-01"],
        ["2012/4/1"],
        ["2012-04-01T10:00:00"],
        ["1.4.2012"],
        ["1st April 2012"],
        ["Apr 1, 2012"],
        ["01-Apr-12"],
        ["01.04.12"],
        ["4/1/12", "4/30/12"],
        ["01/04/2012", "30/04/2012"],
        ["4/1/2012 0:00", "4/30/2012 0:00"],
    ],
)
def test_dates_are_read_as_they_are_saved(column):
    assert Dates(column).read(column[0]) == date(2012, 4, 1)


@pytest.mark.parametrize(
    "column",
    [
        ["1/4/2012"],
        ["1/4/2012", "30/4/2012", "4/30/2012"],
        ["31/31/2012"],
        ["41000"],
        ["1/4/12"],
        ["12-04-30"],
    ],
)
def test_a_doubtful_date_is_not_guessed(column):
    with pytest.raises(ValueError, match="Write"):
        Dates(column).read(column[0])


@pytest.mark.parametrize("text", ["", "Name,Number\nWingal,1", 'Question,Answer\n"open,No.'])
def test_an_unreadable_file_is_refused_with_its_line(db, text):
    with pytest.raises(Unreadable, match=r"rulings\.csv, line \d"):
        import_text(text)


def test_the_commands(no_rulings, tmp_path, capsys):
    def run(*arguments):
        call_command(*arguments, "--json")
        return json.loads(capsys.readouterr().out)

    publish(), publish(game="buddyfight")
    path = tmp_path / "rulings.csv"
    assert run("export_rulings", path, "--game", "vanguard") == {"exported": 1}
    wipe()
    assert [run("import_rulings", path, *flags)["created"] for flags in (["--dry-run"], [], [])] == [1, 1, 0]
    for command in ("import_rulings", "export_rulings"):
        with pytest.raises(CommandError, match="No such file") as error:
            call_command(command, tmp_path / "missing" / "rulings.csv")
        assert error.value.returncode == 2


def test_an_export_that_was_saved_as_a_workbook_changes_nothing(no_rulings):
    publish("=1+1?", answer="-5000 power.", source="@judge")
    rows = list(csv.reader(io.StringIO(exported().lstrip("\ufeff"))))
    assert "'=1+1?" in rows[1]
    assert counts(import_text(workbook(Rulings=rows))) == (0, 0, 1)
