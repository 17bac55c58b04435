"""Card text without what scraping left in it."""

import html
import re

_BREAK = re.compile(r"</?br\b[^<>\n]*(?:<[^<>\n]*)?>[ \t]*\n?|</(?:p|div|li)>\s*", re.I)
_CLOSING = re.compile(r"</[a-z][^>\n]{0,40}>", re.I)
_FORMATTING = re.compile(r"<(?:a|b|i|u|p|em|strong|span|font|div|img|ul|li|td)(?:[\s<][^>]{0,300})?/?>", re.I)
# A parser took <Dragon World> for a tag with an attribute.
_MISTAKEN = re.compile(r'<([a-z]+(?: [^\s<>=]+="")+|generic)>')
_ENTITY = re.compile(r"&(?:#?\d{2,6};|#x[\da-f]{1,5};|[a-z]{2,8};|lt|gt)", re.I)


def without_markup(text: str) -> str:
    """`<Kagero>` is the game's own way to name a clan, and stays."""
    for _ in range(3):  # text can have been escaped more than once
        before = text
        text = _FORMATTING.sub("", _CLOSING.sub("", _BREAK.sub("\n", text)))
        text = _MISTAKEN.sub(lambda tag: "<{}>".format(tag[1].replace('=""', "").title()), text)
        text = _ENTITY.sub(lambda entity: html.unescape(re.sub(r"&(?=\d)", "&#", entity[0])), text)
        if text == before:
            break
    return text.strip()


def without_echo(text: str) -> str:
    """Of a text that stands there twice over."""
    first, second = text[: len(text) // 2].strip(), text[len(text) // 2 :].strip()
    if len(first) > 20 and first == second:
        return first
    again = text.find(text[:20], 20)
    return text[:again].strip() if again > 0 and text[:again].split() == text[again:].split() else text
