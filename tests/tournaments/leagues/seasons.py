"""Filling a season in few words."""

from datetime import date, timedelta

from foundation.accounts.actors import SYSTEM
from foundation.files.text import Source
from tests.tournaments.running import entry, play
from tournaments.events import entries, services
from tournaments.events.entrants import pasted
from tournaments.events.models import Match
from tournaments.leagues import divisions, legs
from tournaments.leagues.tables import tables_of

# Each is a round robin, whose placings follow from the wins alone.
ABCD = "A>B C>D, A>C B>D, A>D B>C"
DCBA = "B>A D>C, C>A D>B, D>A C>B"
BAC = "B>A, B>C, A>C"


def results_file(rounds):
    """`A>B C=D, A>C` is two rounds: A beats B and C draws with D, then A beats C. `_` is a space."""
    rows = ["round,player_a,player_b,wins_a,wins_b,draws"]
    for number, matches in enumerate(rounds.split(", "), 1):
        for match in matches.split():
            sign, score = (">", "1,0,0") if ">" in match else ("=", "0,0,1")
            rows.append(f"{number},{','.join(match.replace('_', ' ').split(sign))},{score}")
    return Source("results.csv", "\n".join(rows).encode())


def count(season, *events):
    """Imports each, a week apart, and gives the last."""
    for rounds in events:
        day = date(2026, 1, 2) + timedelta(weeks=season.legs.count())
        event = legs.import_event(season=season, source=results_file(rounds), date=day, by=SYSTEM)
    return event


def run(season, names, rounds=1, *, finish=True):
    """An event played here, in which the first in the alphabet always wins."""
    event = legs.new_event(season=season, by=SYSTEM)
    entries.add_entrants(event=event, entrants=pasted("\n".join(names), teams=event.is_for_teams), by=SYSTEM)
    if rounds:
        play(event, rounds)
    if rounds and finish:
        services.finish_event(event=event, by=SYSTEM)
    return event


def between(event, names):
    return Match.objects.of(entry(event, names[0])).of(entry(event, names[1])).get()


def place(division, names):
    entrants = pasted("\n".join(names), teams=division.season.is_for_teams)
    divisions.place(division=division, entrants=entrants, by=SYSTEM)


def lines(season, division=0):
    return {line.contender.name: line for line in tables_of(season)[division].lines}


def table(season, division=0):
    return [(name, line.points) for name, line in lines(season, division).items()]


def player(season, name):
    return season.organisation.players.get(name=name)
