"""Keeping rulings with their cards, when a card gets a new name or its number passes to another."""

from collections.abc import Iterator, Sequence

from decks.cards.hooks import AFTER_RENAMING, Renaming
from decks.cards.models import Card
from decks.games.names import name_key
from decks.rulings import store
from decks.rulings.contents import CardName
from decks.rulings.models import Change, Mention, Ruling
from foundation.bulk import batches


def follow_renamings(game: str, renamings: Sequence[Renaming]) -> None:
    store.lock_rulings()
    touched = set()
    for mention, renaming in [*_by_number(game, renamings), *_by_name_alone(game, renamings)]:
        if renaming.is_another_card:
            _drop_number(mention)
        else:
            mention.name, mention.name_key = renaming.new, name_key(renaming.new)
            mention.save()
        touched.add(mention.ruling_id)
    for batch in batches(touched, 2000):
        for ruling in Ruling.objects.whole().filter(pk__in=batch):
            _drop_repeats(ruling)
        for ruling in Ruling.objects.whole().filter(pk__in=batch):
            store.refresh_words(ruling)


def _by_number(game: str, renamings: Sequence[Renaming]) -> Iterator[tuple[Mention, Renaming]]:
    """One that came before its card has no printing, and may have meant another card by the number."""
    of_number = {each.number: each for each in renamings}
    for batch in batches(of_number):
        for mention in Mention.objects.filter(game=game, number__in=batch):
            renaming = of_number[mention.number]
            if mention.printing_id or mention.name_key == name_key(renaming.old):
                yield mention, renaming


def _by_name_alone(game: str, renamings: Sequence[Renaming]) -> Iterator[tuple[Mention, Renaming]]:
    """These stay with a name for as long as any card has it."""
    of_name = {name_key(each.old): each for each in renamings if not each.is_another_card}
    for batch in batches(of_name):
        kept = Card.objects.filter(game=game, name_key__in=batch).values("name_key")
        for mention in Mention.objects.filter(game=game, number="", name_key__in=batch).exclude(
            name_key__in=kept
        ):
            yield mention, of_name[mention.name_key]


def _drop_number(mention: Mention) -> None:
    differences = [("Cards", str(CardName(mention.name, mention.number)), mention.name)]
    mention.printing, mention.number = None, ""
    mention.save()
    Change.objects.create(
        ruling_id=mention.ruling_id, verb="Changed by an import of cards", differences=differences
    )


def _drop_repeats(ruling: Ruling) -> None:
    firsts = {mention.card_name: mention.pk for mention in reversed(ruling.all_mentions)}
    if len(firsts) < len(ruling.all_mentions):
        ruling.mentions.exclude(pk__in=firsts.values()).delete()


AFTER_RENAMING.append(follow_renamings)
