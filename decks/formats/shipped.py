"""Loading the formats that each game ships."""

from datetime import date
from typing import Any

import msgspec
from django.db import transaction
from msgspec import Struct

from decks.formats.models import Format
from decks.formats.restrictions import read_restrictions
from decks.formats.rules import Rules
from decks.games.base import Game
from decks.games.registry import GAMES


class _List(Struct):
    text: str
    starts: date = date.min


class _Format(Struct, forbid_unknown_fields=True):
    slug: str
    name: str
    about: str
    rule_set: str = ""
    like: str = ""
    rules: dict[str, Any] = {}
    lists_of: str = ""
    lists: tuple[_List, ...] = ()


class _File(Struct):
    formats: tuple[_Format, ...]


@transaction.atomic
def load_shipped_formats() -> None:
    for game in GAMES.values():
        loaded: dict[str, Format] = {}
        for shipped in msgspec.toml.decode((game.folder / "formats.toml").read_bytes(), type=_File).formats:
            loaded[shipped.slug] = _load(game, shipped, loaded)


def _load(game: Game, shipped: _Format, loaded: dict[str, Format]) -> Format:
    rules = msgspec.convert((loaded[shipped.like].definition if shipped.like else {}) | shipped.rules, Rules)
    fields = {
        "game": game.slug,
        "name": shipped.name,
        "about": shipped.about,
        "rule_set": shipped.rule_set,
        "definition": msgspec.to_builtins(rules),
        "follows": loaded.get(shipped.lists_of),
        "is_shipped": True,
    }
    format_, _ = Format.objects.update_or_create(slug=shipped.slug, defaults=fields)
    for each in shipped.lists:
        entries = msgspec.to_builtins(read_restrictions(each.text, rules))
        listed, _ = format_.lists.get_or_create(
            starts=each.starts, defaults={"entries": [], "is_shipped": True}
        )
        if listed.is_shipped:  # an editor's list of the same day stays
            listed.entries = entries
            listed.save()
    return format_
