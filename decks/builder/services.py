"""Decks as wholes: making, rewriting, copying, handing over and deleting them."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import PROTECT, ForeignObjectRel
from django.utils import timezone

from decks.builder.contents import Contents
from decks.builder.lines import Line
from decks.builder.lists import MAX_COPIES, MAX_LINES
from decks.builder.models import Deck, Revision, Slot
from decks.games.names import fold
from foundation.accounts.actors import SYSTEM, Actor, Visitor, require_user
from foundation.accounts.models import User
from foundation.audit.services import audit
from foundation.errors import Conflict, Refused
from foundation.locks import lock_row

MAX_DECKS_PER_VISITOR = 20
KEEP_VISITORS_DECKS_FOR = timedelta(days=30)
PRIVATE = Deck.Visibility.PRIVATE


def require_deck_owner(actor: Actor, deck: Deck) -> None:
    if actor is not SYSTEM and not deck.belongs_to(actor):
        raise PermissionDenied("Only a deck's owner may change it. You can make a copy of your own.")


def lock_deck(deck: Deck, by: Actor, *, seen: int | None = None) -> None:
    """`seen` is the revision that a change starts from, where it could undo one made elsewhere."""
    require_deck_owner(by, deck)
    lock_row(deck)
    if seen is not None and deck.latest().number != seen:
        raise Conflict("The deck was changed elsewhere since you opened it.")


@transaction.atomic
def create_deck(
    *, name: str, contents: Contents, visibility: str = PRIVATE, notes: str = "", by: Actor
) -> Deck:
    """A deck need not be legal to be saved."""
    deck = Deck(name=name, format=contents.format, notes=notes)
    if isinstance(by, Visitor):
        _make_room_for(by)
        deck.visitor_key = by.key
    else:
        deck.owner = require_user(by)
    _set_visibility(deck, visibility)
    deck.save()
    add_revision(deck, contents.lines, by)
    return deck


def _make_room_for(visitor: Visitor) -> None:
    if Deck.objects.owned_by(visitor).count() >= MAX_DECKS_PER_VISITOR:
        raise Refused(f"Without an account you can have {MAX_DECKS_PER_VISITOR} decks. Sign up to keep more.")
    clear_away(most=20)


@transaction.atomic
def clear_away(*, most: int) -> None:
    """Visitors' decks whose time is up. They are locked first, so one that is being adopted stays."""
    old = Deck.objects.filter(owner=None, updated_at__lt=timezone.now() - KEEP_VISITORS_DECKS_FOR)
    for deck in old.select_for_update()[:most]:
        delete_deck(deck=deck, by=SYSTEM)


def _set_visibility(deck: Deck, visibility: str) -> None:
    if deck.owner_id is None and visibility != PRIVATE:
        raise Refused("Sign up to share a deck. It stays yours.")
    deck.visibility = visibility


def copy_deck(*, deck: Deck, by: Actor) -> Deck:
    name = f"{deck.name[:73]} (copy)" if deck.belongs_to(by) else deck.name
    return create_deck(name=name, contents=deck.contents(), notes=deck.notes, by=by)


@transaction.atomic
def rewrite_deck(
    *, deck: Deck, name: str, contents: Contents, notes: str | None = None, revision: int, by: Actor
) -> None:
    lock_deck(deck, by, seen=revision)
    deck.name, deck.format, deck.notes = name, contents.format, deck.notes if notes is None else notes
    add_revision(deck, contents.lines, by)


@transaction.atomic
def share_deck(*, deck: Deck, visibility: str, by: Actor) -> None:
    """No other change touches this, so that neither undo nor an old tab can make a deck public."""
    lock_deck(deck, by)
    _set_visibility(deck, visibility)
    deck.save()
    audit(by, "shared", deck, visibility=visibility)


def add_revision(
    deck: Deck, lines: list[Line], by: Actor, *, steps: tuple[int | None, int | None] | None = None
) -> None:
    """`steps` are where undo and redo lead. After an ordinary change, that is one back and nowhere."""
    if len(lines) > MAX_LINES or any(line.count > MAX_COPIES for line in lines):
        raise Refused(f"A deck can have {MAX_LINES} lines, of up to {MAX_COPIES} copies each.")
    last = deck.head.number if deck.head else 0
    undo_to, redo_to = steps or (last or None, None)
    deck.head = Revision.objects.create(
        deck=deck,
        number=last + 1,
        name=deck.name,
        notes=deck.notes,
        format=deck.format,
        undo_to=undo_to,
        redo_to=redo_to,
    )
    Slot.objects.bulk_create(
        Slot(
            revision=deck.head,
            zone=line.zone,
            count=line.count,
            printing=line.printing,
            written=line.name,
            is_provisional=line.is_provisional,
        )
        for line in lines
    )
    index_deck(deck, lines)
    deck.save()
    audit(by, "changed" if last else "created", deck)


def index_deck(deck: Deck, lines: list[Line]) -> None:
    factions = {faction for line in lines if line.card for faction in line.card.profile.factions}
    words = [deck.name, deck.notes, str(deck.owner or ""), *sorted(factions), *(line.name for line in lines)]
    deck.search_text = fold(" ".join(words))


@transaction.atomic
def adopt_decks(*, of: Visitor, by: User) -> int:
    """What somebody built before signing in becomes theirs."""
    decks = list(Deck.objects.owned_by(of).select_for_update())
    for deck in decks:
        deck.owner, deck.visitor_key = by, ""
        index_deck(deck, deck.contents().lines)
        deck.save()
        audit(by, "kept", deck)
    return len(decks)


@transaction.atomic
def delete_deck(*, deck: Deck, by: Actor) -> None:
    lock_deck(deck, by)
    audit(by, "deleted", deck, name=deck.name)
    revisions = deck.revisions.all()
    for holder in Revision._meta.get_fields(include_hidden=True):  # such as an event's entries
        if isinstance(holder, ForeignObjectRel) and holder.on_delete is PROTECT:
            column = holder.field.attname
            holders = holder.field.model._default_manager.filter(**{f"{column}__isnull": False})
            revisions = revisions.exclude(pk__in=holders.values(column))
    revisions.delete()
    deck.delete()
