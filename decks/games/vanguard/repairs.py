"""What card files get wrong about Vanguard cards, and how much of it can be put right."""

import re

from decks.games.base import Reading
from decks.games.fields import UNKNOWN, BadValue, Facts, is_nothing
from decks.games.names import fold, normal_number
from decks.games.reading import respelt
from decks.games.vanguard import fields, sets
from decks.games.vanguard.fields import NORMAL_UNIT, OTHER, TRIGGER_TYPES, TRIGGER_UNIT, UNITS

_TRIGGER = re.compile(rf"({'|'.join(fields.TRIGGERS)}|crit) ?(trigger)?( unit| \d+)?")
_TOKEN_NUMBER = re.compile(r"[/_]TI?\d\dEN")  # tokens and tickets, some of whose printings do not say so
_NO_TRIGGER = ("persona ride", "force", "accel", "protect", "order arms")
_MISSPELT_RACES = {"Hight Beast": "High Beast", "Workerloid": "Workeroid"}
_TYPE_OF_MARK = {"token": OTHER, "token unit": OTHER} | {fold(each): each for each in fields.TYPES}


def untangle(rows: list[dict[str, object]]) -> None:
    """Pack lists mark triggers, sentinels and orders in one column, which they call Type or Trigger."""
    types = {fold(str(row.get("type") or "")) for row in rows}
    has_marks = fold(NORMAL_UNIT) not in types and any(map(_TRIGGER.fullmatch, types))
    for row in rows if has_marks else ():
        if "type" in row and "trigger" not in row:
            row["trigger"] = row.pop("type")
    marks_sentinels = any(fold(str(row.get("trigger") or "")) == "sentinel" for row in rows)
    for row in rows:
        if kind := _TRIGGER.fullmatch(fold(str(row.get("type") or ""))):
            row["type"], row["trigger"] = TRIGGER_UNIT, row.get("trigger") or kind[1]
        if _TOKEN_NUMBER.search(str(row.get("number"))):
            row.setdefault("limit", 0)
        if "trigger" in row:
            _read_mark(row, marks_sentinels)
        # The official list has "-" for no text, and a blank for many later cards that have one.
        if row.get("text") == "" and not _is_classic(row.get("number")):
            del row["text"]
        if isinstance(clan := row.get("clan"), str) and "/" in clan and not is_nothing(clan):
            row["clan"], row["also"] = clan.split("/")[0], clan


def _is_classic(numbers: object) -> bool:
    number = next(iter(numbers), "") if isinstance(numbers, list) else numbers
    return sets.set_of(sets.normal_number(normal_number(str(number)))).era == "classic"


def _read_mark(row: dict[str, object], marks_sentinels: bool) -> None:
    mark = fold(str(row["trigger"] or ""))
    if trigger := _TRIGGER.fullmatch(mark):
        row["trigger"] = "critical" if trigger[1] == "crit" else trigger[1]
        return  # and it may be a sentinel as well, which one column cannot say
    if mark in _TYPE_OF_MARK:
        row["type"] = _TYPE_OF_MARK[mark]
    if mark in (*_NO_TRIGGER, *_TYPE_OF_MARK, "sentinel"):
        row["trigger"] = None
    if marks_sentinels and row["trigger"] != UNKNOWN:
        row.setdefault("sentinel", mark == "sentinel")


def repair(reading: Reading) -> None:
    facts = reading.facts
    _unshift(reading)
    if facts.get("clan"):
        facts["clan"] = respelt(facts["clan"], fields.FACTIONS, reading)
    if facts.get("also"):
        facts["also"] = [respelt(each, fields.FACTIONS, reading) for each in facts["also"]]
    if race := _MISSPELT_RACES.get(facts.get("race") or ""):
        reading.repairs.append(f"its race “{facts['race']}” was read as {race}")
        facts["race"] = race
    if facts.get("trigger") and facts.get("type", TRIGGER_UNIT) not in TRIGGER_TYPES:
        raise BadValue(f"a {facts['type']} cannot have a {facts['trigger']} trigger")
    for key in ("power", "shield"):
        if 0 < (facts.get(key) or 0) < 100:
            reading.drop(key)
        elif (facts.get(key) or 0) % 1000:
            reading.doubts.append(f"its {key} of {facts[key]} is no multiple of 1000")
    if facts.get("type") in UNITS:
        _require_figures(reading)
    if facts.get("shield") == 0 and facts.get("sentinel") is not True and (facts.get("grade") or 0) >= 3:
        facts["shield"] = None
        reading.repairs.append(f"a grade {facts['grade']}'s shield of 0 was read as no shield")
    if facts.get("shield") == 0 and facts.get("sentinel") is False:
        reading.doubts.append("it has a shield of 0 but is no sentinel")


def _unshift(reading: Reading) -> None:
    """A second nation pushes the figures along: the grade stands under power, and the power under shield."""
    facts = reading.facts
    power, shield = facts.get("power"), facts.get("shield")
    if facts.get("grade", 0) is not None or power is None or power > 4 or 0 < (shield or 0) < 1000:
        return
    facts |= {"grade": power, "power": shield, "clan_in_doubt": True}
    if shield is not None:
        del facts["shield"]
    if facts.get("clan") in fields.OLD_NATIONS:
        del facts["clan"]  # it is the column after the clan
    reading.repairs.append(
        "its columns were shifted; grade and power were moved back, and its shield is unknown"
    )


def _require_figures(reading: Reading) -> None:
    facts = reading.facts
    if blank := [key for key in ("grade", "power") if facts.get(key, 0) is None]:
        if "power" in blank and facts.get("shield", 0) is None:
            blank.append("shield")
        for key in blank:
            del facts[key]
        reading.repairs.append(f"a unit cannot be without figures; left unknown: {', '.join(blank)}")


def settle(facts: Facts, era: str) -> None:
    if "type" not in facts and "trigger" in facts and era == "classic":  # which had only these two types
        facts["type"] = TRIGGER_UNIT if facts["trigger"] else NORMAL_UNIT
    if era == "classic" and facts.get("shield", 0) != 0:  # as every sentinel of that era has a shield of 0
        facts.setdefault("sentinel", False)
    if "type" in facts and facts["type"] not in TRIGGER_TYPES:
        facts["trigger"] = None
    elif "type" in facts and not facts.get("trigger"):
        facts.pop("trigger", None)
    if facts.get("critical", 1) is None:
        del facts["critical"]
    if facts.get("also") and facts.get("clan_in_doubt"):
        facts["clan_in_doubt"] = False
    if facts.get("type") == OTHER and facts.get("limit") is None:
        facts["limit"] = 0
