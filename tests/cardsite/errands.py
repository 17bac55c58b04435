"""A job of every kind, as a user asks for it. An errand yields its job, then checks what came of it."""

import json
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile

from decks.cards import tasks as card_tasks
from decks.cards.models import Card
from decks.rulings import tasks as ruling_tasks
from decks.rulings.models import Ruling
from engine.core import positions
from engine.rulesets import RULE_SETS
from tests.data import ODDITY, WINGAL, card_file
from tests.tournaments.lab.studying import in_parts_of
from tests.tournaments.online import sitting
from tests.tournaments.running import pair, points
from tests.tournaments.simulations.bots import sources, with_decks, work
from tournaments.disputes import asking, cases
from tournaments.disputes.models import Finding
from tournaments.lab.planning import Terms
from tournaments.lab.services import start_study
from tournaments.online import moves
from tournaments.simulations.services import simulate_event, simulate_match

ERRANDS = {}


class Kit(NamedTuple):
    cast: object
    new_event: object
    fixture: object


def errand(kind):
    return lambda function: ERRANDS.setdefault(kind, function)


@errand("cards.import")
def import_cards(kit):
    upload = SimpleUploadedFile("cards.json", card_file(WINGAL, ODDITY).encode())
    yield card_tasks.request_import(game="vanguard", uploads=[upload], dry_run=False, by=kit.cast.editor)
    assert Card.objects.filter(name=ODDITY["name"]).count() == 1


@errand("cards.public-lists")
def get_public_lists(kit):
    kit.fixture("small_lists")
    yield card_tasks.request_public_lists(by=kit.cast.editor)
    assert Card.objects.filter(name__in=[ODDITY["name"], "Spark", "Imp"]).count() == 3


@errand("rulings.import")
def import_rulings(kit):
    upload = SimpleUploadedFile(
        "rulings.csv", b"question,answer,source,date\nMay I ride twice?,No.,Us,2026-01-01"
    )
    yield ruling_tasks.request_import(file=upload, game="vanguard", dry_run=False, by=kit.cast.owner)
    assert Ruling.objects.filter(question="May I ride twice?").count() == 1


@errand("simulations.order")
def simulate_a_whole_event(kit):
    event = with_decks(kit.new_event("ABCD", planned_rounds=2), kit.cast.organiser)
    yield simulate_event(event=event, by=kit.cast.organiser).job
    event.refresh_from_db()
    assert (event.state, sources(event)) == ("finished", ["simulated"] * 4)


@errand("lab.study")
def study_a_deck(kit):
    in_parts_of(4, kit.fixture("monkeypatch"))
    study = start_study(terms=Terms(kit.fixture("deck").code, games=5, bot="random"), by=kit.cast.player)
    yield study.job
    study.refresh_from_db()
    assert [study.tally_of((0, opponent)).games for opponent in (1, 2, 3, 4)] == [5] * 4


@errand("online.bot-moves")
def move_for_a_bot(kit):
    table = table_awaiting_a_bot(kit.cast.player)
    yield table.job
    now = sitting.fresh(table)
    assert (now.version > table.version, now.asked) == (True, 0)


def table_awaiting_a_bot(player):
    table = sitting.challenge(player, bots=1)
    while not (table := sitting.fresh(table)).job:
        sitting.next_move(table, [player])()
    return table


@errand("online.check-game")
def report_a_finished_game(kit):
    match = sitting.online_round(kit.new_event).matches.get()
    table, people = sitting.sit(match)
    moves.concede(table=sitting.play(table, people, 6), game=1, by=people[0])
    yield sitting.fresh(table).job
    assert points(match.event) == {match.a.name: 0, match.b.name: 3}
    assert (sources(match.event), match.games.count()) == (["refereed"], 1)


def paired(kit):
    return pair(with_decks(kit.new_event("AB"), kit.cast.organiser)).matches.get()


def case_on(match, kit):
    return cases.open_case(match=match, topic="result", text="Who won?", by=kit.cast.judge)


def five_damage_each(case):
    vanguards = {"A": "Knight of Silence, Gallatin", "B": "Dragon Knight, Nehalem"}  # of their decks
    sides = [{"circles": {"vanguard": vanguards[each.name]}, "damage": 5} for each in case.match.entries]
    board = {"turn": 9, "phase": "battle", "sides": sides}
    document = {"format": "cardsite-position", "version": 1, "rules": "vanguard", "board": board}
    return positions.decode(json.dumps(document), RULE_SETS)


@errand("disputes.verify")
def verify_a_record(kit):
    simulate_match(match=(match := paired(kit)), by=kit.cast.organiser)
    work()
    yield case_on(match, kit).findings.get().job
    match.refresh_from_db()
    report = Finding.objects.get().report
    assert (report.verdict, report.side) == ("valid", int(match.score.b > match.score.a))


@errand("disputes.resolve")
def resolve_a_position(kit):
    case = case_on(paired(kit), kit)
    yield asking.ask_to_resolve(case=case, position=five_damage_each(case), by=kit.cast.judge).job
    assert Finding.objects.get().report.verdict == "possible"


@errand("disputes.estimate")
def estimate_a_game(kit):
    case = case_on(paired(kit), kit)
    patch = kit.fixture("monkeypatch").setattr
    patch("tournaments.disputes.examining.estimating.PLAYOUTS_A_PART", 25)  # so that it has several
    patch("engine.bots.planning.EFFORT_BY_TURNS", {1: 50})
    yield asking.ask_to_estimate(case=case, position=five_damage_each(case), games=100, by=kit.cast.judge).job
    report = Finding.objects.get().report
    assert "of 100 playouts" in report.headline, report
