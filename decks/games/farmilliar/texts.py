"""Card text: comparing two wordings, and drawing one."""

import re

from django.utils.html import linebreaks
from django.utils.safestring import mark_safe

from decks.games.names import fold

_MINUS = re.compile(r"(?<!\w)[-−–]\s*(?=\d)")
_LABEL = re.compile(r"(?<=<p>)(Activate|Last chance|Fierce|Guard|Stubborn|Ward)(?=:| \(|\.|<)")


def outline(text: str) -> str:
    """Punctuation does not count, except that -2 is not +2."""
    return fold(_MINUS.sub(" minus ", text))


def as_html(text: str) -> str:
    """A paragraph for each ability, with its label in bold."""
    return mark_safe(_LABEL.sub(r"<b>\1</b>", linebreaks(text.replace("\n", "\n\n"), autoescape=True)))
