"""What a judge does to rulings. Positions are played before the transaction begins."""

from itertools import count

from django.db import transaction

from decks.games.base import Game
from decks.rulings import questions, store
from decks.rulings.checking import Checker, Entry
from decks.rulings.contents import Content, natural_slug
from decks.rulings.models import Question, Ruling
from foundation.accounts.actors import Actor, require_judge
from foundation.audit.services import audit
from foundation.errors import Conflict, Refused
from foundation.locks import require_unchanged

_VERBS = ("Published", "Changed")


def publish(
    *, game: Game, entry: Entry, supersedes: Ruling | None = None, answers: Question | None = None, by: Actor
) -> Ruling:
    require_judge(by)
    content = Checker(game).content(entry, supersedes.content if supersedes else None)
    with transaction.atomic():
        store.lock_rulings()
        supersedes = _afresh(supersedes) if supersedes else None
        if supersedes and supersedes.superseded_by:
            raise Conflict(f"That ruling has been superseded already, by “{supersedes.superseded_by}”.")
        ruling = Ruling(slug=_free_slug(content, supersedes))
        store.write([(ruling, content)], verbs=_VERBS, by=by)
        audit(by, "published", ruling)
        if supersedes:
            supersede(ruling=supersedes, successor=ruling, by=by)
        if answers:
            questions.answer_with_new_ruling(question=answers, ruling=ruling, by=by)
    return _afresh(ruling)


def _free_slug(content: Content, replaced: Ruling | None) -> str:
    plain = natural_slug(content.game, content.question, (card.name for card in content.cards))
    namesakes = {each.slug: each for each in Ruling.objects.filter(slug__startswith=plain)}
    for each in namesakes.values():
        if each != replaced and not each.superseded_by_id and each.answer == content.answer:
            raise Conflict(f"This ruling is published already, at {each.get_absolute_url()}.")
    return next(slug for n in count(1) if (slug := f"{plain}-{n}" if n > 1 else plain) not in namesakes)


def change(*, ruling: Ruling, entry: Entry, note: str = "", seen: str = "", by: Actor) -> Ruling:
    require_judge(by)
    require_own(ruling)
    content = Checker(ruling.of_game).content(entry, ruling.content)
    with transaction.atomic():
        store.lock_rulings()
        ruling = _afresh(ruling)
        require_own(ruling)
        if content != ruling.content:
            require_unchanged(ruling.content, seen)
            store.write([(ruling, content)], verbs=_VERBS, note=note, by=by)
            audit(by, "changed", ruling)
    return _afresh(ruling)


@transaction.atomic
def supersede(
    *, ruling: Ruling, successor: Ruling | None, note: str = "", seen: str = "", by: Actor
) -> Ruling:
    """With no successor, the ruling is in force again."""
    require_judge(by)
    store.lock_rulings()
    ruling, successor = _afresh(ruling), _afresh(successor) if successor else None
    if successor == ruling.superseded_by:
        return ruling
    require_unchanged(ruling.superseded_by_id, seen)
    if successor and successor.game != ruling.game:
        raise Refused(f"That ruling is of {successor.of_game.short_name}, not {ruling.of_game.short_name}.")
    if successor == ruling:
        raise Refused("A ruling cannot supersede itself.")
    if successor and ruling.pk in successor.successor_ids():
        raise Refused("That ruling has itself been superseded by this one, so neither would be in force.")
    store.set_successor(ruling, successor, note=note, by=by)
    audit(by, "superseded" if successor else "put back in force", ruling)
    return ruling


@transaction.atomic
def remove(*, ruling: Ruling, by: Actor) -> None:
    """One that was published by mistake. Whatever it superseded or answered is as it was before."""
    require_judge(by)
    store.lock_rulings()
    ruling = _afresh(ruling)
    require_own(ruling)
    for earlier in ruling.supersedes.all():
        store.set_successor(earlier, ruling.superseded_by, note="What superseded it was removed.", by=by)
    ruling.questions.filter(answer="").update(answered_by=None, answered_at=None)
    ruling.questions.update(ruling=None)
    audit(by, "removed", ruling, slug=ruling.slug, question=ruling.question, answer=ruling.answer)
    ruling.delete()


def require_own(ruling: Ruling) -> None:
    if ruling.is_shipped:
        raise Refused("This ruling ships with Cardsite, so it cannot be changed or removed. Supersede it.")


def _afresh(ruling: Ruling) -> Ruling:
    if found := Ruling.objects.whole().filter(pk=ruling.pk).first():
        return found
    raise Conflict("That ruling has just been removed.")
