"""The site's side: it sets the scene through the services, and afterwards reads the database.

It runs in a process of the site's own, which `Venue.backstage` starts.
"""

import datetime
import random
import sys
from collections import Counter, defaultdict
from functools import partial
from itertools import cycle, islice
from typing import Final

import msgspec
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from benchmarks.load.plans import Cast, Cookies, Pairing, Seated, Sizes, Stored, StoredResult
from decks.builder.starters import starters_of
from decks.formats.models import Format
from engine.bots.players import BOTS
from foundation.accounts.models import User
from foundation.audit.services import log_of
from tournaments.events import entrants, rounds, services
from tournaments.events.forms.floor import button_value
from tournaments.events.models import Event, Match, Player, Score, Source
from tournaments.lab.models import Study
from tournaments.lab.planning import Terms
from tournaments.lab.services import start_study
from tournaments.online import challenges
from tournaments.online.models import Move, Table
from tournaments.online.rebuilding import decks_of
from tournaments.online.refereeing import Referee

EARLIER_ROUNDS: Final = 4
FORMATS: Final = ("vanguard-classic", "buddyfight", "vanguard-classic", "farmilliar")
EVERY_NTH_FACES_A_BOT: Final = 3
MOST_EARLIER_MOVES: Final = 100
SIMULATED_GAMES: Final = 20_000  # of each matchup
STUCK_AFTER: Final = datetime.timedelta(seconds=15)
chance = random.Random(1)


def set_the_scene() -> None:
    sizes = msgspec.json.decode(sys.stdin.read(), type=Sizes)
    with transaction.atomic():
        organiser = User.objects.create(username="organiser")
        event = _event_under_way(sizes.players, organiser)
        pairings = [_pairing(match) for match in _latest_matches(event)]
        formats = islice(cycle(map(Format.objects.named, FORMATS)), sizes.games)
        seated = [each for number, format_ in enumerate(formats) for each in _game(number, format_)]
        deck = next(iter(starters_of(event.format.of_game)))
        start_study(terms=Terms(deck, games=SIMULATED_GAMES), by=organiser)
        cast = Cast(event.get_absolute_url(), _session(organiser), pairings, seated)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as the server does by itself within a minute
    sys.stdout.buffer.write(msgspec.json.encode(cast))


def _session(user: User) -> Cookies:
    browser = Client()
    browser.force_login(user)
    return {settings.SESSION_COOKIE_NAME: browser.cookies[settings.SESSION_COOKIE_NAME].value}


def _event_under_way(players: int, by: User) -> Event:
    names = [f"player{number}" for number in range(players)]
    event = services.create_event(
        name="Regional",
        format=Format.objects.named(FORMATS[0]),
        date=timezone.localdate(),
        preset="best-of-three",
        entrants=entrants.named(names, teams=False),
        by=by,
    )
    for user in User.objects.bulk_create(User(username=name) for name in names):
        Player.objects.filter(organisation=event.organisation, key=user.username).update(user=user)
    for _ in range(min(EARLIER_ROUNDS, players // 4)):
        rounds.pair_next_round(event=event, by=by).matches.update(source=Source.REPORTED, wins_a=2)
    rounds.pair_next_round(event=event, by=by)
    rounds.set_clock(event=event, running=True, by=by)
    return event


def _latest_matches(event: Event) -> list[Match]:
    return list(Match.objects.filter(round=event.rounds.last()).exclude(b=None).select_related("a", "b"))


def _pairing(match: Match) -> Pairing:
    score = chance.choice([Score(2, 0), Score(2, 1), Score(1, 2), Score(0, 2)])
    users = User.objects.filter(username__in=[entry.name for entry in match.entries])
    return Pairing(match.pk, button_value(match, score), {user.username: _session(user) for user in users})


def _game(number: int, format_: Format) -> list[Seated]:
    deck = next(iter(starters_of(format_.of_game).values()))
    bots = [] if number % EVERY_NTH_FACES_A_BOT else [challenges.Other("standard", deck)]
    people = [User.objects.create(username=f"online{number}-{seat}") for seat in range(2 - len(bots))]
    table = challenges.open_table(format=format_, deck=deck, others=bots, minutes=30, by=people[0]).table
    for guest in people[1:]:
        challenges.join_table(table=table, deck=deck, by=guest)
    _play_on(Table.objects.get(pk=table.pk), chance.randrange(MOST_EARLIER_MOVES))
    return [Seated(table.get_absolute_url(), _session(person)) for person in people]


def _play_on(table: Table, moves: int) -> None:
    """A game in its middle has more to draw than a new one."""
    referee = Referee(table)
    bots = [BOTS["standard"](table.rules, "earlier", deck) for deck in decks_of(table.current)]
    for _ in range(moves):
        if decision := referee.live.decision:
            action = bots[decision.seat].choose(partial(referee.live.view, decision.seat), decision)
            trial = referee.live.clone()
            trial.apply(action)
            if not trial.outcome:
                referee.take(action)
    referee.carry_on()


def read_the_database() -> None:
    event = Event.objects.get()
    reported: dict[str, list[str]] = defaultdict(list)
    for name in log_of(event).filter(verb="reported").values_list("user__username", flat=True):
        reported[name].append(name)
    decisions = Counter(log_of(event).filter(verb__in=["decided", "corrected"]).values_list("details__match"))
    results = {
        match.pk: StoredResult(
            button_value(match, match.score) if match.score else "",
            [name for entry in match.entries for name in reported[entry.name]],
            decisions[match.pk,],
        )
        for match in _latest_matches(event)
    }
    moves, stuck = {}, []
    for table in Table.objects.all():
        made = Move.objects.filter(game__table=table).values_list("version", "action")
        moves[table.get_absolute_url()] = list(made)
        if table.halt or (table.job_id and table.changed_at < timezone.now() - STUCK_AFTER):
            stuck.append(table.get_absolute_url())
    sys.stdout.buffer.write(msgspec.json.encode(Stored(results, moves, stuck, Study.objects.get().played)))
