import re
from importlib.resources import files

from decks.games.base import UNDATED, Chart, Game, Opening, Profile, PublicList, SetOf
from decks.games.buddyfight import asking, boards, playing, repairs, texts
from decks.games.buddyfight.editing import BuddyfightLayout
from decks.games.buddyfight.fields import FIELDS, FIGURES, FLAG, MONSTERS, TYPES, WORLDS
from decks.games.fields import Facts
from decks.games.reading import choice_bar, digits_of, figure_bar, holds, negated
from decks.games.scoring import Scoring

_ERA_OF_CODE = (
    (r"(TD|BT|EB|CP|PP)\d+", "first"),
    ("H-.+", "h"),
    ("D-.+", "d"),
    ("X2?-.+", "x"),
    ("S-.+", "s"),
)


def _size_bar(facts: Facts) -> tuple[int, str] | None:
    return figure_bar(facts, "size", "Size {}") if facts.get("type") in MONSTERS else None


class Buddyfight(Game):
    slug = "buddyfight"
    name = "Future Card Buddyfight"
    short_name = "Buddyfight"
    folder = files(__package__)
    rule_sets = ("buddyfight",)
    face_template = "buddyfight/face.html"
    board_template = "buddyfight/board.html"
    stylesheet = "buddyfight/buddyfight.css"
    layout = BuddyfightLayout()
    scoring = Scoring("life", start=10, most=99, loses_at={2: 0})
    defeats = {
        "B3": "No life left",
        "B3:deck-out": "Empty deck",
        "B3:win": "An ability that wins the game",
        "B26": "Lifelink Lose",
    }

    fields = FIELDS
    identity = ("type", "worlds", *FIGURES)
    essentials = identity
    filters = ("worlds", "type", "size")
    trait_nouns = {"monster": "monsters", "spell": "spells", "item": "items", "impact": "impacts"}
    eras = {
        "first": "First year",
        "h": "Hundred",
        "d": "Triple D",
        "x": "X",
        "s": "Ace",
        UNDATED: "Not known",
    }
    charts = (Chart("Sizes", _size_bar), Chart("Types", lambda facts: choice_bar(facts, "type", TYPES)))
    opening = Opening(hand=6)
    starter_cards = playing.STARTER_CARDS
    starter_decks = playing.STARTER_DECKS
    public_lists = (
        PublicList(
            "Featcrazyball/Feat-Buddyfight",
            "f34262413b7a4002d22a02ad6a79bbed24b59c83",
            "instance/buddyfight_cards.db",
        ),
    )

    repair = staticmethod(repairs.repair)
    stated_in = staticmethod(texts.stated_in)
    outline = staticmethod(texts.outline)
    is_rewording = staticmethod(texts.is_rewording)
    text_as_html = staticmethod(texts.as_html)
    board = staticmethod(boards.board)
    tile = staticmethod(boards.tile)
    question = staticmethod(asking.question)
    button = staticmethod(asking.button)
    hint = staticmethod(asking.hint)
    gesture = staticmethod(asking.gesture)
    automation = staticmethod(playing.automation)
    definition = staticmethod(playing.definition)
    wording = staticmethod(playing.wording)

    def set_of(self, number: str) -> SetOf:
        code = number.partition("/")[0]
        era = next((era for pattern, era in _ERA_OF_CODE if re.fullmatch(pattern, code)), UNDATED)
        return SetOf(code, era, 100 * list(self.eras).index(era) + min(digits_of(code) or 99, 99))

    def settle(self, facts: Facts, era: str) -> None:
        if facts.get("type") == FLAG:
            facts["worlds"] = []  # sources differ on whether a flag is of the world that it takes
            if facts.get("takes_only_monsters"):
                facts["takes_worlds"] = []  # Dragon Zwei's later text, which outranks its first

    def profile(self, facts: Facts) -> Profile:
        worlds, is_flag = facts.get("worlds", ()), holds(facts, "type", [FLAG])
        has_size = True if facts.get("size") else None
        return Profile(
            traits={
                "flag": is_flag,
                "non-flag": negated(is_flag) if "type" in facts else has_size,
                "monster": holds(facts, "type", MONSTERS),
                **{kind.lower(): holds(facts, "type", [kind]) for kind in ("Spell", "Item", "Impact")},
                "buddy": facts.get("can_be_buddy") or holds(facts, "type", MONSTERS),
                "stands-in": facts.get("stands_in", False),
            },
            factions=tuple(worlds),
            may_have_more_factions=not (worlds and set(worlds) <= set(WORLDS)),
            joins_any=bool(is_flag or facts.get("any_flag")),
            attributes=tuple(facts["attributes"]) if "attributes" in facts else None,
            limit=facts.get("limit"),
            limit_group=facts.get("limit_group"),
            limit_as_guest=facts.get("limit_as_guest"),
            takes_factions=tuple(facts.get("takes_worlds", ())),
            takes_attribute=facts.get("takes_attribute"),
            takes_only="monster" if facts.get("takes_only_monsters") else None,
            hand=facts.get("hand"),
        )

    def section(self, facts: Facts) -> tuple[int, str]:
        if facts.get("type") == "Monster" and facts.get("size") is not None:
            return -facts["size"], f"Size {facts['size']}"
        return (
            (1 + TYPES.index(facts["type"]), f"{facts['type']}s") if "type" in facts else (9, "Other cards")
        )

    def summary(self, facts: Facts) -> str:
        size = None if facts.get("size") is None else f"size {facts['size']}"
        return " · ".join(filter(None, [facts.get("type"), size]))

    def tint(self, facts: Facts) -> str:
        return boards.tint(facts.get("worlds") or facts.get("takes_worlds") or ())
