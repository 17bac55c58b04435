"""What can be told from a Buddyfight card's text without reading its abilities, and how it is shown."""

import re
import unicodedata

from django.utils.html import escape
from django.utils.safestring import mark_safe

from decks.games.buddyfight.fields import FLAG, GENERIC, WORLDS
from decks.games.fields import ANY_NUMBER, Facts
from decks.games.reading import COUNT, count_of

_SHARED_LIMIT = re.compile(rf'up to a total of ({COUNT}) ".+?" and "(.{{1,120}}?)" combined in your deck')
_OWN_LIMIT = re.compile(rf'may have (?:up to ({COUNT})|any number of) ".+?" in your deck(?! if)')
_OMNI_LORD = re.compile(r"^\W*Omni Lord\]")
_REMINDER = re.compile(r"\([^()]{16,}\)")
_SIGN = re.compile(
    r"[\[【](?P<word>Act|Counter|Set|Move|Penetrate|Soulguard|Counterattack"
    r"|(?:Double|Triple|Quadruple) Attack|(?:Call|Cast|Equip) Cost"
    r"|Lifelink[\w ]{0,6}|Transform|Ride|Omni Lord)[\]】]"
    r"|(?:《|&lt;|＜)(?P<kind>[\w !-]{1,30})(?:》|&gt;|＞)"
)


def stated_in(text: str, name: str, facts: Facts) -> Facts:
    text = " ".join(text.replace("“", '"').replace("”", '"').split())
    if facts.get("type") == FLAG:
        hand = re.search(rf"initial hand becomes ({COUNT}) cards", text)
        return _taken_by_flag(text, name) | ({"hand": count_of(hand[1])} if hand else {})
    stated: Facts = {}
    if "cannot be used in the game" in text:
        stated["limit"] = 0
    elif shared := _SHARED_LIMIT.search(text):
        stated |= {"limit": count_of(shared[1]), "limit_group": shared[2]}
    elif own := _OWN_LIMIT.search(text):
        stated["limit"] = count_of(own[1]) if own[1] else ANY_NUMBER
    if "less than four buddies in your deck" in text:
        stated["stands_in"] = True
    if _OMNI_LORD.search(text):
        stated |= {"any_flag": True, "limit_as_guest": 1}
    elif "use this card with all flags" in text:
        stated["any_flag"] = True
    return stated


def _taken_by_flag(text: str, name: str) -> Facts:
    if name in WORLDS:
        return {"takes_worlds": [name, GENERIC]}
    if attribute := re.search(r'with "([^"]{1,60})" in its attribute', text):
        return {"takes_attribute": attribute[1], "takes_worlds": [GENERIC] if GENERIC in text else []}
    return {}


def outline(text: str, facts: Facts) -> str:
    """The amounts in a card's text. Flags of one name are one card, whatever was lost from their texts."""
    if facts.get("type") == FLAG or not text.strip():
        return ""
    plain = _REMINDER.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(["abilities", *sorted(set(re.findall(r"[+-]\d+", plain.replace(" ", ""))))])


def as_html(text: str) -> str:
    paragraphs = filter(str.strip, re.split(r"\n|(?=■)", text))
    return mark_safe("".join(f"<p>{_SIGN.sub(_symbol, escape(paragraph))}</p>" for paragraph in paragraphs))


def _symbol(found: re.Match[str]) -> str:
    if word := found["word"]:
        return f'<b class="sign {word.split()[0].lower()}">{word}</b>'
    return f"<i>«{found['kind']}»</i>"
