"""Changes to one game's library, worked out in memory while the database stays free for others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils.text import slugify
from msgspec import Struct, structs

from decks.cards import grouping
from decks.cards.changes import CardRow, Changes, PrintingRow
from decks.cards.hooks import Renaming
from decks.cards.models import Card, CardSet, Library, Printing
from decks.cards.search import index
from decks.cards.statements import (
    EDITOR,
    STARTER,
    SWITCHED_OFF,
    Printed,
    Statement,
    Statements,
    combined,
    name_in,
)
from decks.games.automation import Automation
from decks.games.base import Game
from decks.games.names import fold, name_key
from engine.core.trees import as_data
from foundation.bulk import batches

_RESERVED_SLUGS = ("import", "export")  # routes of the API


@dataclass(slots=True)
class Sheet:
    """A printing."""

    card_set: CardSet
    statements: Statements = field(default_factory=dict)
    card_id: int | None = None
    stored_name_key: str | None = None
    stored_name: str = ""
    is_changed: bool = False
    is_another_card: bool = False


class Draft:
    def __init__(self, game: Game) -> None:
        self.game = game
        # Read first: whoever changes the library while the rest is read also changes this.
        self.version = Library.objects.get(game=game.slug).version
        self.sets = {each.code: each for each in CardSet.objects.filter(game=game.slug)}
        self.sheets: dict[str, Sheet] = {}
        self._changed_sets: dict[str, CardSet] = {}
        self._to_derive: set[str] = set()
        self._wordings = {starter.number: starter.wording for starter in game.starter_cards}

    def load(self, numbers: Iterable[str]) -> None:
        for batch in batches(numbers):
            self._load(Printing.objects.filter(number__in=batch))

    def derive_again(self, printings: QuerySet[Printing]) -> None:
        self._to_derive |= self._load(printings)

    def derive_name_again(self, key: str) -> None:
        self._to_derive.add(key)

    def _load(self, printings: QuerySet[Printing]) -> set[str]:
        sets = {each.pk: each for each in self.sets.values()}
        rows = printings.filter(game=self.game.slug).order_by()
        names = set()
        for number, set_id, statements, card_id, key, name in rows.values_list(
            "number", "card_set", "statements", "card", "card__name_key", "card__name"
        ).iterator():
            if set_id in sets:  # or else it is newer than this draft, which will not be used
                self.sheets.setdefault(number, Sheet(sets[set_id], statements, card_id, key, name))
                names.add(key)
        return names

    def printed(self, number: str) -> Printed:
        sheet = self.sheets[number]
        return combined(self.game, sheet.statements, sheet.card_set.era)

    def member(self, number: str, statements: Statements | None = None) -> grouping.Member:
        """As it is, or as it would be with other statements."""
        sheet = self.sheets[number]
        statements = statements or sheet.statements
        printed = combined(self.game, statements, sheet.card_set.era)
        is_ours = statements.get(STARTER, {}).get("name") == printed.name
        wording = self._wordings.get(number) if is_ours else None
        in_set = sheet.card_set
        return grouping.Member(
            number, in_set.code, in_set.era, in_set.order, statements, printed, wording, sheet.card_id
        )

    def state(self, number: str, source: str, statement: Statement) -> None:
        """Replace what one kind of source says of a printing, which must have been loaded if it exists."""
        sheet = self.sheets.get(number) or self.sheets.setdefault(number, Sheet(self._set_of(number)))
        if sheet.statements.get(source, {}) != statement:
            sheet.statements = {
                s: said for s, said in (sheet.statements | {source: statement}).items() if said
            }
            sheet.is_changed = True

    def free_number(self, number: str) -> None:
        """For another card: all that was said of it is withdrawn."""
        sheet = self.sheets[number]
        sheet.statements, sheet.is_changed, sheet.is_another_card = {}, True, True

    def name_set(self, code: str, name: str) -> None:
        """Unless it has a name."""
        card_set = self.sets[code]
        if not card_set.name:
            card_set.name = name
            self._changed_sets[card_set.code] = card_set

    def change_set(self, code: str, name: str, era: str) -> None:
        card_set = self._changed_sets[code] = self.sets[code]
        card_set.name, card_set.era = name, era
        self.derive_again(card_set.printings.all())

    def _set_of(self, number: str) -> CardSet:
        code, era, order = self.game.set_of(number)
        if code not in self.sets:
            card_set = CardSet(game=self.game.slug, code=code, era=era, order=order)
            self.sets[code] = self._changed_sets[code] = card_set
        return self.sets[code]

    def changes(self) -> Changes:
        """Groups the printings of every name that was touched, and keeps whatever then differs."""
        names = set(self._to_derive)
        for sheet in (sheet for sheet in self.sheets.values() if sheet.is_changed):
            names |= {name_key(name_in(sheet.statements)), sheet.stored_name_key or ""}
        for batch in batches(names):
            self._load(Printing.objects.filter(card__name_key__in=batch))
        numbers = defaultdict(list)
        for number, sheet in self.sheets.items():
            numbers[name_key(name_in(sheet.statements))].append(number)
        changes = Changes(self.game.slug, self.version, list(self._changed_sets.values()))
        if names:
            shelf = _Shelf(self.game, names)
            for name in sorted(names):
                self._regroup(name, numbers[name], shelf, changes)
            changes.stale_terms = set(_terms_of(changes.replaced + changes.removed)) - changes.terms
        return changes

    def _regroup(self, name: str, numbers: list[str], shelf: "_Shelf", changes: Changes) -> None:
        spare = shelf.cards[name]
        for group in grouping.group(self.game, map(self.member, numbers)):
            card = derived(self.game, group)
            former = next((spare.pop(m.card_id) for m in group.best_first() if m.card_id in spare), None)
            card.slug, card.key = (former.slug, former.key) if former else shelf.address(card)
            rarities = sorted({member.printed.rarity for member in group.members} - {""})
            is_corrected = any(EDITOR in member.statements for member in group.members)
            row = CardRow.of(card, index.tokens(card, rarities=rarities, is_corrected=is_corrected))
            if not former or former.digest != row.digest:
                changes.cards.append(row)
                changes.terms.update(index.terms(card))
                changes.replaced += [former.pk] if former else []
            changes.printings += [
                PrintingRow(member.number, card.slug, member.set_code, member.statements)
                for member in group.members
                if self.sheets[member.number].is_changed or not former or member.card_id != former.pk
            ]
            changes.renamings += [
                Renaming(member.number, sheet.stored_name, card.name, sheet.is_another_card)
                for member in group.members
                if (sheet := self.sheets[member.number]).stored_name not in ("", card.name)
            ]
        changes.removed += [card.pk for card in spare.values()]


def derived(game: Game, group: grouping.Group) -> Card:
    members = group.best_first()
    by_age = sorted(members, key=lambda member: member.seniority)
    name, facts = members[0].printed.name, group.facts(game)
    printed_text = next((m.printed.text for m in members if m.printed.text is not None), None)
    eras = list(dict.fromkeys(member.era for member in by_age))
    if beyond := game.beyond_the_engine(facts, eras):
        automation = Automation.lacking(beyond)
    else:
        automation = game.automation(name, facts, members[0].text if printed_text is None else printed_text)
    if why_off := next(filter(None, (m.statements.get(EDITOR, {}).get(SWITCHED_OFF) for m in members)), ""):
        automation = automation.but(f"An editor switched it off: {why_off}")
    return Card(
        game=game.slug,
        name=name,
        name_key=name_key(name),
        facts=facts,
        numbers=[member.number for member in by_age],
        sets=list(dict.fromkeys(member.set_code for member in by_age)),
        eras=eras,
        image=next(filter(None, (member.printed.image for member in members)), ""),
        printed_text=printed_text,
        automation=automation.status,
        abilities=list(automation.trees),
        unread=as_data([structs.replace(each, expected=()) for each in automation.unread]),
        is_switched_off=bool(why_off),
    )


def _terms_of(card_ids: list[int]) -> Iterator[tuple[str, str]]:
    for batch in batches(card_ids):
        for card in Card.objects.filter(pk__in=batch).only("game", "name", "facts"):
            yield from index.terms(card)


class _Stored(Struct):
    pk: int
    slug: str
    key: str
    digest: str


class _Shelf:
    """The stored cards of some names, and addresses that no card has yet."""

    def __init__(self, game: Game, names: set[str]) -> None:
        self.cards: defaultdict[str, dict[int | None, _Stored]] = defaultdict(dict)
        self.slugs, self.keys = set(_RESERVED_SLUGS), set[str]()
        rows = Card.objects.filter(game=game.slug).order_by()
        for name, pk, slug, key, digest in rows.values_list("name_key", "pk", "slug", "key", "digest"):
            self.slugs.add(slug)
            self.keys.add(key)
            if name in names:
                self.cards[name][pk] = _Stored(pk, slug, key, digest)

    def address(self, card: Card) -> tuple[str, str]:
        slug, number = slugify(fold(card.name))[:120] or "card", card.numbers[0]
        return (
            _claim(self.slugs, slug, f"{slug}-{slugify(fold(number))[:60]}"),
            _claim(self.keys, card.name, f"{card.name} ({number})"),
        )


def _claim(taken: set[str], plain: str, qualified: str) -> str:
    name, tries = qualified if plain in taken else plain, 1
    while name in taken:
        tries += 1
        name = f"{qualified}-{tries}"
    taken.add(name)
    return name
