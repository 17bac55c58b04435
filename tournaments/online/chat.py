"""What partners say to each other. Nobody else reads it."""

from datetime import timedelta
from typing import Final

from django.db import transaction
from django.utils import timezone

from foundation.accounts.actors import Actor
from foundation.errors import Refused
from foundation.files.prose import prose
from tournaments.online.limits import MAX_CHAT_LENGTH, MAX_CHAT_LINES
from tournaments.online.models import Table
from tournaments.online.moves import lock_for_a_player

_ECHO: Final = timedelta(seconds=10)  # within which the same line is a double click, or a request sent again


@transaction.atomic
def say(*, table: Table, text: str, by: Actor) -> None:
    chair = lock_for_a_player(table, by)
    if not table.has_chat:
        raise Refused("Only partners who play with open hands may talk.")
    line = " ".join(prose(text, most=MAX_CHAT_LENGTH).split())
    last = chair.said.last()
    if last and last.text == line and timezone.now() - last.at < _ECHO:
        return
    if chair.said.count() >= MAX_CHAT_LINES:
        raise Refused(f"You have written {MAX_CHAT_LINES} lines at this table, which is the limit.")
    chair.said.create(text=line)
    table.whisper(table.rules.seating.team_of(chair.number))
