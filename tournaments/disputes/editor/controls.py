"""The parts that the editor's page is made of. A button carries its edit as JSON."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from decks.games.dials import Data, Dial
from engine.core.boards import UNKNOWN
from tournaments.disputes.editor.drafts import Draft
from tournaments.disputes.editor.edits import Adjust, Edit


def sent(edit: Edit) -> str:
    return msgspec.json.encode(edit).decode()


class Button(NamedTuple):
    """It sends an edit, or else leads to another focus."""

    label: str
    edit: str = ""
    query: str = ""
    is_on: bool = False
    hint: str = ""


class Knob(NamedTuple):
    """A dial as it stands. A switch has one button."""

    label: str
    value: int
    is_switch: bool
    buttons: list[Button]


def knobs(dials: Iterable[Dial], data: Data, seat: int | None = None, place: str | None = None) -> list[Knob]:
    def knob(dial: Dial) -> Knob:
        value = dial.read(data)
        if dial.is_switch:
            buttons = [
                Button(dial.label, sent(Adjust(dial.label, seat, place, to=1 - value)), is_on=bool(value))
            ]
        else:
            buttons = [
                Button(f"{step:+}".replace("-", "−"), sent(Adjust(dial.label, seat, place, by=step)))
                for step in dial.steps
            ]
        return Knob(dial.label, value, dial.is_switch, buttons)

    return [knob(dial) for dial in dials]


class Chip(NamedTuple):
    """A card, as small as it can be told."""

    key: str
    tint: str = ""
    summary: str = ""
    is_automated: bool = True
    url: str = ""

    @property
    def name(self) -> str:
        return "Unknown" if self.key == UNKNOWN else self.key


def chip(draft: Draft, key: str) -> Chip:
    if card := draft.stock.card(key):
        return Chip(
            key, draft.table.game.tint(card.facts), card.summary, card.is_automated, card.get_absolute_url()
        )
    definition = draft.stock.definition(key)
    return Chip(key, is_automated=definition is None or definition.automated)
