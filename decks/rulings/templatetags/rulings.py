"""For this app's own pages."""

import re
from difflib import SequenceMatcher

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join

from decks.games.registry import GAMES
from decks.rulings import proofs
from decks.rulings.models import Question
from foundation.accounts.actors import Actor, is_judge

register = template.Library()


@register.simple_tag
def all_games() -> object:
    return GAMES.values()


@register.simple_tag
def waiting_for(actor: Actor) -> int:
    return Question.objects.waiting().count() if is_judge(actor) else 0


@register.simple_block_tag(takes_context=True)
def to_step(context: Context, content: str, number: int, css: str = "", key: str = "") -> str:
    """A link; or in a form's preview, whose position has no address yet, a button."""
    walk = context["walk"]
    attributes = [("class", css), ("data-step", number)] + [("data-key", key)] * bool(key)
    if not 0 <= number <= walk.last or (key and number == walk.step.number):
        return format_html('<span class="{}" aria-disabled="true">{}</span>', css, content)
    if number == walk.step.number:
        attributes.append(("aria-current", "step"))
    written = format_html_join("", ' {}="{}"', attributes)
    if "form" in context:
        markup = '<button name="step" value="{}" formaction="{}#walk" formnovalidate{}>{}</button>'
        return format_html(markup, number, context["request"].get_full_path(), written, content)
    return format_html('<a href="?step={}#walk"{}>{}</a>', number, written, content)


@register.simple_tag
def difference(label: str, before: str, after: str) -> str:
    """Word by word, or for a position line by line."""
    if label == "Position":
        old, new = (proofs.laid_out(text).splitlines(keepends=True) for text in (before, after))
    else:
        old, new = (re.findall(r"\s*\S+", text) for text in (before, after))
    pieces = []
    for kind, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        tags = [("span", old[i:j])] if kind == "equal" else [("del", old[i:j]), ("ins", new[k:m])]
        pieces += [(tag, "".join(words)) for tag, words in tags if words]
    return format_html_join("", "<{0}>{1}</{0}>", pieces)
