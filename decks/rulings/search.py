"""Finding rulings. Words are folded as they are stored, so a plain LIKE finds the same in either database."""

import re
from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from math import log
from typing import Final

from django.db.models import Case, Q, When
from rapidfuzz import fuzz, process

from decks.formats.models import Format
from decks.games.names import fold, name_key
from decks.games.registry import GAMES
from decks.rulings.card_names import cards_called
from decks.rulings.keywords import keyword_called
from decks.rulings.links import game_with_rule
from decks.rulings.models import Mention, Question, Ruling, RulingQuerySet, Tag
from foundation.accounts.actors import Actor
from foundation.errors import Refused

_TERM: Final = re.compile(r'["“”]([^"“”]+)["“”]|([^\s"“”]+)')
_FILLERS: Final = {
    *("an", "and", "are", "at", "be", "by", "can", "do", "does", "for", "from", "how", "if", "in"),
    *("is", "it", "may", "me", "my", "of", "on", "or", "that", "the", "this", "to", "what", "when", "with"),
}


def searchable(texts: Iterable[str]) -> str:
    """The bars keep a phrase from running from one text into the next."""
    return "".join(f" {fold(text)} |" for text in texts)


def search(
    *,
    q: str = "",
    game: str = "",
    card: str = "",
    keyword: str = "",
    rule: str = "",
    format: str = "",
    superseded: bool = False,
    by: Actor,
) -> RulingQuerySet:
    """Those with every word in their question or subjects come first, and then the newest."""
    rulings = Ruling.objects.visible_to(by)
    if not superseded:
        rulings = rulings.current()
    if game:
        rulings = rulings.filter(game=game)
    if card:
        rulings = _of_card(rulings, card)
    if keyword:
        names = [found.name for each in GAMES.values() if (found := keyword_called(each, keyword))]
        rulings = rulings.tagged(Tag.Kind.KEYWORD, keyword, *names)
    if rule:
        if not game_with_rule(rule.upper()):
            raise Refused(f"There is no rule “{rule}”. A rule's id is a letter and a number, such as V16.")
        rulings = rulings.tagged(Tag.Kind.RULE, rule.upper())
    if format:
        rulings = _in_format(rulings, format)
    if terms := _terms(q):
        everywhere, leading = (Q(*((f"{c}__contains", t) for t in terms)) for c in ("words", "leading_words"))
        return rulings.filter(everywhere).order_by(Case(When(leading, then=0), default=1), "-date", "pk")
    return rulings


def closest(rulings: RulingQuerySet, q: str, *, most: int = 5) -> list[Ruling]:
    """For a question in the asker's own words, which no ruling has all of. Rare words count for more."""
    texts = list(rulings.values_list("pk", "words", "leading_words"))
    scores: defaultdict[int, float] = defaultdict(float)
    for term in dict.fromkeys(_terms(q)):
        if len(word := term.strip()) > 1 and word not in _FILLERS:
            hits = [(pk, term in leading) for pk, words, leading in texts if term in words]
            for pk, is_leading in hits:
                scores[pk] += log(1 + len(texts) / len(hits)) * (2 if is_leading else 1)
    return Ruling.objects.whole().in_order(nlargest(most, scores, key=scores.__getitem__))


def _terms(query: str) -> list[str]:
    """A word finds those that begin with it, and its singular. A phrase, a number or a rule's id is exact."""
    terms = []
    for phrase, word in _TERM.findall(query):
        if folded := fold(phrase or word):
            is_exact = phrase or folded[-1].isdigit()
            stem = folded.removesuffix("s") if len(folded) > 4 else folded
            terms.append(f" {folded} " if is_exact else f" {stem}")
    return terms


def _of_card(rulings: RulingQuerySet, text: str) -> RulingQuerySet:
    """Part of a name will do, if it is no card's whole name."""
    if cards := list(cards_called(text)[:50]):
        mentions = Mention.objects.of(*cards)
    else:
        part = name_key(text) or text
        mentions = Mention.objects.filter(
            Q(name_key__contains=part) | Q(printing__card__name_key__contains=part)
        )
    return rulings.filter(pk__in=mentions.values("ruling"))


def _in_format(rulings: RulingQuerySet, slug: str) -> RulingQuerySet:
    """An organiser's format also has the rulings of the one that it follows."""
    format_ = Format.objects.select_related("follows").filter(slug=slug).first()
    if format_ is None:
        raise Refused(f"There is no format “{slug}”.")
    slugs = [slug, format_.follows.slug] if format_.follows and not format_.is_shipped else [slug]
    limits = Tag.objects.filter(kind=Tag.Kind.FORMAT).values("ruling")
    return rulings.filter(~Q(pk__in=limits) | Q(pk__in=limits.filter(value__in=slugs)), game=format_.game)


def related_to(question: Question, *, most: int = 5) -> list[Ruling]:
    """Rulings that may answer it already: those of its cards and rules, the closest in wording first."""
    cards = [card for name in question.cards for card in cards_called(name)]
    rulings = Ruling.objects.current().filter(game=question.game)
    near = rulings.filter(pk__in=Mention.objects.of(*cards).values("ruling")) | rulings.tagged(
        Tag.Kind.RULE, *question.rules
    )
    wordings = dict((near if near.exists() else rulings).values_list("pk", "leading_words"))
    closest = process.extract(fold(question.text), wordings, scorer=fuzz.token_set_ratio, limit=most)
    return rulings.in_order([pk for _, _, pk in closest])
