"""A card face, drawn from data alone."""

from django.utils.text import slugify

from decks.games.fields import Facts
from decks.games.vanguard.fields import NORMAL_UNIT, TRIGGER_UNIT, UNITS
from engine.vanguard.units import SKILL_OF_GRADE


def face(facts: Facts) -> dict[str, object]:
    grade, kind = facts.get("grade"), facts.get("type")
    has_skill = kind in UNITS and grade is not None and grade <= 3
    skill = SKILL_OF_GRADE.get(facts["grade"], "twin-drive") if has_skill else ""
    plain_tag = None if kind == NORMAL_UNIT else "trigger" if kind == TRIGGER_UNIT else kind
    tag = facts.get("trigger") or ("sentinel" if facts.get("sentinel") else plain_tag)
    return {"skill": skill.replace("-", " "), "tag": tag}


def tint(clan: str) -> str:
    return f"clan-{slugify(clan)}"
