"""Running an event in few words. Whatever names no actor is done by the system, which may do anything."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.contrib.auth.models import AnonymousUser
from django.db import connection

from foundation.accounts.actors import SYSTEM
from foundation.errors import Refused
from tournaments.events import results, rounds
from tournaments.events.models import Match, Seat
from tournaments.events.standings import placings_of, standings_of


def entry(event, name):
    return event.entries.get(name=name)


def seat(event, name):
    return Seat.objects.get(entry__event=event, player__name=name)


def guest(*seats):
    """A browser that has opened these seats' private links."""
    browser = AnonymousUser()
    browser.links = [each.link for each in seats]
    return browser


def pair(event, **options):
    return rounds.pair_next_round(event=event, **{"by": SYSTEM} | options)


def match_of(event, name, number=None):
    """Their latest match, or the one in that round."""
    matches = Match.objects.of(entry(event, name))
    return matches.get(round__number=number) if number else matches.last()


def win(match, name, games=1, lost=0, **options):
    wins = {each.pk: games if each.name == name else lost for each in match.entries}
    return results.report_result(match=match, wins=wins, **{"by": SYSTEM} | options)


def finish_round(round_, winner=min):
    """`winner` picks from the two names: unless told, the first in the alphabet wins."""
    for match in round_.matches.undecided():
        win(match, winner(each.name for each in match.entries))
    return round_


def play(event, count=1, winner=min, **options):
    return [finish_round(pair(event, **options), winner) for _ in range(count)][-1]


def tables(round_):
    """Such as {"AB", "C"}, where C has no opponent."""
    return {"".join(sorted(each.name for each in match.entries)) for match in round_.matches.all()}


def statuses(event):
    return dict(event.entries.values_list("name", "status"))


def points(event):
    return {row.entry.name: row.standing.score for row in standings_of(event)}


def placings(event):
    return [row.entry.name for row in placings_of(event)]


def together(*calls):
    """How many of these went through, when made at the same moment."""
    barrier = Barrier(len(calls))

    def attempt(call):
        barrier.wait()
        try:
            call()
        except Refused:
            return 0
        finally:
            connection.close()
        return 1

    with ThreadPoolExecutor(len(calls)) as pool:
        return sum(pool.map(attempt, calls))
