"""Saving and deleting a format's restriction lists."""

from datetime import date

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from rapidfuzz import fuzz, process

from decks.cards.models import Card, Printing
from decks.formats.models import Format, RestrictionList
from decks.formats.restrictions import Restriction, read_restrictions
from decks.formats.services import may_edit
from decks.games.names import name_key, normal_number
from foundation.accounts.actors import Actor, is_editor
from foundation.audit.services import audit
from foundation.errors import Conflict, Refused
from foundation.files.text import clean
from foundation.locks import lock_row, require_unchanged

MAX_LISTS = 200


def may_edit_lists(actor: Actor, format_: Format) -> bool:
    return is_editor(actor) if format_.is_shipped else may_edit(actor, format_)


def require_may_edit_lists(actor: Actor, format_: Format) -> None:
    if not may_edit_lists(actor, format_):
        raise PermissionDenied("You may not change this format's lists, but you can make your own from it.")


@transaction.atomic
def save_list(
    *,
    format: Format,
    starts: date,
    text: str,
    replacing: RestrictionList | None = None,
    keeps_unknown: bool = False,
    seen: str = "",
    by: Actor,
) -> RestrictionList:
    _lock_lists(format, replacing, by)
    if replacing:
        lock_row(replacing)
        require_unchanged(replacing.as_edited, seen)
    listed = replacing or RestrictionList(format=format)
    if format.lists.filter(starts=starts).exclude(pk=listed.pk).exists():
        raise Conflict(f"Another list starts on {starts}. Change that one, or choose another day.")
    if format.lists.count() >= MAX_LISTS and not replacing:
        raise Refused(f"A format can have {MAX_LISTS} lists.")
    restrictions = read_restrictions(clean(text, "The list"), format.rules)
    if not keeps_unknown:
        _require_known_cards(format, restrictions)
    listed.starts, listed.entries = starts, msgspec.to_builtins(restrictions)
    listed.save()
    audit(by, "saved a list", format, starts=str(starts), entries=listed.entries)
    return listed


@transaction.atomic
def delete_list(*, listed: RestrictionList, by: Actor) -> None:
    _lock_lists(listed.format, listed, by)
    audit(by, "deleted a list", listed.format, starts=str(listed.starts), entries=listed.entries)
    listed.delete()


def _lock_lists(format_: Format, listed: RestrictionList | None, by: Actor) -> None:
    require_may_edit_lists(by, format_)
    if listed and listed.is_shipped:
        raise PermissionDenied("This list ships with Cardsite. Add a later one to replace it.")
    lock_row(format_)


def _require_known_cards(format_: Format, restrictions: tuple[Restriction, ...]) -> None:
    """A misspelt name would restrict nothing, and nobody would notice."""
    names = list(dict.fromkeys(name for each in restrictions for name in (*each.names, each.under) if name))
    cards = dict(Card.objects.filter(game=format_.game).order_by().values_list("name_key", "name"))
    printings = Printing.objects.filter(game=format_.game, number__in=map(normal_number, names))
    numbers = set(printings.values_list("number", flat=True))
    unknown = [name for name in names if name_key(name) not in cards and normal_number(name) not in numbers]
    if unknown:
        near = (
            process.extractOne(name_key(n), list(cards), scorer=fuzz.ratio, score_cutoff=75)
            for n in unknown[:10]
        )
        shown = [
            f"“{n}”" + (f" (did you mean {cards[f[0]]}?)" if f else "")
            for n, f in zip(unknown, near, strict=False)
        ]
        more = f", and {len(unknown) - 10} more" if len(unknown) > 10 else ""
        raise Refused(
            f"The library has no {', '.join(shown)}{more}. Mend the list, or choose to keep such names."
        )
