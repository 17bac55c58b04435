"""Loading the formats that each game ships."""

from datetime import date

import msgspec
from django.db import transaction
from msgspec import Struct

from decks.formats.models import Format
from decks.formats.rules import Restriction, Rules
from decks.games.registry import GAMES


class _List(Struct):
    restrictions: tuple[Restriction, ...]
    starts: date = date.min


class _Format(Struct):
    slug: str
    name: str
    about: str
    rule_set: str = ""
    lists: tuple[_List, ...] = ()


class _File(Struct):
    rules: Rules
    formats: tuple[_Format, ...]


@transaction.atomic
def load_shipped_formats() -> None:
    for game in GAMES.values():
        file = msgspec.toml.decode(game.formats_file.read_bytes(), type=_File)
        for shipped in file.formats:
            fields = {
                "game": game.slug,
                "name": shipped.name,
                "about": shipped.about,
                "rule_set": shipped.rule_set,
                "definition": msgspec.to_builtins(file.rules),
            }
            format_, _ = Format.objects.update_or_create(slug=shipped.slug, defaults=fields)
            for each in shipped.lists:
                entries = msgspec.to_builtins(each.restrictions)
                format_.lists.update_or_create(starts=each.starts, defaults={"entries": entries})
