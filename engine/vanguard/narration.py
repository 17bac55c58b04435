"""The log in words. Stored records are told from their events, so no kind is ever taken out of here."""

import re
from collections.abc import Mapping, Sequence
from typing import Final

from engine.core.messages import Event
from engine.core.narration import Line
from engine.vanguard.abilities.wording import describe
from engine.vanguard.units import Unit

# Kind: sentence, rule, tone.
_SENTENCES: Final[dict[str, tuple[str, str, str]]] = {
    "first-vanguard": ("{who} sets {card} face down as first vanguard.", "V4", ""),
    "shuffle": ("{who} shuffles.", "", ""),
    "first": ("{who} goes first.", "V4", ""),
    "return": ("{who} returns {card} to the deck.", "V4", ""),
    "stand-up": ("{who} stands up {card}.", "V4", ""),
    "turn": ("Turn {amount}: {who}", "V8", ""),
    "draw": ("{who} draws {card}.", "", ""),
    "ride": ("{who} rides {card}.", "V9", ""),
    "call": ("{who} calls {card} to the {to}.", "V10", ""),
    "move": ("{card} moves to the {to}.", "V10", ""),
    "attack": ("{card} attacks {other_card} ({to}).", "V14", "attack"),
    "boost": ("{card} boosts.", "V14", ""),
    "guard": ("{who} guards with {card} ({signed}).", "V16", ""),
    "intercept": ("{card} intercepts ({signed}).", "V16", ""),
    "drive-check": ("Drive check: {card}.", "V17", ""),
    "hit": ("The attack hits, {amount} against {against}.", "V18", ""),
    "miss": ("The attack is stopped, {amount} against {against}.", "V18", ""),
    "no-battle": ("Nothing is hit: one of the units has left its circle.", "V18", ""),
    "damage-check": ("Damage check: {card}.", "V19", ""),
    "damage": ("{who} is at {amount} damage.", "V19", "harm"),
    "retire": ("{card} is retired from the {at}.", "", ""),
    "trigger": ("{who} gets a {other} trigger.", "V23", "luck"),
    "no-trigger": ("The trigger does nothing: {who} has no unit of its clan.", "V22", ""),
    "no-heal": ("{who} has less damage than the opponent, and does not heal.", "V23", ""),
    "give": ("{card} gets {signed} {other} for the {to}.", "", ""),
    "ability": ("{who} uses {card}.", "V25", ""),
    "put": ("{who} puts {card} from the {at} into the {to}.", "", ""),
    "stand": ("{card} stands.", "", ""),
    "rest": ("{card} rests.", "", ""),
    "reveal": ("{who} reveals {card}.", "", ""),
    "face-up": ("{who} turns {card} face up.", "", ""),
    "counter-blast": ("Counter Blast: {card}.", "V28", ""),
    "soul-blast": ("Soul Blast: {card}.", "V28", ""),
    "soul-charge": ("Soul Charge: {card}.", "V28", ""),
    "concede": ("{who} concedes.", "V7", "harm"),
    "time-out": ("{who} runs out of time.", "V7", "harm"),
}
_PLACES: Final = {"drop": "drop zone", "damage": "damage zone", "bind": "bind zone"}
_ENDINGS: Final = {"V5": " by damage", "V6": ": the other deck ran out"}


def narrate(event: Event, cards: Mapping[str, Unit], names: Sequence[str]) -> Line:
    if event.kind == "end":
        return _ending(event, names)
    sentence, rule, tone = _SENTENCES.get(event.kind, (event.kind, "", ""))
    card = cards.get(event.card or "")
    fields: dict[str, str | Unit] = {
        "who": "" if event.seat is None else names[event.seat],
        "card": card or "a card",
        "other": event.other or "",
        "other_card": cards.get(event.other or "") or "a unit",
        "at": _place(event.at),
        "to": _place(event.to),
        "amount": str(event.amount),
        "signed": f"{event.amount or 0:+}",
        "against": str(event.against),
    }
    pieces = re.split(r"\{(\w+)\}", sentence)
    parts = (fields[piece] if index % 2 else piece for index, piece in enumerate(pieces))
    card_text = _ability(card, event.amount) if event.kind == "ability" else ""
    return Line(tuple(part for part in parts if part), rule, tone, card_text)


def _place(place: str | None) -> str:
    return _PLACES.get(place or "", (place or "").replace("-", " "))


def _ability(card: Unit | None, number: int | None) -> str:
    if card and number and number <= len(card.abilities):
        return describe(card.abilities[number - 1])
    return "An ability that it was given."


def _ending(event: Event, names: Sequence[str]) -> Line:
    rule = event.other or ""
    if event.amount is not None:
        half = len(names) // 2
        winners = " and ".join(names[event.amount * half :][:half])
        return Line((f"Victory for {winners}{_ENDINGS.get(rule, '')}.",), rule, "harm")
    if event.to == "draw":
        return Line(("The game is drawn.",), rule, "harm")
    return Line(("The game ran past the engine's limit and is unfinished.",), "", "harm")
