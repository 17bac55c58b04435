"""Writing a release's samples, on a new embedded site. `scripts/samples.py` runs this."""

import json
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from cardsite.backups.saving import back_up
from decks.builder.exporting import export_deck
from decks.cards.tasks import request_import
from decks.formats.models import Format
from engine.core import positions, records
from engine.rulesets import RULE_SETS
from foundation.accounts.models import User
from foundation.accounts.services import create_token
from foundation.files.text import Source
from tests.cardsite.world import World
from tests.compatibility import interfaces, story
from tests.compatibility.releases import Release
from tests.data import TD01, import_csv, make_deck
from tests.tournaments.online import sitting
from tests.tournaments.play.games import played, stored
from tournaments.events import deck_lists, entries, exports, judging, results, roster, rounds, services
from tournaments.events.entrants import pasted
from tournaments.events.importing import import_event
from tournaments.events.models import Player
from tournaments.leagues import deadlines, divisions, fixtures, seasons
from tournaments.leagues.merging import merge
from tournaments.online.uptime import beat

# Of the route test's world, which has rows in nearly every table.
_OF_THE_WORLD = ("online_case", "decided_case", "study", "season", "league", "own_pad", "ruling", "trios")


def write_samples(folder):
    release, world = Release(Path(folder)), World()
    keeper = User.objects.create_user("keeper", password=story.PASSWORD, is_editor=True)
    known = {name: world.known[name] for name in _OF_THE_WORLD}
    known |= _files(release, keeper)
    for part in (_guest, _trios, _lapsed_league, _unfinished_work):
        known |= part(keeper)
    known["token"] = create_token(name="Kept", by=keeper)[1]
    release.write("known.json", json.dumps(known, indent=1) + "\n")
    release.write("openapi.json", json.dumps(interfaces.openapi_document(), indent=1))
    release.write("offers.txt", "\n".join(interfaces.offers()) + "\n")
    back_up(release.backup)
    release.backup.chmod(0o644)
    with closing(sqlite3.connect(settings.EMBEDDED_DATABASE)) as database:
        database.execute("VACUUM")
    connection.close()  # the last to close empties the write-ahead log into the file
    release.write("site.sqlite3", settings.EMBEDDED_DATABASE.read_bytes())


def _files(release, keeper):
    import_csv(story.CARDS)
    known = {}
    for slug, text in story.DECKS.items():
        format_ = Format.objects.named(slug)
        deck = make_deck(name="Keepsake", notes=story.NOTES, format=format_, text=text, by=keeper)
        known[f"deck-{slug}"] = deck.code
        for kind in ("txt", "csv", "json"):
            release.write(f"deck-{slug}.{kind}", export_deck(deck, kind))
    for name, position in story.POSITIONS.items():
        position = positions.from_data({"rules": name, **position}, RULE_SETS)
        release.write(f"position-{name}.json", positions.encode(position))
    for name in story.RULE_SETS:
        release.write(f"record-{name}.json", records.encode(played(name)))
        known[f"game-{name}"] = stored(played(name), [keeper]).code
    cup = import_event(
        source=Source("results.csv", story.RESULTS.encode()),
        name="Winter Cup",
        format=Format.objects.named("vanguard-classic"),
        date=date(2026, 1, 2),
        best_of=3,
        by=keeper,
    )
    for name in ("results.csv", "event.json"):
        release.write(name, exports.FILES[name](cup))
    return known | {"cup": cup.code}


def _guest(keeper):
    classic = Format.objects.named("vanguard-classic")
    event = services.create_event(name="Spring Cup", format=classic, date=date(2026, 4, 3), by=keeper)
    seat = entries.add_players(event=event, names=["Zoë"], by=keeper)[0].seats.get()
    browser = Client()
    browser.get(f"/g/{seat.link}/")
    session = browser.session
    session.set_expiry(100 * 365 * 24 * 3600)
    session.save()
    return {"guest_seat": seat.pk, "guest_link": seat.link, "guest_session": session.session_key}


@transaction.atomic
def _trios(keeper):
    """With a seat's result, a failed deck check and a merged spelling."""
    classic = Format.objects.named("vanguard-classic")
    event = services.create_event(
        name="Trios", format=classic, date=date(2026, 5, 1), preset="trios", by=keeper
    )
    teams = pasted("Herons: Ida, Jo, Kit\nWrens: Lea, Max, Ned", teams=True)
    herons, wrens = entries.add_entrants(event=event, entrants=teams, by=keeper)
    ida = herons.seats.get(player__name="Ida")
    deck = make_deck(name="Knights", format=classic, text=TD01, by=keeper)
    deck_lists.register_deck(seat=ida, deck=deck, by=keeper)
    match = rounds.pair_next_round(event=event, by=keeper).matches.get()
    results.report_result(match=match, wins={herons.pk: 1, wrens.pk: 0}, board=2, by=keeper)
    judging.check_deck(seat=ida, other="A marked sleeve.", by=keeper)
    kit, misspelt = roster.known_as(Player, event.organisation, ["Kit", "Kitt"]).values()
    merge(duplicate=misspelt, into=kit, by=keeper)
    return {"trios-match": match.pk, "checked-seat": ida.pk, "kit": kit.pk}


def _lapsed_league(keeper):
    classic, due = Format.objects.named("vanguard-classic"), timezone.now() + timedelta(hours=1)
    season = seasons.create_season(name="Webcam", format=classic, kind="fixtures", by=keeper)
    divisions.place(division=season.divisions.get(), entrants=pasted("Oz\nPia", teams=False), by=keeper)
    fixtures.pair_fixtures(season=season, first_due=due, by=keeper)
    deadlines.enforce_deadlines(due + timedelta(minutes=1))
    return {"lapsed-league": season.code}


def _unfinished_work(keeper):
    beat()
    table = sitting.play(sitting.challenge(keeper, bots=1), [keeper], 5)
    upload = SimpleUploadedFile("cards.csv", story.CARDS_TO_COME.encode("utf-16"))
    job = request_import(game="vanguard", uploads=[upload], dry_run=False, by=keeper)
    return {"table": table.code, "job": str(job.pk)}
