"""What a game supplies to the site."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, Final, NamedTuple

from msgspec import Struct

from decks.games.automation import Automation
from decks.games.fields import Facts, Field
from decks.games.layouts import Layout
from decks.games.mats import Asking, Gesture, Offer, Tile
from decks.games.rulebooks import Rulebook, ShippedRuling, read_rulebook, read_rulings
from decks.games.scoring import Scoring
from engine.core.decks import Definition
from engine.core.game import AnyRules
from engine.core.messages import Action, Decision
from engine.core.narration import Line

UNDATED: Final = "unknown"  # the era of a set until an editor gives it one


class Reading(NamedTuple):
    """One row's facts, with what was changed in them and what is probably wrong."""

    facts: Facts
    repairs: list[str]
    doubts: list[str]

    def drop(self, key: str) -> None:
        self.repairs.append(f"its {key} of {self.facts.pop(key)} is impossible, and was left unknown")


class Profile(Struct, frozen=True):
    """All that the rules of a format ask about a card. The defaults are those of an unknown one."""

    traits: Mapping[str, bool | None] = {}  # None, or missing, where the facts do not say
    factions: tuple[str, ...] = ()  # its clans, nations or worlds
    may_have_more_factions: bool = True
    joins_any: bool = False
    attributes: tuple[str, ...] | None = None
    limit: int | None = None
    limit_group: str | None = None
    quotas_alone: Mapping[str, int] = {}  # how many with a trait a deck may hold, if all are this card
    limit_as_guest: int | None = None  # under a flag that takes it only because it joins any
    takes_factions: tuple[str, ...] = ()  # of a flag
    takes_attribute: str | None = None
    takes_only: str | None = None  # a trait that a flag asks for besides
    hand: int | None = None  # if a flag changes the size of the opening hand


class SetOf(NamedTuple):
    code: str
    era: str
    order: int  # roughly by release, to tell the earliest of several cards with one name


class StarterCard(NamedTuple):
    number: str
    name: str
    facts: Facts
    wording: str


class StarterDeck(NamedTuple):
    name: str
    text: str
    cover: str  # the number of the card that stands for it


class PublicList(NamedTuple):
    """Card data in a public repository, at one commit. A path that ends in a slash is a folder."""

    repository: str
    commit: str
    path: str


class Chart(NamedTuple):
    title: str
    bar: Callable[[Facts], tuple[int, str] | None]  # the place and label of a card's bar, if it has one


class Opening(NamedTuple):
    """How a game begins, for sample hands and odds."""

    hand: int
    has_mulligan: bool = False
    first_player_draws: bool = False
    curve: tuple[str, ...] = ()  # the traits that a player needs on turns 1, 2 and 3
    # The turn from which whoever starts gains a card by attacking. The other gains sooner.
    first_check: int = 0


