"""The examples that stand in the manual's tables."""

import pytest

from decks.builder.reading import read_deck
from decks.cards.automation.switching import switch_off
from decks.cards.editing import correct_cards
from decks.cards.models import Card
from decks.cards.search.results import Results
from foundation.accounts.actors import SYSTEM
from tests.data import WINGAL, card_row, import_rows
from tests.docs.manual import rows_under
from tournaments.events.entrants import pasted
from tournaments.events.rounds import pair_next_round
from tournaments.events.shorthand import read_typed

SEARCH, FILES = "docs/reference/search.md", "docs/reference/files.md"


@pytest.fixture
def library(db, client):
    """The starter cards, and one of each kind that they lack."""
    client.get("/cards/")  # the routes bring the format filter
    import_rows(
        WINGAL,
        card_row("Ash", "BT20/001EN", race="Human", rarity="RRR", effect="[ACT](VC):Soul-Charge 1."),
        card_row("Birch", "BT20/002EN", type="Trigger Unit", grade=0, trigger="?"),
        card_row(
            "Cedar", "BT20/003EN", effect='You may have up to sixteen cards named "Cedar" in your deck.'
        ),
    )
    correct_cards(corrections=[(Card.objects.get(name="Ash"), {"power": "8000"})], by=SYSTEM)
    switch_off(card=Card.objects.get(name="Wingal"), reason="Misread.", by=SYSTEM)


def test_every_query_finds_cards(library):
    queries = [query for written, _ in rows_under(SEARCH, "Cards") for query in written]
    found = {query: Results(query, by=SYSTEM) for query in queries}
    assert [query for query, results in found.items() if not results] == []
    assert [query for query, results in found.items() if results.is_forgiving] == ["blastr blade"]


def test_every_way_to_write_four_copies_gives_four(classic):
    ways, meaning = rows_under(FILES, "Deck lists")[0]
    assert meaning.startswith("four copies")
    read = {way: [(line.count, line.name) for line in read_deck(way, classic).lines] for way in ways}
    assert read == {way: [(4, "Wingal")] for way in ways}


def test_every_way_to_write_a_team_seats_its_players():
    ways, _ = rows_under(FILES, "Lists of players")[0]
    assert [[list(team.players) for team in pasted(way, teams=True)] for way in ways] == [
        [["Ann", "Bob"]]
    ] * 2


def test_every_typed_result_is_read_as_the_guide_says(cast, new_event):
    event = new_event([f"Player {number}" for number in range(24)], best_of=3)
    round_ = pair_next_round(event=event, by=cast.organiser)
    lines = [
        line for written, _ in rows_under("docs/guides/organisers.md", "Enter results") for line in written
    ]
    read = {line: read_typed(round_, line) for line in lines if "." not in line}  # a seat needs a team
    assert {line: (typed.match.table, *typed.score[:3], typed.correct) for line, typed in read.items()} == {
        "12 a": (12, 2, 0, 0, False),
        "12 b": (12, 0, 2, 0, False),
        "12 2-1": (12, 2, 1, 0, False),
        "12 1-1-1": (12, 1, 1, 1, False),
        "12 d": (12, 0, 0, 1, False),
        "12 x": (12, 0, 0, 0, False),
        "12 b!": (12, 0, 2, 0, True),
    }
