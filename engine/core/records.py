"""A game as a self-contained, versioned JSON file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Final, Generic

import msgspec
from msgspec import Struct

from engine.core.decks import Count, D, Deck
from engine.core.errors import Malformed
from engine.core.files import FileKind, Header
from engine.core.game import AnyGame, AnyRules
from engine.core.messages import Action, Event, Outcome

RECORD: Final = FileKind("game record", format="cardsite-record", version=1)
MAX_BYTES: Final = 10_000_000


class DeckList(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    cards: dict[str, Count]
    roles: dict[str, tuple[str, ...]] = {}


class Record(Header, Generic[D], frozen=True):
    seed: str
    first: int | None
    cards: tuple[D, ...]
    decks: tuple[DeckList, ...]
    actions: tuple[Action, ...]
    # What was shown at the time. Replay trusts neither, but they outlive a change to the rules.
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None

    def cards_by_key(self) -> dict[str, D]:
        return {card.key: card for card in self.cards}

    def playable_decks(self) -> list[Deck[D]]:
        cards = self.cards_by_key()
        if len(cards) < len(self.cards):
            raise Malformed("`cards` defines one key twice.")
        for index, deck in enumerate(self.decks):
            if missing := deck.cards.keys() - cards.keys():
                raise Malformed(f"decks[{index}] lists “{min(missing)}”, which `cards` does not define.")
        return [
            Deck(
                deck.name,
                tuple((cards[key], count) for key, count in deck.cards.items()),
                tuple(deck.roles.items()),
            )
            for deck in self.decks
        ]


def record_of(game: AnyGame, decks: Sequence[Deck[D]], seed: str, first: int | None) -> Record[D]:
    """The record of a game that was started with these arguments."""
    decks = [game.rules.equipped(deck) for deck in decks]
    cards = {card.key: card for deck in decks for card, _ in deck.cards}
    return Record(
        RECORD.format,
        RECORD.version,
        game.rules.name,
        seed,
        first,
        cards=tuple(cards[key] for key in sorted(cards)),
        decks=tuple(_listed(deck) for deck in decks),
        actions=tuple(game.state.actions),
        events=tuple(game.state.events),
        outcome=game.outcome,
    )


def _listed(deck: Deck[D]) -> DeckList:
    counts: Counter[str] = Counter()
    for card, count in deck.cards:
        counts[card.key] += count
    return DeckList(deck.name, dict(sorted(counts.items())), dict(deck.roles))


def encode(record: Record[D]) -> bytes:
    """JSON with one card, deck, action or event a line, so that records read and diff well."""

    def lay_out(value: object) -> bytes:
        if isinstance(value, tuple) and value:
            return b"[\n" + b",\n".join(map(msgspec.json.encode, value)) + b"\n]"
        return msgspec.json.encode(value)

    fields = msgspec.structs.asdict(record).items()
    return b"{\n" + b",\n".join(b'"%s": %s' % (name.encode(), lay_out(v)) for name, v in fields) + b"\n}\n"


def decode(text: str, rule_sets: Mapping[str, AnyRules]) -> Record[Any]:
    rules = RECORD.rules_of(text, rule_sets)
    return RECORD.read(text, Record[rules.card_type])  # type: ignore[name-defined]