class Game:
    slug: str
    name: str
    short_name: str
    folder: Traversable  # holds formats.toml, rulebook.toml, rulings/, phrases.md and checksums.txt
    rule_sets: tuple[str, ...]  # the engine's names for the ways in which it plays the game
    face_template: str
    board_template: str
    stylesheet: str
    layout: Layout  # for the board editor
    scoring: Scoring  # for the score pad
    # How a game is lost, by its outcome's rule, or by "RULE:KIND" if its last turn logged such an event.
    defeats: Mapping[str, str]

    fields: tuple[Field, ...]
    identity: tuple[str, ...]  # the facts in which the printings of one card cannot differ
    essentials: tuple[str, ...]  # without one of these, a card is known only in part
    filters: tuple[str, ...]
    trait_nouns: Mapping[str, str] = {}  # what an organiser's format may count
    eras: Mapping[str, str]
    nations: Mapping[str, tuple[str, ...]] = {}  # of each clan; they seed an editable table
    charts: tuple[Chart, ...]
    opening: Opening

    starter_cards: tuple[StarterCard, ...] = ()
    starter_decks: tuple[StarterDeck, ...] = ()
    public_lists: tuple[PublicList, ...] = ()
    is_home_made = False  # its cards need no number, and every player may add their own

    @cached_property
    def rulebook(self) -> Rulebook:
        return read_rulebook(self.folder / "rulebook.toml")

    @property
    def phrases(self) -> str:
        """The manual for those who write its cards, in Markdown."""
        return (self.folder / "phrases.md").read_text(encoding="utf-8")

    def shipped_rulings(self) -> list[ShippedRuling]:
        return read_rulings(self.folder / "rulings")

    @cached_property
    def field_of(self) -> dict[str, Field]:
        return {field.key: field for field in self.fields}

    # Reading card files

    def normal_number(self, number: str) -> str:
        return number

    def set_of(self, number: str) -> SetOf:
        raise NotImplementedError

    def untangle(self, rows: list[dict[str, object]]) -> None:
        """Put right the cells of one file, by field, where a column holds more than its name says."""

    def repair(self, reading: Reading) -> None:
        """Mend what is certain, drop what is impossible and note the rest. May raise BadValue."""

    def stated_in(self, text: str, name: str, facts: Facts) -> Facts:
        """The facts that a card's text states beyond doubt, such as its own copy limit."""
        return {}

    def settle(self, facts: Facts, era: str) -> None:
        """Make the facts that several sources gave agree, and add what follows from them."""

    def outline(self, text: str, facts: Facts) -> str:
        """Equal for two wordings of the same abilities."""
        raise NotImplementedError

    def is_rewording(self, one: str, other: str) -> bool:
        """Whether two texts of a name mean the same, although their outlines differ."""
        return False

    # Decks

    def profile(self, facts: Facts) -> Profile:
        raise NotImplementedError

    def section(self, facts: Facts) -> tuple[int, str]:
        """The place and heading under which a deck lists the card."""
        raise NotImplementedError

    # Pages

    def summary(self, facts: Facts) -> str:
        """A few words beside a card's name in a list."""
        raise NotImplementedError

    def tint(self, facts: Facts) -> str:
        """A CSS class that sets the card's colour."""
        raise NotImplementedError

    def face(self, facts: Facts) -> dict[str, object]:
        """What `face_template` needs besides the facts."""
        return {}

    def text_as_html(self, text: str) -> str:
        raise NotImplementedError

    # The engine, where it plays the game

    def automation(self, name: str, facts: Facts, text: str | None) -> Automation:
        """`text` is None where no file has given it."""
        raise NotImplementedError

    def beyond_the_engine(self, facts: Facts, eras: Sequence[str]) -> str:
        """Why a card printed only in these eras cannot be played, whatever its text says."""
        return ""

    def facts_tested(self, trees: list[Any]) -> set[str]:
        """Those that the abilities ask of other cards, and without which a card is played all the same."""
        return set()

    def definition(self, key: str, name: str, facts: Facts, trees: list[Any]) -> Definition:
        raise NotImplementedError

    def wording(self, trees: list[Any]) -> str:
        return ""

    # The play mat

    def board(self, view: Any, bottom: int) -> dict[str, object]:
        """The context of `board_template`, with seat `bottom` nearest. The page adds `view` and `names`."""
        raise NotImplementedError

    def tile(self, card: Any, /) -> Tile:
        """A definition as it is printed."""
        raise NotImplementedError

    def ask(self, rules: AnyRules, decision: Decision, view: Any, cards: Mapping[str, Any]) -> Asking:
        """`view` is that of the deciding seat, and `cards` holds the game's definitions by key."""
        offers = (
            Offer(
                action,
                self.button(rules.word(action, decision.prompt, cards), action, cards),
                self.hint(action, decision, view, cards),
                self.gesture(action, view),
            )
            for action in decision.options
        )
        return Asking(self.question(decision, view, cards), tuple(offers))

    def question(self, decision: Decision, view: Any, cards: Mapping[str, Any]) -> Line:
        raise NotImplementedError

    def button(self, line: Line, action: Action, cards: Mapping[str, Any]) -> Line:
        """The engine's words for a legal action, with whatever a player needs besides."""
        return line

    def hint(self, action: Action, decision: Decision, view: Any, cards: Mapping[str, Any]) -> str:
        """What a legal action comes to, from public figures and the seat's own cards."""
        raise NotImplementedError

    def gesture(self, action: Action, view: Any) -> Gesture:
        """Of a legal action. Its spots are on the mat that `view` draws."""
        raise NotImplementedError
