"""A Vanguard card as a deck sees it: what formats count, and where lists and charts put it."""

from typing import Final

from decks.games.base import Chart, Profile
from decks.games.fields import Facts
from decks.games.reading import both, choice_bar, figure_bar, holds, negated
from decks.games.vanguard.fields import CRAY_ELEMENTAL, CREST, G_UNIT, TRIGGER_TYPES, TRIGGERS, UNITS

OVER_SHIELD: Final = 50_000  # every over trigger has it
TRAIT_NOUNS: Final = {
    "trigger": "triggers",
    **{kind: f"{kind} triggers" for kind in TRIGGERS},
    "sentinel": "sentinels",
    **{f"grade-{grade}": f"grade {grade} units" for grade in range(4)},
}


def profile(facts: Facts) -> Profile:
    clan = facts.get("clan")
    return Profile(
        traits=_traits(facts),
        factions=tuple(dict.fromkeys(filter(None, [clan, *facts.get("also", ())]))),
        may_have_more_factions="clan" not in facts or facts.get("clan_in_doubt", False),
        joins_any=facts.get("any_clan", "clan" in facts and clan in (None, CRAY_ELEMENTAL)),
        limit=facts.get("limit"),
        limit_group=facts.get("limit_group"),
        quotas_alone={"sentinel": facts["sentinel_limit"]} if facts.get("sentinel_limit") else {},
    )


def _is_trigger(facts: Facts) -> bool | None:
    return bool(facts["trigger"]) if "trigger" in facts else holds(facts, "type", TRIGGER_TYPES)


def _traits(facts: Facts) -> dict[str, bool | None]:
    is_unit, is_crest = holds(facts, "type", UNITS), holds(facts, "type", [CREST])
    is_g_unit = holds(facts, "type", [G_UNIT])
    if "type" not in facts and facts.get("grade") in range(4):
        is_g_unit = is_crest = False
    traits = {
        "trigger": _is_trigger(facts),
        **{kind: holds(facts, "trigger", [kind]) for kind in TRIGGERS},
        "sentinel": facts.get("sentinel"),
        **{f"grade-{grade}": both(is_unit, holds(facts, "grade", [grade])) for grade in range(4)},
        "g-unit": is_g_unit,
        "crest": is_crest,
        "main": both(negated(is_g_unit), negated(is_crest)),
        "rides": is_crest or both(is_unit, holds(facts, "grade", range(4))),
        "strides": facts.get("strides"),
        "own-ride-deck": facts.get("own_ride_deck", False),
    }
    if traits["over"] is None and facts.get("shield", OVER_SHIELD) != OVER_SHIELD:
        traits["over"] = False
    return traits


def section(facts: Facts) -> tuple[int, str]:
    if _is_trigger(facts):
        return 1, "Triggers"
    if "Order" in facts.get("type", ""):
        return 2, "Orders"
    grade = facts.get("grade")
    return (3, "Other cards") if grade is None else (-grade, f"Grade {grade}")


def summary(facts: Facts) -> str:
    grade = None if facts.get("grade") is None else f"G{facts['grade']}"
    kind = facts.get("trigger") or ("trigger" if _is_trigger(facts) else None)
    other_type = None if facts.get("type") in UNITS else facts.get("type")
    return " · ".join(filter(None, [grade, other_type, kind, "sentinel" if facts.get("sentinel") else None]))


CHARTS: Final = (
    Chart("Grades", lambda facts: figure_bar(facts, "grade", "Grade {}")),
    Chart("Triggers", lambda facts: choice_bar(facts, "trigger", TRIGGERS) if _is_trigger(facts) else None),
    Chart("Shield", lambda facts: figure_bar(facts, "shield", "{:,}") or (-1, "None")),
)
