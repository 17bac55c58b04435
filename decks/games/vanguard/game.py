from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any

import msgspec

from decks.games.base import Automation, Facts, Filter, Game, Reading, SetOf, StarterCard, StarterDeck
from decks.games.vanguard import faces, sets, texts
from decks.games.vanguard.facts import NORMAL_UNIT, TRIGGER_UNIT, read_facts, traits
from engine.vanguard.abilities.trees import Ability
from engine.vanguard.abilities.wording import describe
from engine.vanguard.checks import TRIGGER_EFFECTS
from engine.vanguard.starter import TRIAL_DECKS, UNITS
from engine.vanguard.units import Unit

_FIGURES = ("type", "clan", "grade", "power", "shield")


def _facts_of(unit: Unit) -> Facts:
    return {
        "type": TRIGGER_UNIT if unit.trigger else NORMAL_UNIT,
        "clan": unit.clans[0],
        "grade": unit.grade,
        "power": unit.power,
        "shield": unit.shield,
        "trigger": unit.trigger,
        "sentinel": False,
    } | ({"race": unit.race} if unit.race else {})


def _critical(facts: Facts) -> int:
    return 1 if facts.get("critical") is None else int(facts["critical"])


def _wording(abilities: Iterable[Ability]) -> str:
    return "\n".join(map(describe, abilities))


def _numbered(code: str, cards: Iterable[tuple[Unit, int]]) -> list[tuple[str, Unit, int]]:
    return [(f"{code}/{place:03}EN", unit, count) for place, (unit, count) in enumerate(cards, 1)]


class Vanguard(Game):
    slug = "vanguard"
    name = "Cardfight!! Vanguard"
    face_template = "vanguard/face.html"
    board_template = "vanguard/board.html"
    stylesheet = "vanguard/vanguard.css"
    filters = (Filter("clan", "Clan"), Filter("grade", "Grade", numeric=True), Filter("trigger", "Trigger"))

    def __init__(self) -> None:
        self.formats_file = files(__package__) / "formats.toml"
        lists = {trial.deck.name: _numbered(trial.code, trial.deck.cards) for trial in TRIAL_DECKS}
        self.starter_cards = tuple(
            StarterCard(number, unit.name, _facts_of(unit), _wording(unit.abilities))
            for cards in lists.values()
            for number, unit, _ in cards
        )
        self.starter_decks = tuple(
            StarterDeck(
                name,
                "\n".join(f"{count} {number} {unit.name}" for number, unit, count in cards),
                cover=cards[0][0],
            )
            for name, cards in lists.items()
        )

    def read_facts(self, row: Mapping[str, object]) -> Reading:
        return read_facts(row)

    def set_of(self, number: str) -> SetOf:
        return sets.set_of(number)

    def identity(self, facts: Facts, text: str | None) -> str:
        figures = [str(facts.get(figure, "?")) for figure in _FIGURES]
        return "|".join([*figures, "?" if text is None else texts.outline(text)])

    def variant(self, facts: Facts) -> str | None:
        return f"{facts['trigger']}|{_critical(facts)}" if "trigger" in facts else None

    def automation(self, name: str, facts: Facts, text: str | None) -> tuple[Automation, list[Any]]:
        known = all(fact in facts for fact in (*_FIGURES, "trigger"))
        if text is None or not known or facts["type"] not in (NORMAL_UNIT, TRIGGER_UNIT):
            return "unsupported", []
        if None in (facts["grade"], facts["power"]) or facts["trigger"] not in (None, *TRIGGER_EFFECTS):
            return "unsupported", []
        if texts.has_no_abilities(text):
            return "vanilla", []
        # Our trees are for the card that we know, not for another that has its name.
        ours = UNITS.get(name)
        if ours and self.identity(facts, text) == self.identity(_facts_of(ours), _wording(ours.abilities)):
            return "authored", msgspec.json.decode(msgspec.json.encode(ours.abilities))
        return "unsupported", []

    def definition(self, key: str, name: str, facts: Facts, trees: list[Any]) -> Unit:
        return Unit(
            key=key,
            name=name,
            clans=(facts["clan"],),
            grade=facts["grade"],
            power=facts["power"],
            shield=facts["shield"],
            critical=_critical(facts),
            trigger=facts["trigger"],
            race=facts.get("race"),
            abilities=msgspec.convert(trees, tuple[Ability, ...]),
        )

    def wording(self, trees: list[Any]) -> str:
        return _wording(msgspec.convert(trees, tuple[Ability, ...]))

    def traits(self, facts: Facts) -> Mapping[str, bool | None]:
        return traits(facts)

    def section(self, facts: Facts) -> tuple[int, str]:
        if traits(facts)["trigger"]:
            return 1, "Triggers"
        grade = facts.get("grade")
        return (2, "Other cards") if grade is None else (-grade, f"Grade {grade}")

    def details(self, facts: Facts) -> Iterable[tuple[str, str]]:
        for fact in ("clan", "race", "type", "grade", "power", "shield", "trigger"):
            if facts.get(fact) is not None:
                yield fact.capitalize(), str(facts[fact])
        if facts.get("sentinel"):
            yield "Sentinel", "yes"

    def tint(self, facts: Facts) -> str:
        return faces.tint(facts.get("clan", ""))

    def face(self, name: str, facts: Facts) -> dict[str, object]:
        return faces.face(name, facts)

    def text_as_html(self, text: str) -> str:
        return texts.as_html(text)

    def board(self, view: Any) -> dict[str, object]:
        return faces.board(view)
