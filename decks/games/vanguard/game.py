from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import msgspec

from decks.games.automation import Automation
from decks.games.base import Game, Opening, PublicList, StarterCard, StarterDeck
from decks.games.fields import Facts
from decks.games.scoring import Scoring
from decks.games.vanguard import asking, boards, faces, profiles, repairs, sets, statements, texts
from decks.games.vanguard.editing import VanguardLayout
from decks.games.vanguard.fields import FACTIONS, FIELDS, NATIONS, NORMAL_UNIT, TRIGGER_UNIT
from engine.core.trees import as_data, nodes_in
from engine.vanguard.abilities.trees import Ability, Match
from engine.vanguard.abilities.wording import describe
from engine.vanguard.checks import TRIGGER_EFFECTS
from engine.vanguard.reader import read
from engine.vanguard.rules import CLOSED_TAG_FIGHT, TAG_FIGHT, VANGUARD
from engine.vanguard.setup import OPENING_HAND
from engine.vanguard.starter import TRIAL_DECKS, UNITS, UNITS_BY_NUMBER
from engine.vanguard.starter.common import TrialDeck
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
        "sentinel": unit.sentinel,
        "strides": False,
    } | ({"race": unit.race} if unit.race else {})


def _wording(abilities: Iterable[Ability]) -> str:
    return "\n".join(map(describe, abilities))


def _starter_deck(trial: TrialDeck) -> StarterDeck:
    numbers = {unit.key: number for number, unit in UNITS_BY_NUMBER.items()}
    lines = (f"{count} {numbers[unit.key]} {unit.name}" for unit, count in trial.deck.cards)
    return StarterDeck(trial.deck.name, "\n".join(lines), numbers[trial.deck.cards[0][0].key])


class Vanguard(Game):
    slug = "vanguard"
    name = "Cardfight!! Vanguard"
    short_name = "Vanguard"
    folder = files(__package__)
    rule_sets = (VANGUARD.name, TAG_FIGHT.name, CLOSED_TAG_FIGHT.name)
    face_template = "vanguard/face.html"
    board_template = "vanguard/board.html"
    stylesheet = "vanguard/vanguard.css"
    layout = VanguardLayout()
    scoring = Scoring("damage", start=0, most=20, loses_at={2: 6, 4: 9})
    defeats = {
        "V5": "Sixth damage",
        "V6": "Empty deck",
        "V7": "An ability that ends the game",
        "T4": "Ninth damage of the team",
        "T4:deck-out": "A partner's empty deck",
    }

    fields = FIELDS
    identity = (*_FIGURES, "trigger", "critical")
    essentials = (*_FIGURES, "trigger", "sentinel")
    filters = ("clan", "type", "grade", "trigger")
    trait_nouns = profiles.TRAIT_NOUNS
    eras = sets.ERAS
    nations = NATIONS
    charts = profiles.CHARTS
    opening = Opening(
        hand=OPENING_HAND,
        has_mulligan=True,
        first_player_draws=True,
        curve=("grade-1", "grade-2", "grade-3"),
        first_check=2,
    )

    starter_cards = tuple(
        StarterCard(number, unit.name, _facts_of(unit), _wording(unit.abilities))
        for number, unit in UNITS_BY_NUMBER.items()
    )
    starter_decks = tuple(map(_starter_deck, TRIAL_DECKS))
    public_lists = (
        PublicList("dragogodev/cgs", "4b9cdd7a0440d8b50d75754ea1b91389d4edd74e", "Cardfight Vanguard/sets/"),
        PublicList(
            "Almighty-Finger/CFV_Pack_Sim", "e964c250286d3a0a3dd1f7ebedf3c52b65222305", "Cardlist.xlsx"
        ),
    )

    normal_number = staticmethod(sets.normal_number)
    set_of = staticmethod(sets.set_of)
    beyond_the_engine = staticmethod(sets.beyond_the_engine)
    untangle = staticmethod(repairs.untangle)
    repair = staticmethod(repairs.repair)
    settle = staticmethod(repairs.settle)
    profile = staticmethod(profiles.profile)
    section = staticmethod(profiles.section)
    summary = staticmethod(profiles.summary)
    face = staticmethod(faces.face)
    board = staticmethod(boards.board)
    tile = staticmethod(boards.tile)
    question = staticmethod(asking.question)
    button = staticmethod(asking.button)
    hint = staticmethod(asking.hint)
    gesture = staticmethod(asking.gesture)
    is_rewording = staticmethod(texts.is_rewording)
    text_as_html = staticmethod(texts.as_html)

    def stated_in(self, text: str, name: str, facts: Facts) -> Facts:
        return statements.stated_in(text, facts)

    def outline(self, text: str, facts: Facts) -> str:
        return texts.outline(text)

    def tint(self, facts: Facts) -> str:
        return faces.tint(facts.get("clan") or "")

    def automation(self, name: str, facts: Facts, text: str | None) -> Automation:
        if text is None:
            return Automation.lacking("Its text is not known.")
        if obstacle := _obstacle(facts):
            return Automation.lacking(obstacle)
        if ours := _starter_card(name, facts, text):
            return Automation("authored", as_data(ours.abilities))
        clans = (*FACTIONS, facts["clan"], *(facts.get("also") or ()))
        return Automation.of(read(text, clans, facts["clan"]))

    def definition(self, key: str, name: str, facts: Facts, trees: list[Any]) -> Unit:
        return Unit(
            key=key,
            name=name,
            clans=profiles.profile(facts).factions,
            grade=facts["grade"],
            power=facts["power"],
            shield=facts["shield"],
            critical=1 if facts.get("critical") is None else facts["critical"],
            trigger=facts["trigger"],
            race=facts.get("race"),
            sentinel=bool(facts.get("sentinel")),
            limit=facts.get("limit"),
            abilities=msgspec.convert(trees, tuple[Ability, ...]),
        )

    def facts_tested(self, trees: list[Any]) -> set[str]:
        nodes = nodes_in(msgspec.convert(trees, tuple[Ability, ...]))
        return {"race" for node in nodes if isinstance(node, Match) and node.race}

    def wording(self, trees: list[Any]) -> str:
        return _wording(msgspec.convert(trees, tuple[Ability, ...]))


def _starter_card(name: str, facts: Facts, text: str) -> Unit | None:
    """Our trees go with our own wording alone. A printed text is read, since it may be an erratum."""
    ours = UNITS.get(name)
    if not (ours and ours.abilities and text == _wording(ours.abilities)):
        return None
    return ours if all(facts[key] == _facts_of(ours)[key] for key in _FIGURES) else None


def _obstacle(facts: Facts) -> str:
    """Why the engine cannot play a card with these facts, whatever its text."""
    if facts.get("type") not in (None, NORMAL_UNIT, TRIGGER_UNIT):
        return f"The engine plays no card of the type {facts['type']}."
    unknown = [key for key in ("type", "clan", "grade", "power") if facts.get(key) is None]
    if unknown := unknown + [key for key in ("shield", "trigger") if key not in facts]:
        return f"Its {unknown[0]} is not known."
    if facts["trigger"] not in (None, *TRIGGER_EFFECTS):
        return f"The engine plays no {facts['trigger']} trigger."
    return ""
