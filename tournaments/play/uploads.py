"""Records that people bring. One never belongs to a match, and its address is its only secret."""

from datetime import timedelta
from typing import Any, Final

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from engine.core import records
from foundation.accounts.actors import Actor, runs_the_site, user_of
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.files.text import Source
from foundation.locks import take_lock
from foundation.wording import printable
from tournaments.play.models import GamePlayer, PlayedGame, Upload
from tournaments.play.services import store_game
from tournaments.play.vetting import vetted

MAX_BYTES: Final = records.MAX_BYTES
MAX_PER_USER: Final = 100
MAX_BYTES_PER_USER: Final = 30_000_000
MAX_PER_VISITOR: Final = 10
MAX_BYTES_OF_ALL_VISITORS: Final = 100_000_000  # since a browser can become a new visitor at will
MAX_BYTES_OF_ALL_USERS: Final = 1_000_000_000  # and anybody can sign up
KEEP_VISITORS_RECORDS_FOR: Final = timedelta(days=7)


def upload_record(*, source: Source, by: Actor) -> PlayedGame:
    written, played = vetted(source)
    size = len(records.encode(written))
    with transaction.atomic():
        _make_room(size, by)
        game = store_upload(written, played, by)
        Upload.objects.create(game=game, user=user_of(by), size=size)
    return game


def store_upload(written: records.Record[Any], played: records.Record[Any], by: Actor) -> PlayedGame:
    """Of what `vetted` gave. The caller answers for its room."""
    game = store_game(PlayedGame(origin=PlayedGame.Origin.UPLOADED), played, _players(written))
    game.document = records.encode(written).decode()  # with its claims, which a judge may want to compare
    game.save(update_fields=["document"])
    audit(by, "uploaded", game)
    return game


def may_remove(game: PlayedGame, by: Actor) -> bool:
    return (Upload.objects.all() if runs_the_site(by) else Upload.objects.of(by)).filter(game=game).exists()


@transaction.atomic
def remove_upload(*, game: PlayedGame, by: Actor) -> None:
    if not may_remove(game, by):
        raise PermissionDenied("Only an uploaded record can be removed, by whoever uploaded it.")
    audit(by, "removed", game)
    game.delete()


def _players(record: records.Record[Any]) -> list[GamePlayer]:
    """A record names decks, not people."""
    names = [printable(deck.name).strip()[:60] or "Player" for deck in record.decks]
    return [
        GamePlayer(number=seat, name=name if names.count(name) == 1 else f"{name} {seat + 1}")
        for seat, name in enumerate(names)
    ]


def clear_away() -> None:
    """Visitors' records whose time is up."""
    old = Upload.objects.filter(user=None, game__stored_at__lt=timezone.now() - KEEP_VISITORS_RECORDS_FOR)
    PlayedGame.objects.filter(upload__in=old).defer("document").delete()


def _make_room(size: int, by: Actor) -> None:
    take_lock("uploaded records")
    clear_away()
    count, taken = _room_taken(Upload.objects.of(by))
    if user_of(by) is None:
        if count >= MAX_PER_VISITOR:
            raise Refused(
                f"Without an account you can keep {MAX_PER_VISITOR} records. Remove one, or sign in."
            )
        if _room_taken(Upload.objects.filter(user=None))[1] + size > MAX_BYTES_OF_ALL_VISITORS:
            raise Refused("The room for visitors' records is full. Sign in to upload this one.")
    elif count >= MAX_PER_USER or taken + size > MAX_BYTES_PER_USER:
        most = f"{MAX_PER_USER} records, of {MAX_BYTES_PER_USER / 1e6:g} MB in all"
        raise Refused(f"You can keep {most}. Remove one first.")
    elif _room_taken(Upload.objects.exclude(user=None))[1] + size > MAX_BYTES_OF_ALL_USERS:
        raise Refused("The site's room for uploaded records is full. Tell its owner.")


def _room_taken(uploads: QuerySet[Upload]) -> tuple[int, int]:
    totals = uploads.aggregate(count=Count("pk"), size=Sum("size", default=0))
    return totals["count"], totals["size"]
