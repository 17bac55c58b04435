"""Reading a Vanguard card's facts from a row of a card file."""

import re
import unicodedata
from collections.abc import Mapping

from decks.games.base import BadValue, Facts, Reading

NORMAL_UNIT = "Normal Unit"
TRIGGER_UNIT = "Trigger Unit"
TRIGGERS = ("critical", "draw", "stand", "heal", "front", "over")
_NONE = ("", "-", "none", "null", "n/a")
_MOST = {"grade": 11, "power": 100_000, "shield": 50_000, "critical": 5}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def read_facts(row: Mapping[str, object]) -> Reading:
    reading = Reading({}, [], [])
    facts = reading.facts
    for fact in ("type", "clan", "race"):
        if label := _label(fact, row.get(fact)):
            facts[fact] = label
    for fact in _MOST:
        if fact in row:
            facts[fact] = _figure(fact, row[fact])
    if trigger := _trigger(row.get("trigger")):
        facts["trigger"] = trigger
        facts.setdefault("type", TRIGGER_UNIT)
    elif "trigger" in row:
        facts.setdefault("type", NORMAL_UNIT)
    if "type" in facts:
        facts["type"] = facts["type"].title()
        if not facts["type"].startswith("Trigger"):
            if trigger:
                raise BadValue(f"a {facts['type']} cannot have a {trigger} trigger")
            facts["trigger"] = None
    if not _is_none(row.get("sentinel")):
        facts["sentinel"] = _flag("sentinel", row["sentinel"])
    _cross_check(reading)
    return reading


def _cross_check(reading: Reading) -> None:
    facts = reading.facts
    if facts.get("type") in (NORMAL_UNIT, TRIGGER_UNIT):
        for fact in ("grade", "power"):
            if fact in facts and facts[fact] is None:
                raise BadValue(f"a unit needs a {fact}")
    if 0 < (facts.get("power") or 0) < 100:
        raise BadValue(f"its power is {facts['power']}; the columns may have shifted")
    if facts.get("shield") == 0 and facts.get("sentinel") is not True and facts.get("grade") == 3:
        facts["shield"] = None
        reading.repairs.append("a grade 3's shield of 0 was read as no shield")
    if facts.get("shield") == 0 and facts.get("sentinel") is False:
        reading.doubts.append("it has a shield of 0 but is no sentinel")
    for fact in ("power", "shield"):
        if (facts.get(fact) or 0) % 1000:
            reading.doubts.append(f"its {fact} of {facts[fact]} is no multiple of 1000")


def _is_none(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in _NONE)


def _shown(value: object) -> str:
    return f"“{value!s:.40}”"


def _label(fact: str, value: object) -> str | None:
    if _is_none(value):
        return None
    if not isinstance(value, str) or len(value) > 60:
        raise BadValue(f"its {fact} is {_shown(value)}, which is no name")
    return " ".join(value.split())


def _figure(fact: str, value: object) -> int | None:
    if _is_none(value):
        return None
    # As 10000, "10,000", "Power 10000", or "15000+" on a G unit.
    found = re.fullmatch(
        rf"(?:{fact}\s*)?(\d{{1,3}}(?:[, ]\d{{3}})+|\d{{1,9}})(?:\.0)?\+?", str(value).strip(), re.I
    )
    if not found or (figure := int(re.sub(r"\D", "", found[1]))) > _MOST[fact]:
        raise BadValue(f"its {fact} is {_shown(value)}, not a whole number from 0 to {_MOST[fact]}")
    return figure


def _trigger(value: object) -> str | None:
    if _is_none(value):
        return None
    kind = unicodedata.normalize("NFKC", str(value)).strip(" .").lower().removesuffix(" trigger")
    if kind not in TRIGGERS:
        raise BadValue(f"its trigger is {_shown(value)}, not one of {', '.join(TRIGGERS)}")
    return kind


def _flag(fact: str, value: object) -> bool:
    if (flag := _FLAGS.get(str(value).strip().lower())) is None:
        raise BadValue(f"“{fact}” is {_shown(value)}, not true or false")
    return flag


def traits(facts: Facts) -> dict[str, bool | None]:
    kind = facts.get("type")
    # Only cards with a shield of 0 are sentinels in the classic pool, so the others need no source to say it.
    might_be_sentinel = facts.get("shield", 0) == 0
    return {
        "trigger": kind.startswith("Trigger") if kind else None,
        "heal": facts["trigger"] == "heal" if "trigger" in facts else None,
        "sentinel": facts.get("sentinel", None if might_be_sentinel else False),
        "grade-0": facts["grade"] == 0 if "grade" in facts else None,
    }
