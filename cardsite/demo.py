"""Samples for a new site, made through the same services as everything else."""

from datetime import timedelta
from itertools import cycle
from random import choice

from django.db import transaction
from django.utils import timezone

from cardsite.models import Milestone
from decks.builder.models import Deck
from decks.builder.reading import read_deck
from decks.builder.services import create_deck, delete_deck
from decks.cards.models import Card, Printing
from decks.formats.models import Format
from decks.games.registry import GAMES
from decks.rulings import questions
from foundation.accounts.actors import SYSTEM, Actor, require_owner
from foundation.accounts.models import User
from foundation.accounts.services import free_username
from foundation.audit.services import audit
from foundation.jobs import runner
from foundation.jobs.models import Job
from foundation.locks import take_lock
from tournaments.events import deck_lists, entries, results, rounds, services
from tournaments.events.models import Event, Organisation
from tournaments.leagues import legs, seasons
from tournaments.leagues.adjustments import adjust
from tournaments.simulations.services import simulate_match

FORMAT = "vanguard-classic"
PLAYERS = [f"Sample {name}" for name in ("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch")]
QUESTIONS = [
    ("If Wingal boosts a unit that is not Blaster Blade, how much power does it add?", "Wingal"),
    ("Can I use Blaster Blade's ability if all my damage is already face down?", "Blaster Blade"),
]


def has_samples() -> bool:
    return User.objects.filter(is_sample=True).exists()


@transaction.atomic
def fill_empty_site() -> None:
    take_lock("demo")
    if not _is_empty():
        return
    Milestone.objects.create(name="demo")
    host = User.objects.create_user(free_username("samples"), is_sample=True)
    format_ = Format.objects.named(FORMAT)
    decks = [
        create_deck(
            name=deck.name, contents=read_deck(deck.text, format_), visibility=Deck.Visibility.PUBLIC, by=host
        )
        for deck in format_.of_game.starter_decks
    ]
    finished = _event("Sample cup", days_ago=7, players=7, decks=decks, host=host)
    for _ in range(3):
        _simulate_round(finished, host)
    services.finish_event(event=finished, by=host)
    running = _event("Sample shop night", days_ago=0, players=5, decks=decks, host=host)
    _simulate_round(running, host)
    rounds.pair_next_round(event=running, by=host)
    _season([finished, running], host)
    for text, card in QUESTIONS:
        questions.ask(game=format_.of_game, text=text, cards=[card], by=host)


def _is_empty() -> bool:
    imported = Card.objects.filter(printed_text__isnull=False)
    beyond_the_starters = Printing.objects.count() > sum(len(game.starter_cards) for game in GAMES.values())
    made = (Milestone.objects.filter(name="demo"), User.objects.filter(is_superuser=False), imported)
    return not (beyond_the_starters or any(rows.exists() for rows in (*made, Deck.objects, Event.objects)))


def _event(name: str, *, days_ago: int, players: int, decks: list[Deck], host: User) -> Event:
    date = timezone.localdate() - timedelta(days=days_ago)
    event = services.create_event(
        name=name, format=decks[0].format, date=date, organisation="Sample shop", by=host
    )
    for entry, deck in zip(entries.add_players(event=event, names=PLAYERS[:players], by=host), cycle(decks)):
        deck_lists.register_deck(seat=entry.seats.get(), deck=deck, by=host)
    services.publish_lists(event=event, published=True, by=host)
    return event


def _simulate_round(event: Event, host: User) -> None:
    for match in rounds.pair_next_round(event=event, by=host).matches.undecided():
        runner.run(simulate_match(match=match, by=host).job_id)  # no worker is up yet


def _season(latest: list[Event], host: User) -> None:
    """Two earlier weeks have results drawn by lot, because simulated ones would give nobody a rating."""
    first = latest[0]
    season = seasons.create_season(
        name="Sample season", format=first.format, organisation=first.organisation, best_results=2, by=host
    )
    for weeks_before, players in ((2, PLAYERS[:6]), (1, PLAYERS)):
        event = legs.new_event(season=season, date=first.date - timedelta(weeks=weeks_before), by=host)
        entries.add_players(event=event, names=players, by=host)
        for _ in range(3):
            for match in rounds.pair_next_round(event=event, by=host).matches.undecided():
                results.report_result(match=match, wins={choice(match.entries).pk: 1}, by=host)
        services.finish_event(event=event, by=host)
    for event in latest:
        legs.attach_event(season=season, event=event, by=host)
    adjust(season=season, name=PLAYERS[2], points=2, reason="Taught a newcomer", by=host)


@transaction.atomic
def remove_samples(*, by: Actor) -> None:
    """Copies of sample decks stay, and so does a sample list that a real event has registered."""
    require_owner(by)
    Organisation.objects.filter(is_sample=True).delete()
    for deck in Deck.objects.filter(owner__is_sample=True):
        delete_deck(deck=deck, by=SYSTEM)
    Job.objects.filter(requested_by__is_sample=True).delete()
    User.objects.filter(is_sample=True).delete()
    audit(by, "removed the samples", None)
