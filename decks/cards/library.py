"""One game's library, changed in memory and then written back in a few queries."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import models
from django.utils.text import slugify
from rapidfuzz import fuzz

from decks.cards.models import Card, CardSet, Printing
from decks.cards.names import fold, name_key
from decks.cards.reading import Claim
from decks.cards.report import ImportReport
from decks.games.base import Facts, Game

_SAME_NAME_MISSPELT = 90
_DERIVED = ["name", "identity", "facts", "printed_text", "automation", "abilities", "search_text"]
_BATCH = 500

Group = tuple[str, str]  # a name key and an identity


class Library:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.sets = {row.code: row for row in CardSet.objects.filter(game=game.slug)}
        self.cards = list(Card.objects.filter(game=game.slug))
        self.printings = {row.number: row for row in Printing.objects.filter(game=game.slug).order_by()}
        self.starters = {starter.number: starter for starter in game.starter_cards}
        self.changed: set[str] = set()

    def add_missing_starters(self) -> None:
        for starter in self.game.starter_cards:
            if starter.number not in self.printings:
                self._create(Claim(starter.number, starter.name, starter.facts, None))

    def merge(self, claims: Iterable[Claim], report: ImportReport) -> None:
        first_claims: dict[str, Claim] = {}
        for claim in claims:
            first = first_claims.setdefault(claim.number, claim)
            printing = self.printings.get(claim.number)
            if first is not claim:
                report.rejected.append(
                    claim.remark(f"{claim.number} was given at {first.file}, line {first.line}")
                )
            elif printing is None:
                self._create(claim)
                report.created += 1
            elif fuzz.ratio(name_key(claim.name), name_key(printing.name)) < _SAME_NAME_MISSPELT:
                # Decks point at the number, so it may not become another card.
                report.rejected.append(claim.remark(f"{claim.number} is “{printing.name}” in the library"))
                del first_claims[claim.number]
            else:
                self._update(printing, claim, report)

    def _create(self, claim: Claim) -> None:
        self.printings[claim.number] = Printing(
            game=self.game.slug, number=claim.number, name=claim.name, facts=claim.facts, text=claim.text
        )

    def _update(self, printing: Printing, claim: Claim, report: ImportReport) -> None:
        if name_key(claim.name) != name_key(printing.name):
            report.repaired.append(claim.remark(f"{claim.number} keeps its name, “{printing.name}”"))
        merged = printing.facts | claim.facts, printing.text if claim.text is None else claim.text
        if merged == (printing.facts, printing.text):
            report.unchanged += 1
        else:
            was_automated = self._is_automated(printing)
            printing.facts, printing.text = merged
            if was_automated and not self._is_automated(printing):
                report.warnings.append(
                    claim.remark(f"with this text and these facts, {claim.number} is no longer automated")
                )
            self.changed.add(printing.number)
            report.updated += 1

    def _is_automated(self, printing: Printing) -> bool:
        return (
            self.game.automation(printing.name, printing.facts, self._text_of(printing))[0] != "unsupported"
        )

    def save(self) -> None:
        """Group the printings into cards afresh, and write whatever differs."""
        self._save_sets()
        groups = self._groups()
        homes, spare = self._homes(groups)
        names = _Names(self.cards)
        stale = []
        for group, printings in groups.items():
            card = homes.get(group) or homes.setdefault(group, names.new_card(self.game, printings[0]))
            if self._derive(card, group, printings) and card.pk:
                stale.append(card)
        Card.objects.bulk_create([card for card in homes.values() if not card.pk], _BATCH)
        _rewrite(Card, stale, _DERIVED)
        self._save_printings(groups, homes)
        Card.objects.filter(pk__in=[card.pk for card in spare]).delete()

    def _save_sets(self) -> None:
        for printing in self.printings.values():
            if printing.pk is None:
                code, era, order = self.game.set_of(printing.number)
                if code not in self.sets:
                    self.sets[code] = CardSet.objects.create(
                        game=self.game.slug, code=code, era=era, order=order
                    )
                printing.card_set = self.sets[code]

    def _text_of(self, printing: Printing) -> str | None:
        """The printed text or, for a starter card that has none yet, our own."""
        starter = self.starters.get(printing.number)
        if printing.text is None and starter and starter.name == printing.name:
            return starter.wording
        return printing.text

    def _groups(self) -> dict[Group, list[Printing]]:
        """Starter cards and then the earliest first: they get the plain name, before their namesakes."""
        order = {card_set.pk: card_set.order for card_set in self.sets.values()}

        def seniority(printing: Printing) -> tuple[bool, int, str]:
            return printing.number not in self.starters, order[printing.card_set_id], printing.number

        groups = defaultdict(list)
        usual_variants: dict[Group, str] = {}
        for printing in sorted(self.printings.values(), key=seniority):
            name = name_key(printing.name)
            identity = self.game.identity(printing.facts, self._text_of(printing))
            variant = self.game.variant(printing.facts)
            if variant and usual_variants.setdefault((name, identity), variant) != variant:
                identity += f"|{variant}"
            groups[name, identity].append(printing)
        return groups

    def _homes(self, groups: dict[Group, list[Printing]]) -> tuple[dict[Group, Card], list[Card]]:
        """The stored card of each group, and the cards left over. A corrected card keeps its address."""
        homes = {(card.name_key, card.identity): card for card in self.cards}
        spare = {homes[group].pk: homes.pop(group) for group in homes.keys() - groups.keys()}
        for group in groups.keys() - homes.keys():
            former = next((p.card_id for p in groups[group] if p.pk and p.card_id in spare), None)
            if former:
                homes[group] = spare.pop(former)
        return homes, list(spare.values())

    def _derive(self, card: Card, group: Group, printings: list[Printing]) -> bool:
        before = [getattr(card, field) for field in _DERIVED]
        facts: Facts = {}
        for printing in reversed(printings):
            facts |= printing.facts
        card.name = printings[0].name
        card.facts = facts
        card.printed_text = next((printing.text for printing in printings if printing.text is not None), None)
        text = self._text_of(printings[0]) if card.printed_text is None else card.printed_text
        card.name_key, card.identity = group
        card.automation, card.abilities = self.game.automation(card.name, facts, text)
        details = [value for _, value in self.game.details(facts)]
        card.search_text = fold(" ".join([card.name, *(p.number for p in printings), *details, text or ""]))
        return before != [getattr(card, field) for field in _DERIVED]

    def _save_printings(self, groups: dict[Group, list[Printing]], homes: dict[Group, Card]) -> None:
        new: list[Printing] = []
        stale: list[Printing] = []
        for group, printings in groups.items():
            for printing in printings:
                if printing.pk is None:
                    new.append(printing)
                elif printing.card_id != homes[group].pk or printing.number in self.changed:
                    stale.append(printing)
                printing.card = homes[group]
        Printing.objects.bulk_create(new, _BATCH)
        _rewrite(Printing, stale, ["card", "facts", "text"])


def _rewrite(model: type[models.Model], rows: list[Card] | list[Printing], fields: list[str]) -> None:
    # An upsert, because bulk_update builds a CASE for every field and is many times slower.
    model._default_manager.bulk_create(
        rows, _BATCH, update_conflicts=True, update_fields=fields, unique_fields=["pk"]
    )


class _Names:
    """Hands out keys and slugs that no other card has."""

    def __init__(self, cards: list[Card]) -> None:
        self.keys = {card.key for card in cards}
        self.slugs = {card.slug for card in cards}

    def new_card(self, game: Game, first: Printing) -> Card:
        slug = slugify(fold(first.name))[:120] or "card"
        key = _claim(self.keys, first.name, f"{first.name} ({first.number})")
        slug = _claim(self.slugs, slug, f"{slug}-{slugify(fold(first.number))[:60]}")
        return Card(game=game.slug, key=key, slug=slug)


def _claim(taken: set[str], plain: str, qualified: str) -> str:
    name, tries = qualified if plain in taken else plain, 1
    while name in taken:
        tries += 1
        name = f"{qualified}-{tries}"
    taken.add(name)
    return name
