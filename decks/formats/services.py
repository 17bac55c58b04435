"""Organisers' own formats."""

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import ProtectedError
from django.utils.text import slugify
from msgspec import structs

from decks.cards.models import CardSet
from decks.formats.models import Format
from decks.formats.rules import Quota, Rules, Zone
from decks.games.names import name_key
from foundation.accounts.actors import Actor, require_user, runs_the_site
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row, require_unchanged
from foundation.wording import short_code

MAX_FORMATS_PER_USER = 30
SMALLEST_DECK = 10  # enough for an opening hand and a turn


def may_edit(actor: Actor, format_: Format) -> bool:
    return not format_.is_shipped and (runs_the_site(actor) or actor == format_.owner)


def require_may_edit(actor: Actor, format_: Format) -> None:
    if not may_edit(actor, format_):
        raise PermissionDenied(
            "Only whoever made a format may change it. You can make your own from this one."
        )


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
    if like.rule_set and rules.partners != like.rules.partners:
        raise Refused(f"The engine plays {like}, so the number of players on a side cannot change.")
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
