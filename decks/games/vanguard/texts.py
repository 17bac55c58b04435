"""What can be told from a card's text without reading its abilities, and how the text is shown."""

import re
import unicodedata

from django.utils.html import escape
from django.utils.safestring import mark_safe

_HEAL_REMINDER = re.compile(r"\(You may only have up to four cards with(\W+Heal)+\W+in a deck\W+", re.I)
_REMINDER = re.compile(r"\([^()]{16,}\)")
_SENTINEL = re.compile(r"\[CONT\]\W*Sentinel")  # a deck limit, which early printings do not state
_QUOTED = re.compile(r'["“][^"“”]*["”]')
_KIND = re.compile(r"\[\s*(AUTO|ACT|CONT)\s*\]")
_AMOUNT = re.compile(r"(Counter|Soul)\W?Blast\W{0,3}(\d+)|([+-])\s*(\d+)", re.I)
_DEED = re.compile(r"\b(boost|hit|intercept|draw|retire|stand|discard|call|placed|shuffle)", re.I)

_SIGN = re.compile(
    r"\[\s*(?P<kind>AUTO|ACT|CONT)\s*\]"
    r"|(?P<open>\[\s*)?(?P<cost>Counter[- ]Blast|Soul[- ]Blast|Soul[- ]Char?ge|Limit[- ]Break)"
    r"\s*(?P<count>\d+)(?(open)\s*\])"
    r"|\((?P<circle>[VRG]C(?:/[VRG]C)*|Hand)\)"
    r"|\[(?P<word>Power|Critical|Shield|Boost|Intercept|Stand|Rest|Heal|Legion)\]"
    r"|&lt;(?:&lt;)?(?P<clan>[\w ]{1,30})&gt;(?:&gt;)?"
)
_COLON_AFTER_A_SIGN = re.compile(r"(?:(?<=C\))|(?<=Hand\))|(?<=AUTO\])|(?<=CONT\])):")


def has_no_abilities(text: str) -> bool:
    return not _HEAL_REMINDER.sub("", text).strip()


def outline(text: str) -> str:
    """The kinds of a card's abilities, their blasts, bonuses and verbs: what rewording leaves alone."""
    if has_no_abilities(text):
        return ""
    text = _SENTINEL.sub("", unicodedata.normalize("NFKC", text))
    kinds = sorted(_KIND.findall(_QUOTED.sub("", text)))
    amounts = sorted("".join(found).lower() for found in _AMOUNT.findall(text))
    deeds = sorted({deed.lower() for deed in _DEED.findall(_REMINDER.sub("", text))})
    return " ".join(["abilities", *kinds, *amounts, *deeds])


def as_html(text: str) -> str:
    text = _COLON_AFTER_A_SIGN.sub(" ", text)
    # A stray line break in mid-ability is common; only a new ability starts a paragraph.
    paragraphs = re.split(r"\s*\n\s*(?=\[(?:AUTO|ACT|CONT)|\(You)", text.strip())
    return mark_safe("".join(f"<p>{_SIGN.sub(_symbol, escape(paragraph))}</p>" for paragraph in paragraphs))


def _symbol(found: re.Match[str]) -> str:
    if kind := found["kind"]:
        return f'<b class="sign {kind.lower()}">{kind}</b>'
    if found["cost"]:
        name = found["cost"].replace("-", " ").replace("Chage", "Charge")
        css = name.lower().replace(" ", "-")
        return f'<span class="sign cost {css}">{name} <b>{found["count"]}</b></span>'
    if circle := found["circle"]:
        return f'<span class="sign circle">{circle}</span>'
    return f"<b>{found['word']}</b>" if found["word"] else f"<i>«{found['clan']}»</i>"
