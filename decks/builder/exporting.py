"""A deck as text, CSV or JSON. Each reads back as the same deck."""

from typing import Annotated

import msgspec

from decks.builder.contents import Contents
from decks.builder.lists import ONE_CARD_ZONES
from decks.builder.models import MAX_NOTES_LENGTH, Deck
from decks.formats.rules import MAIN
from foundation.errors import Unreadable
from foundation.files.delimited import as_csv
from foundation.files.text import Source, decode, is_text


class About(msgspec.Struct):
    """What a JSON export says besides its cards."""

    name: Annotated[str, msgspec.Meta(max_length=80)] = ""
    deck_format: str = ""
    notes: Annotated[str, msgspec.Meta(max_length=MAX_NOTES_LENGTH)] = ""


def about_export(source: Source) -> About:
    """Empty for any other file."""
    try:
        about = msgspec.json.decode(decode(source), type=About)
    except (Unreadable, msgspec.MsgspecError, RecursionError):
        return About()
    return about if all(map(is_text, msgspec.structs.astuple(about))) else About()


def as_text(contents: Contents) -> str:
    blocks, zone = [], MAIN
    for section in contents.sections:
        lines = list(map(str, section.lines))
        if section.zone in ONE_CARD_ZONES:
            blocks.append("\n".join(f"{section.heading}: {line}" for line in lines))
            continue
        heading = f"# {section.heading}" if section.zone == MAIN else section.heading
        if section.zone == MAIN and zone != MAIN:
            heading = f"Main deck\n{heading}"
        blocks.append("\n".join([heading, *lines]))
        zone = section.zone
    return "\n\n".join(blocks) + "\n" if blocks else ""


def export_deck(deck: Deck, kind: str) -> str:
    contents = deck.contents()
    rows = [
        {
            "count": line.count,
            "zone": line.zone,
            "number": line.printing.number if line.printing else None,
            "name": line.name,
            "provisional": line.is_provisional,
        }
        for section in contents.sections
        for line in section.lines
    ]
    if kind == "csv":
        cells = ((row | {"provisional": "yes" if row["provisional"] else ""}).values() for row in rows)
        return as_csv([["Count", "Zone", "Number", "Name", "Provisional"], *cells])
    if kind == "json":
        about = {
            "name": deck.name,
            "game": deck.format.game,
            "deck_format": deck.format.slug,
            "notes": deck.notes,
        }
        document = {"format": "cardsite-deck", "version": 1, **about, "cards": rows}
        return msgspec.json.format(msgspec.json.encode(document).decode(), indent=1) + "\n"
    return as_text(contents)
