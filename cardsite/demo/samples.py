"""What the demo makes, through the same services as everything else."""

from datetime import datetime, time, timedelta
from itertools import cycle
from random import choice
from typing import Final

from django.utils import timezone

from decks.builder.models import Deck
from decks.builder.reading import read_deck
from decks.builder.services import create_deck
from decks.formats.models import Format
from decks.rulings import questions
from foundation.accounts.models import User
from foundation.jobs import runner
from tournaments.disputes.cases import open_case
from tournaments.disputes.models import Case
from tournaments.events import deck_lists, entries, results, rounds, services
from tournaments.events.entrants import Entrant
from tournaments.events.models import Event, Match, Round, Seat, Source
from tournaments.leagues import divisions, fixtures, legs, seasons
from tournaments.leagues.adjustments import adjust
from tournaments.leagues.models import Season
from tournaments.simulations.services import simulate_match

SHOP: Final = "Sample shop"
PLAYERS: Final = [
    f"Sample {name}" for name in ("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Oak")
]
TEAMS: Final = [f"Sample {name}" for name in ("Foxes", "Herons", "Otters", "Wrens")]
QUESTIONS: Final = [
    ("If Wingal boosts a unit that is not Blaster Blade, how much power does it add?", "Wingal"),
    ("Can I use Blaster Blade's ability if all my damage is already face down?", "Blaster Blade"),
]
BY_BOTS: Final = "A sample. Its players are made up, and bots played the matches marked Simulated."
BY_LOT: Final = "A sample. Its players are made up, and its results were drawn by lot."
BY_BOTH: Final = (
    "A sample. Its players are made up. Its first two events were drawn by lot, the rest played by bots."
)


def make_samples(host: User) -> None:
    buddyfight, farmilliar, vanguard = (
        _starter_decks(slug, host) for slug in ("buddyfight", "farmilliar", "vanguard-classic")
    )
    _past_event(
        "Sample Farmilliar evening", farmilliar, host, preset="round-robin", players=3, length=3, days_ago=5
    )
    _past_event(
        "Sample Buddyfight knockout", buddyfight, host, preset="knockout", players=4, length=2, days_ago=3
    )
    cup = _past_event("Sample cup", vanguard, host, preset="shop", players=7, length=3, days_ago=7)
    _tag_fight_league(vanguard, host)
    tonight = _live_event(vanguard, host)
    _open_case(tonight, host)
    _season([cup, tonight], host)
    for text, card in QUESTIONS:
        questions.ask(game=cup.format.of_game, text=text, cards=[card], by=host)


def _starter_decks(slug: str, host: User) -> list[Deck]:
    format_ = Format.objects.named(slug)
    return [
        create_deck(
            name=deck.name, contents=read_deck(deck.text, format_), visibility=Deck.Visibility.PUBLIC, by=host
        )
        for deck in format_.of_game.starter_decks
    ]


def _event(name: str, decks: list[Deck], host: User, *, preset: str, players: int, days_ago: int) -> Event:
    date = timezone.localdate() - timedelta(days=days_ago)
    event = services.create_event(
        name=name, format=decks[0].format, date=date, organisation=SHOP, preset=preset, about=BY_BOTS, by=host
    )
    entries.add_players(event=event, names=PLAYERS[:players], by=host)
    _deal(decks, event, host)
    return event


def _deal(decks: list[Deck], event: Event, host: User) -> None:
    for seat, deck in zip(Seat.objects.filter(entry__event=event).order_by("pk"), cycle(decks)):
        deck_lists.register_deck(seat=seat, deck=deck, by=host)
    services.publish_lists(event=event, published=True, by=host)


def _simulate(round_: Round, host: User) -> None:
    for match in round_.matches.undecided():
        runner.run(simulate_match(match=match, by=host).job_id)  # no worker is up yet


def _past_event(
    name: str, decks: list[Deck], host: User, *, preset: str, players: int, length: int, days_ago: int
) -> Event:
    event = _event(name, decks, host, preset=preset, players=players, days_ago=days_ago)
    for _ in range(length):
        _simulate(rounds.pair_next_round(event=event, by=host), host)
    services.finish_event(event=event, by=host)
    return event


def _live_event(decks: list[Deck], host: User) -> Event:
    event = _event("Sample shop night", decks, host, preset="shop", players=5, days_ago=0)
    _simulate(rounds.pair_next_round(event=event, by=host), host)
    rounds.pair_next_round(event=event, by=host)
    rounds.set_clock(event=event, running=True, by=host)
    return event


def _tag_fight_league(decks: list[Deck], host: User) -> None:
    """Its first round is played, and bots take over each of the others at its deadline."""
    season = seasons.create_season(
        name="Sample Tag Fight league",
        format=Format.objects.named("vanguard-tag"),
        organisation=SHOP,
        kind=Season.Kind.FIXTURES,
        unplayed=Season.Unplayed.SIMULATED,
        about=BY_BOTS,
        by=host,
    )
    partners = zip(PLAYERS[::2], PLAYERS[1::2], strict=True)
    teams = [Entrant(players, name) for players, name in zip(partners, TEAMS, strict=True)]
    divisions.place(division=season.divisions.get(), entrants=teams, by=host)
    event = fixtures.events_of(season).get()
    _deal(decks, event, host)
    first_due = datetime.combine(event.date + timedelta(days=2), time(21), season.zone)
    fixtures.pair_fixtures(season=season, first_due=first_due, by=host)
    _simulate(event.rounds.get(number=1), host)


def _open_case(event: Event, host: User) -> None:
    match = Match.objects.filter(round__event=event, source=Source.SIMULATED)[0]
    text = "A sample case: was this result entered for the right player? Read the finding, then decide."
    for finding in open_case(match=match, topic=Case.Topic.RESULT, text=text, by=host).findings.all():
        assert finding.job_id
        runner.run(finding.job_id)


def _season(latest: list[Event], host: User) -> None:
    """Two earlier weeks have results drawn by lot, because simulated ones would give nobody a rating."""
    first = latest[0]
    season = seasons.create_season(
        name="Sample season", format=first.format, organisation=SHOP, best_results=2, about=BY_BOTH, by=host
    )
    for weeks_before, players in ((2, 6), (1, 7)):
        event = legs.new_event(season=season, date=first.date - timedelta(weeks=weeks_before), by=host)
        services.change_event(event=event, about=BY_LOT, by=host)
        entries.add_players(event=event, names=PLAYERS[:players], by=host)
        for _ in range(3):
            for match in rounds.pair_next_round(event=event, by=host).matches.undecided():
                results.report_result(match=match, wins={choice(match.entries).pk: 1}, by=host)
        services.finish_event(event=event, by=host)
    for event in latest:
        legs.attach_event(season=season, event=event, by=host)
    adjust(season=season, name=PLAYERS[2], points=2, reason="Taught a newcomer", by=host)
