"""Organisers' own formats, and restriction lists."""

from datetime import date

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import ProtectedError
from django.utils.text import slugify
from msgspec import structs
from rapidfuzz import fuzz, process

from decks.cards.models import Card, CardSet, Printing
from decks.formats.models import Format, RestrictionList
from decks.formats.restrictions import Restriction, read_restrictions
from decks.formats.rules import Quota, Rules, Zone
from decks.games.names import name_key, normal_number
from foundation.accounts.actors import Actor, is_editor, require_user, runs_the_site
from foundation.audit.services import audit
from foundation.errors import Conflict, Refused
from foundation.files.text import clean
from foundation.locks import lock_row, require_unchanged
from foundation.wording import short_code

MAX_FORMATS_PER_USER = 30
MAX_LISTS = 200
SMALLEST_DECK = 10  # enough for an opening hand and a turn


def may_edit(actor: Actor, format_: Format) -> bool:
    return not format_.is_shipped and (runs_the_site(actor) or actor == format_.owner)


def may_edit_lists(actor: Actor, format_: Format) -> bool:
    return is_editor(actor) if format_.is_shipped else may_edit(actor, format_)


def require_may_edit(actor: Actor, format_: Format) -> None:
    if not may_edit(actor, format_):
        raise PermissionDenied(
            "Only whoever made a format may change it. You can make your own from this one."
        )


def require_may_edit_lists(actor: Actor, format_: Format) -> None:
    if not may_edit_lists(actor, format_):
        raise PermissionDenied("You may not change this format's lists, but you can make your own from it.")


@transaction.atomic
def create_format(
    *, like: Format, name: str, about: str, rules: Rules, keeps_lists: bool, by: Actor
) -> Format:
    owner = require_user(by)
    if owner.formats.count() >= MAX_FORMATS_PER_USER:
        raise Refused(f"You can have {MAX_FORMATS_PER_USER} formats. Delete one first.")
    _require_own_name(name)
    _require_sound(rules, like)
    format_ = Format.objects.create(
        slug=f"{slugify(name)[:40].strip('-') or 'format'}-{short_code()[:6]}",
        game=like.game,
        name=name,
        about=about,
        rule_set=like.rule_set,
        definition=msgspec.to_builtins(rules),
        owner=owner,
        follows=(like if like.is_shipped else like.follows) if keeps_lists else None,
    )
    for each in like.lists.all() if keeps_lists and not like.is_shipped else ():
        format_.lists.create(starts=each.starts, entries=each.entries)
    audit(by, "created", format_)
    return format_


@transaction.atomic
def change_format(
    *, format: Format, name: str, about: str, rules: Rules, keeps_lists: bool, seen: str = "", by: Actor
) -> None:
    require_may_edit(by, format)
    lock_row(format)
    require_unchanged(format.as_edited, seen)
    _require_own_name(name)
    _require_sound(rules, format)
    format.name, format.about, format.definition = name, about, msgspec.to_builtins(rules)
    format.follows = format.follows if keeps_lists else None
    format.save()
    audit(by, "changed", format, definition=format.definition)


@transaction.atomic
def delete_format(*, format: Format, by: Actor) -> None:
    require_may_edit(by, format)
    audit(by, "deleted", format, name=format.name)
    try:
        format.delete()
    except ProtectedError:
        raise Refused(f"Decks or events use {format}, so it stays.") from None


def _require_own_name(name: str) -> None:
    if name_key(name) in (name_key(each.name) for each in Format.objects.filter(is_shipped=True)):
        raise Refused(f"“{name}” is a format that ships with Cardsite. Give yours a name of its own.")


def _require_sound(rules: Rules, like: Format) -> None:
    """The zones and roles are the game's, as its engine needs them. Their sizes and all else are free."""
    game = like.of_game

    def shape(of: Rules) -> object:
        return [structs.replace(zone, least=0, most=None) for zone in of.zones], of.roles, of.flag_zone

    if shape(rules) != shape(like.rules):
        raise Refused(f"A format keeps the zones and roles of {like}, though their sizes can change.")
    if rules.main.least < SMALLEST_DECK or rules.copies < 1:
        raise Refused(f"A deck needs at least {SMALLEST_DECK} cards, and at least one copy of a name.")
    counted: list[Zone | Quota] = [*rules.zones, *rules.quotas, *rules.copies_of]
    for each in counted:
        if each.most is not None and each.least > each.most:
            what = each.name if isinstance(each, Zone) else each.noun
            raise Refused(f"For the {what}, the least ({each.least}) is above the most ({each.most}).")
    if len(counted) > 40 or any(each.most is None for each in rules.copies_of):
        raise Refused("A format can have 40 rules, and each limit on copies needs its most.")
    sets = CardSet.objects.filter(game=game.slug).values_list("code", flat=True)
    for what, given, known in (
        ("trait", [quota.trait for quota in (*rules.quotas, *rules.copies_of)], game.trait_nouns),
        ("era", rules.eras, game.eras),
        ("set", rules.sets, set(sets)),
    ):
        if strange := [each for each in given if each not in known]:
            raise Refused(f"{game.short_name} has no {what} “{strange[0]:.60}” here.")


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
