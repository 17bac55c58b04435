import re
from importlib.resources import files

from decks.games.base import Chart, Game, Opening, Profile, Reading, SetOf
from decks.games.farmilliar import asking, boards, playing, texts
from decks.games.farmilliar.editing import FarmilliarLayout
from decks.games.fields import LIMITS, BadValue, Choice, Facts, Figure
from decks.games.names import fold
from decks.games.reading import choice_bar, figure_bar, holds
from decks.games.scoring import Scoring
from engine.farmilliar.abilities.trees import MAX_FIGURE
from engine.farmilliar.reader import stated_limit
from engine.farmilliar.setup import OPENING_HAND

FARMILLIAR = "Farmilliar"
TYPES = (FARMILLIAR, "Charm", "Curse", "Spell", "Item")
_FIGURES = ("strength", "endurance")
_USES = {
    "Charm": "Attach to your Farmilliar",
    "Curse": "Attach to their Farmilliar",
    "Item": "Attach to your Farmilliar",
    "Spell": "Cast on your turn",
}


class Farmilliar(Game):
    slug = "farmilliar"
    name = "Farmilliar Battle"
    short_name = "Farmilliar"
    folder = files(__package__)
    rule_sets = ("farmilliar",)
    face_template = "farmilliar/face.html"
    board_template = "farmilliar/board.html"
    stylesheet = "farmilliar/farmilliar.css"
    layout = FarmilliarLayout()
    scoring = Scoring("tokens", start=5, most=9, loses_at={2: 0})
    defeats = {"F8": "No Life Token left", "H8": "Fewer Life Tokens in a stalled game"}

    fields = (
        Choice("type", "Type", ("kind", "cardtype"), search="type", choices=TYPES),
        Figure("strength", "Strength", ("magicalstrength",), search="strength", most=MAX_FIGURE),
        Figure("endurance", "Endurance", ("magicalendurance",), search="endurance", most=MAX_FIGURE),
        *LIMITS,
    )
    identity = essentials = ("type", *_FIGURES)
    filters = ("type", "strength")
    trait_nouns = {kind.lower(): f"{kind}s" for kind in TYPES}
    eras = {"home-made": "Home-made"}
    charts = (
        Chart("Types", lambda facts: choice_bar(facts, "type", TYPES)),
        Chart("Strength", lambda facts: figure_bar(facts, "strength", "Strength {}")),
    )
    opening = Opening(hand=OPENING_HAND)
    is_home_made = True

    starter_cards = playing.STARTER_CARDS
    starter_decks = playing.STARTER_DECKS

    automation = staticmethod(playing.automation)
    definition = staticmethod(playing.definition)
    wording = staticmethod(playing.wording)
    board = staticmethod(boards.board)
    tile = staticmethod(boards.tile)
    question = staticmethod(asking.question)
    hint = staticmethod(asking.hint)
    gesture = staticmethod(asking.gesture)
    text_as_html = staticmethod(texts.as_html)

    def set_of(self, number: str) -> SetOf:
        code, slash, _ = number.partition("/")
        return SetOf(code if slash else re.sub(r"[\W_]*\d+$", "", number) or "OWN", "home-made", 0)

    def untangle(self, rows: list[dict[str, object]]) -> None:
        for row in rows:
            if fold(str(row.get("type"))) in ("familiar", "farmiliar", "familliar"):
                row["type"] = FARMILLIAR

    def repair(self, reading: Reading) -> None:
        facts = reading.facts
        if facts.get("type") == FARMILLIAR:
            if facts.get("strength", 0) is None or not facts.get("endurance", 1):
                raise BadValue("a Farmilliar needs a strength, and an endurance of at least 1")
        elif "type" in facts and any(facts.get(key) for key in _FIGURES):
            raise BadValue(f"a {facts['type']} has no strength or endurance")

    def stated_in(self, text: str, name: str, facts: Facts) -> Facts:
        limit = stated_limit(name, text)
        return {} if limit is None else {"limit": limit}

    def settle(self, facts: Facts, era: str) -> None:
        if facts.get("type", FARMILLIAR) != FARMILLIAR:
            facts |= dict.fromkeys(_FIGURES)

    def outline(self, text: str, facts: Facts) -> str:
        return texts.outline(text)

    def profile(self, facts: Facts) -> Profile:
        return Profile(
            traits={kind.lower(): holds(facts, "type", [kind]) for kind in TYPES},
            limit=facts.get("limit"),
            limit_group=facts.get("limit_group"),
        )

    def section(self, facts: Facts) -> tuple[int, str]:
        return (TYPES.index(facts["type"]), f"{facts['type']}s") if "type" in facts else (9, "Other cards")

    def summary(self, facts: Facts) -> str:
        if facts.get("type") == FARMILLIAR:
            return "/".join(str(facts.get(key, "?")) for key in _FIGURES)
        return str(facts.get("type", ""))

    def tint(self, facts: Facts) -> str:
        return f"kind-{facts.get('type', '').lower()}"

    def face(self, facts: Facts) -> dict[str, object]:
        return {"use": _USES.get(facts.get("type", ""), "")}
