"""Signs, icons, punctuation and misspelt phrases."""

import html
import re
import unicodedata
from typing import Final

from engine.vanguard.reader.normalising.typos import spelled

_ENTITY: Final = re.compile(r"&#?\w{1,32};?")  # `unescape` raises at a number of thousands of digits
_SIGNS: Final = str.maketrans("“”„‘’−–‐«《»》【】{}_\r", '"""\'\'---<<>>[][]  ')
_TRANSLATED_KIND: Final = re.compile(r'(?<=")Own(?=\()')  # AUTO's Japanese sign, taken for a word
_KIND: Final = re.compile(r"\[ ?((?i:auto|act|cont)) ?\]|(?:^|(?<=\n))\[?(AUTO|ACT|CONT)\]?(?=[:(])")

_MENDS: Final = tuple(
    (re.compile(pattern, re.I), mended)
    for pattern, mended in (
        # Clans and races.
        (r"(?<!<)<+ ?([^<>]{1,40}?) ?>+", r"<\1>"),
        (r"(?<= )\?(\w[\w ]{1,30})\?", r"<\1>"),
        (r"<((?-i:[A-Z]\w*(?: [A-Z]\w*){0,3}))(?=,| (?-i:[a-z]))", r"<\1>"),
        (r"\b(an?|your|another|other|each|of|\d) ((?-i:[A-Z]\w*(?: [A-Z]\w*){0,3}))>", r"\1 <\2>"),
        (r">(?=\w)", "> "),
        # Icons become words. Their brackets are too often unbalanced to mean anything.
        (r"\[? ?\b(?:Soul[- ]?Char?ge|SC)\]? ?(\d+)(?: ?\])?", r" Soul-Charge \1"),
        (r"\b(?:Counter[- ]?Blast|CB)\]? ?(?:\((\d)\)|(?=\d))", r"Counter-Blast \1"),
        (r"\b(?:Soul[- ]?Blast|SB)\]? ?(?:\((\d)\)|(?=\d))", r"Soul-Blast \1"),
        (r"\[? ?(?:Limit[- ]?Break|(?<![a-z])LB)\]? ?(\d+)(?: ?\])?", r" Limit-Break \1"),
        (r"\[Soul-Charge\](?= up to)", "Soul-Charge"),
        (r"\[Legion\]? ?(\d+)\]?", r" Legion \1 "),
        (r"\[ ?(Power|Critical|Shield|Stand|Rest|Boost|Intercept|Legion)\b(?: ?[\]\[])?", r" \1 "),
        (r"\( ?([VRG]C) ?\)|\[([VRG]C)\]", r" \1\2 "),
        (r" */ *", "/"),
        # A plus that was mistyped, or lost in decoding. A lost sign is taken for one only in a plain bonus.
        (r"(Power|Critical|Shield) *\* ?(?=\d)", r"\1 +"),
        (r"((?:this|boosted) unit gets +Power) *\?(?=\d+ until end of that battle)", r"\1 +"),
        (r"(Power|Critical|Shield) *([+-]) ?(?=\d)", r"\1 \2"),
        # Punctuation.
        (r" +(?=[ ,.:;])", ""),
        (r"\.\.+", "."),
        (r"(?<=[a-z]);", ","),
        (r',"(?= )', '",'),
        (r"(?<=\d),(?=000\b)", ""),
        # Words.
        (r"\b([a-z]{2,}) \1\b", r"\1"),
        (r"\bgrade(?=\d)", "grade "),
        (r"\brear ?-? ?guard", "rear-guard"),
        (r"\bface-(up|down)\b", r"face \1"),
        (r"\bcan not\b", "cannot"),
        (r"\byour have\b", "you have"),
        (r"\b(if|choose|search|shuffle) you (?=vanguard|opponent|deck)", r"\1 your "),
        (r"(?<=in its card name)d\b", ""),
        (r"このユニットの ?(?=Power)", "this unit gets "),  # "this unit's", left untranslated
        (r"\buntil (?:the end|and) of\b", "until end of"),
        (r"\bue to\b", "due to"),
        (r"\bit(?:'s)? (?=card name|name|attack hits)", "its "),
        (r"\bthis units (?=attack |drive )", "this unit's "),
        (r"\bthis units\b", "this unit"),
        (r"(?<=when this unit )(attack|boost|intercept)\b(?! hits)", r"\1s"),
        (r"\bis place\b", "is placed"),
        (r"\bopponents (?=rear-guard|vanguard|next|unit|grade)", "opponent's "),
        (r"\bthis (?=gets\b)", "this unit "),
    )
)

_WORD: Final = re.compile(r"<[^<>]*>|[A-Za-z][a-z-]{3,11}")

# A comma is missing before words that open a clause, unless the word before leads on to them.
_BEFORE_A_CLAUSE: Final = re.compile(
    r"(\b\w+|[”>]) (?=(?:[Ii]f|you may|choose|search|look at|draw|shuffle|call (?:it|them)|this unit gets)\b)"
)
_LEADING_ON: Final = ("and", "then", "may", "would", "even", "you", "your", "s")


def plain_signs(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return _KIND.sub(lambda kind: f"[{(kind[1] or kind[2]).upper()}]", _TRANSLATED_KIND.sub("[AUTO]", text))


def mend_spelling(text: str) -> str:
    text = _WORD.sub(lambda word: spelled(word[0]), text)
    for pattern, mended in _MENDS:
        text = pattern.sub(mended, text)
    return _BEFORE_A_CLAUSE.sub(_with_comma, text)


def _with_comma(found: re.Match[str]) -> str:
    return found[0] if found[1].lower() in _LEADING_ON else f"{found[1]}, "
