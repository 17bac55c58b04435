"""What card files get wrong about Buddyfight cards, and how much of it can be put right."""

import re

from decks.games.base import Reading
from decks.games.buddyfight.fields import FIGURES, FLAG, ITEM, MONSTERS, WORLDS
from decks.games.reading import respelt

_LARGEST = {"size": 30, "critical": 99}


def repair(reading: Reading) -> None:
    facts = reading.facts
    if (facts.get("critical") or 0) >= 100 and facts.get("power", 100) in range(100):
        facts["power"], facts["critical"] = facts["critical"], facts["power"]
        reading.repairs.append("its power and critical were swapped")
    for key in _figures_not_printed(facts.get("type")):
        if facts.get(key) == 0:
            facts[key] = None
    for key, largest in _LARGEST.items():
        if (facts.get(key) or 0) > largest:
            reading.drop(key)
    for key in ("power", "defense"):
        if 0 < (facts.get(key) or 0) < 100:
            reading.drop(key)
        elif (facts.get(key) or 0) % 1000:
            reading.doubts.append(f"its {key} of {facts[key]} is no multiple of 1000")
    if facts.get("type") == ITEM and facts.get("size"):
        reading.doubts.append("it is an item, but has a size")
    _repair_worlds(reading)


def _figures_not_printed(kind: str | None) -> tuple[str, ...]:
    """Databases hold 0 for these."""
    return () if kind in (None, *MONSTERS) else ("size", "defense") if kind == ITEM else FIGURES


def _repair_worlds(reading: Reading) -> None:
    facts = reading.facts
    if facts.get("worlds") == [] and facts.get("type") != FLAG:
        del facts["worlds"]
        reading.doubts.append("it has no world, so its world was left unknown")
    elif facts.get("worlds"):
        facts["worlds"] = [world for written in facts["worlds"] for world in _worlds(written, reading)]


def _worlds(written: str, reading: Reading) -> list[str]:
    run_together = re.split(r"(?<=World)(?=[A-Z])", written)
    completed = f"{written.removesuffix(' W')} World"
    worlds = run_together if len(run_together) > 1 else [completed] if completed in WORLDS else None
    if worlds:
        reading.repairs.append(f"“{written}” was read as {' and '.join(worlds)}")
    return worlds or [respelt(written, WORLDS, reading)]
