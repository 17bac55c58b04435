"""Studies in few words."""

from decks.builder.reading import read_deck
from decks.builder.services import rewrite_deck
from decks.builder.starters import starters_of
from decks.games.registry import GAMES
from engine.bots.batches import GAMES_A_BATCH
from tests.tournaments.simulations.bots import work
from tournaments.lab.planning import Terms
from tournaments.lab.reports import Report
from tournaments.lab.services import start_study

STARTERS = {slug: list(starters_of(game)) for slug, game in GAMES.items()}


def started(deck, by, **terms):
    terms = {"bot": "random", "games": 2, "seed": "seed"} | terms
    return start_study(terms=Terms(getattr(deck, "code", deck), **terms), by=by)


def report_of(study):
    study.refresh_from_db()
    return Report(study)


def studied(deck, by, **terms):
    study = started(deck, by, **terms)
    work()
    return report_of(study)


def in_parts_of(games, monkeypatch):
    monkeypatch.setitem(GAMES_A_BATCH, "random", games)


def rewrite(deck, text):
    contents = read_deck(text, deck.format)
    rewrite_deck(deck=deck, name=deck.name, contents=contents, revision=deck.latest().number, by=deck.owner)
