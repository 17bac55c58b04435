"""A game as a self-contained, versioned JSON file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Final, Generic

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from engine.core.decks import Count, D, Deck
from engine.core.errors import Malformed
from engine.core.files import FileKind, Header
from engine.core.game import AnyGame, AnyRules
from engine.core.messages import Action, Event, Outcome

RECORD: Final = FileKind("game record", format="cardsite-record", version=1)
MAX_BYTES: Final = 10_000_000


class DeckList(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    cards: dict[str, Count] = {}
    roles: dict[str, tuple[str, ...]] = {}
    order: tuple[str, ...] | UnsetType = UNSET  # only where two revisions are compared


class Rewind(Struct, frozen=True, forbid_unknown_fields=True):
    """A judge took the game back to its first `to` actions. The unseen cards were reshuffled by `seed`."""

    to: Annotated[int, Meta(ge=0)]
    seed: str
    abandoned: tuple[Action, ...] = ()


class Record(Header, Generic[D], frozen=True):
    seed: str
    first: int | None
    cards: tuple[D, ...]
    decks: tuple[DeckList, ...]
    actions: tuple[Action, ...]
    # What was shown at the time. Replay trusts neither, but they outlive a change to the rules.
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None
    rewinds: tuple[Rewind, ...] = ()  # oldest first

    def reshuffles(self) -> dict[int, str]:
        """The seeds in force, by how many actions precede them. A rewind undoes those from its place on."""
        seeds: dict[int, str] = {}
        for rewind in self.rewinds:
            seeds = {to: seed for to, seed in seeds.items() if to < rewind.to} | {rewind.to: rewind.seed}
        return seeds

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
                deck.order or (),
            )
            for deck in self.decks
        ]


def record_of(
    game: AnyGame, decks: Sequence[Deck[D]], seed: str, first: int | None, rewinds: Sequence[Rewind] = ()
) -> Record[D]:
    """The record of a game that was started with these arguments."""
    return filled_in(blank_record(game.rules, decks), game, seed, first, rewinds)


def blank_record(rules: AnyRules, decks: Sequence[Deck[D]]) -> Record[D]:
    """What the records of all games between these decks have in common."""
    decks = [rules.equipped(deck) for deck in decks]
    cards = {card.key: card for deck in decks for card, _ in deck.cards}
    return Record(
        RECORD.format,
        RECORD.version,
        rules.name,
        seed="",
        first=None,
        cards=tuple(cards[key] for key in sorted(cards)),
        decks=tuple(listed(deck) for deck in decks),
        actions=(),
    )


def filled_in(
    blank: Record[D], game: AnyGame, seed: str, first: int | None, rewinds: Sequence[Rewind] = ()
) -> Record[D]:
    return msgspec.structs.replace(
        blank,
        seed=seed,
        first=first,
        actions=tuple(game.state.actions),
        events=tuple(game.state.events),
        outcome=game.outcome,
        rewinds=tuple(rewinds),
    )


def listed(deck: Deck[D]) -> DeckList:
    counts: Counter[str] = Counter()
    for card, count in deck.cards:
        counts[card.key] += count
    return DeckList(deck.name, dict(sorted(counts.items())), dict(deck.roles), deck.order or UNSET)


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
