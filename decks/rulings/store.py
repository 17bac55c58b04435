"""Writing rulings with their history, one or thousands at a time, for whoever holds the lock."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import structs

from decks.cards.models import Printing
from decks.games.names import name_key
from decks.rulings.contents import Content
from decks.rulings.models import Change, Mention, Ruling, Tag
from decks.rulings.search import searchable
from foundation.accounts.actors import Actor, user_of
from foundation.bulk import batches, refresh_statistics
from foundation.locks import take_lock

SUPERSEDED_BY: Final = "Superseded by"
_MANY_RULINGS: Final = 500


def lock_rulings() -> None:
    """One lock for all, since two supersedings that share no ruling can still close a circle."""
    take_lock("rulings")


def stored(slugs: Iterable[str]) -> dict[str, Ruling]:
    rulings = Ruling.objects.whole()
    return {each.slug: each for batch in batches(slugs, 2000) for each in rulings.filter(slug__in=batch)}


def write(
    contents: Sequence[tuple[Ruling, Content]], *, verbs: tuple[str, str], note: str = "", by: Actor
) -> None:
    """`verbs` say in the history what happened to a new ruling, and to one that was there."""
    changes = []
    for ruling, content in contents:
        differences = content.differences_from(ruling.content) if ruling.pk else []
        verb = verbs[bool(ruling.pk)]
        changes.append(Change(ruling=ruling, by=_name(by), verb=verb, differences=differences, note=note))
        _fill(ruling, content)
    changed = [ruling for ruling, _ in contents if ruling.pk]
    for ruling in changed:
        ruling.save()
    for batch in batches(changed):
        Tag.objects.filter(ruling__in=batch).delete()
        Mention.objects.filter(ruling__in=batch).delete()
    Ruling.objects.bulk_create([ruling for ruling, _ in contents if not ruling.pk], batch_size=1000)
    Tag.objects.bulk_create(
        Tag(ruling=ruling, kind=kind, value=value)
        for ruling, content in contents
        for kind in Tag.Kind
        for value in getattr(content, f"{kind}s")
    )
    Mention.objects.bulk_create(_mentions(contents))
    Change.objects.bulk_create(changes)
    if len(contents) >= _MANY_RULINGS:
        refresh_statistics(Ruling, Tag, Mention)


def set_successor(ruling: Ruling, successor: Ruling | None, *, note: str = "", by: Actor) -> None:
    slugs = [each.slug if each else "" for each in (ruling.superseded_by, successor)]
    ruling.superseded_by = successor
    ruling.save(update_fields=["superseded_by"])
    verb = "Superseded" if successor else "Put back in force"
    ruling.history.create(by=_name(by), verb=verb, differences=[(SUPERSEDED_BY, *slugs)], note=note)


def credit_to(ruling: Ruling, source: str) -> None:
    """With no entry in its history, which would keep the name that is being removed."""
    _fill(ruling, structs.replace(ruling.content, source=source))
    ruling.save()


def refresh_words(ruling: Ruling) -> None:
    _fill(ruling, ruling.content)
    ruling.save(update_fields=["leading_words", "words"])


def _name(by: Actor) -> str:
    return user.username if (user := user_of(by)) else ""


def _fill(ruling: Ruling, content: Content) -> None:
    for field in ("game", "question", "answer", "source", "date", "position"):
        setattr(ruling, field, getattr(content, field))
    leading = [content.question, *(card.name for card in content.cards), *content.keywords, *content.rules]
    ruling.leading_words = searchable(leading)
    ruling.words = ruling.leading_words + searchable([content.answer, content.source])
    ruling.content = content


def _mentions(contents: Sequence[tuple[Ruling, Content]]) -> list[Mention]:
    numbers = {card.number for _, content in contents for card in content.cards}
    rows = Printing.objects.filter(game__in={content.game for _, content in contents}).order_by()
    printings = {
        (game, number, key): pk
        for batch in batches(numbers)
        for game, number, key, pk in rows.filter(number__in=batch).values_list(
            "game", "number", "card__name_key", "pk"
        )
    }
    return [
        Mention(
            ruling=ruling,
            game=ruling.game,
            name=name,
            name_key=name_key(name),
            number=number,
            printing_id=printings.get((ruling.game, number, name_key(name))),
        )
        for ruling, content in contents
        for name, number in content.cards
    ]
