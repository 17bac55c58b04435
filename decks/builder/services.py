from contextlib import suppress
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import ProtectedError

from decks.builder.contents import Line, merged
from decks.builder.lists import MAX_COPIES, MAX_LINES
from decks.builder.models import Deck, Revision, Slot
from decks.builder.reading import read_deck
from decks.cards.models import Printing
from decks.formats.models import Format
from decks.formats.rules import MAIN
from foundation.accounts.actors import SYSTEM, Actor, require_user
from foundation.audit.services import audit
from foundation.errors import Conflict, Refused
from foundation.locks import lock_row


def require_deck_owner(actor: Actor, deck: Deck) -> None:
    if actor is not SYSTEM and actor != deck.owner:
        raise PermissionDenied("Only a deck's owner may change it. You can make a copy of your own.")


@transaction.atomic
def create_deck(
    *, name: str, format: Format, text: str, visibility: str = Deck.Visibility.PRIVATE, by: Actor
) -> Deck:
    """A deck need not be legal to be saved."""
    deck = Deck.objects.create(owner=require_user(by), name=name, format=format, visibility=visibility)
    _add_revision(deck, read_deck(text, format).lines)
    audit(by, "created", deck)
    return deck


def copy_deck(*, deck: Deck, by: Actor) -> Deck:
    name = f"{deck.name[:73]} (copy)" if by == deck.owner else deck.name
    return create_deck(name=name, format=deck.format, text=deck.contents().as_text(), by=by)


@transaction.atomic
def rewrite_deck(
    *, deck: Deck, name: str, format: Format, text: str, visibility: str, revision: int, by: Actor
) -> None:
    """`revision` is the one that the text was edited from."""
    _lock(deck, by)
    if deck.latest().number != revision:
        raise Conflict(
            "The deck was changed elsewhere since you opened it. Save again to replace that change."
        )
    deck.name, deck.format, deck.visibility = name, format, visibility
    _add_revision(deck, read_deck(text, format).lines)
    audit(by, "changed", deck)


@transaction.atomic
def change_count(*, deck: Deck, card: str, change: int, zone: str = MAIN, by: Actor) -> None:
    """By a difference, not to a total, so that changes from two tabs add up."""
    _lock(deck, by)
    lines = deck.contents().lines
    line = next((line for line in lines if (line.zone, line.reference) == (zone, card)), None)
    if line is None:
        if zone not in deck.format.rules.zones:
            raise Refused(f"{deck.format} has no zone “{zone}”.")
        line = Line(0, zone, _printing(deck, card))
    lines = merged([*lines, replace(line, count=change)])
    if len(lines) > MAX_LINES or line.count + change > MAX_COPIES:
        raise Refused(f"A deck can have {MAX_LINES} lines, of up to {MAX_COPIES} copies each.")
    _add_revision(deck, lines)
    audit(by, "changed", deck)


@transaction.atomic
def fill_role(*, deck: Deck, role: str, card: str, by: Actor) -> None:
    """Name one of the deck's cards for a role, such as first vanguard; with no card, name none."""
    _lock(deck, by)
    if role not in {each.code for each in deck.format.rules.roles}:
        raise Refused(f"{deck.format} has no role “{role}”.")
    lines = merged(replace(line, zone=MAIN) if line.zone == role else line for line in deck.contents().lines)
    if card:
        line = next((line for line in lines if (line.zone, line.reference) == (MAIN, card)), None)
        if line is None:
            raise Refused(f"{card} is not in the deck.")
        lines = merged([*lines, replace(line, count=-1), replace(line, count=1, zone=role)])
    _add_revision(deck, lines)
    audit(by, "changed", deck)


@transaction.atomic
def delete_deck(*, deck: Deck, by: Actor) -> None:
    _lock(deck, by)
    audit(by, "deleted", deck, name=deck.name)
    for revision in deck.revisions.all():
        with suppress(ProtectedError):  # an event holds this one
            revision.delete()
    deck.delete()


def _lock(deck: Deck, by: Actor) -> None:
    require_deck_owner(by, deck)
    lock_row(deck)


def _printing(deck: Deck, number: str) -> Printing:
    if printing := Printing.objects.filter(game=deck.format.game, number=number).first():
        return printing
    raise Refused(f"There is no card numbered “{number}”.")


def _add_revision(deck: Deck, lines: list[Line]) -> None:
    revision = Revision.objects.create(deck=deck, number=deck.revisions.count() + 1, name=deck.name)
    Slot.objects.bulk_create(
        Slot(
            revision=revision, zone=line.zone, count=line.count, printing=line.printing, written=line.written
        )
        for line in lines
    )
    deck.save()
