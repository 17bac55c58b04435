"""What the bot has made of a card's trees, kept so that no decision has to read them all."""

from typing import Final

from engine.farmilliar.abilities import trees as t
from engine.farmilliar.faces import Face

WINS: Final = 0
TIES: Final = 1
LOSES: Final = 2


class Tricks:
    """What abilities add to the fights of the Farmilliar that has or bears them. Worths are to its player."""

    __slots__ = ("boost", "on_attack", "on_harm", "on_raid", "parries", "spare_lives", "stings")

    def __init__(self) -> None:
        self.boost = 0  # strength, as it attacks
        self.stings = [0, 0, 0]  # damage to its foe as it attacks and WINS, TIES or LOSES
        self.parries = [0, 0, 0]  # and as it is attacked
        self.spare_lives = 0  # endurance that a last chance gives back
        self.on_attack = 0.0
        self.on_raid = 0.0
        self.on_harm = 0.0

    def joined(self, other: "Tricks") -> "Tricks":
        both = Tricks()
        both.boost = self.boost + other.boost
        both.stings = [own + other.stings[result] for result, own in enumerate(self.stings)]
        both.parries = [own + other.parries[result] for result, own in enumerate(self.parries)]
        both.spare_lives = self.spare_lives + other.spare_lives
        both.on_attack = self.on_attack + other.on_attack
        both.on_raid = self.on_raid + other.on_raid
        both.on_harm = self.on_harm + other.on_harm
        return both


NO_TRICKS: Final = Tricks()


class Profile:
    __slots__ = (
        "arrival",
        "auras",
        "face",
        "growth",
        "promise",
        "provoked",
        "reactions",
        "talent",
        "tricks",
        "welcome",
    )

    def __init__(self, face: Face) -> None:
        self.face = face
        self.promise = 0.0  # of playing it on a typical table, apart from its arrival and auras
        self.talent = 0.0  # what it adds to the worth of a Farmilliar in play, beyond figures and marks
        self.tricks = NO_TRICKS
        self.arrival: tuple[t.Effect, ...] = ()  # what happens as it is summoned
        self.welcome = 0.0  # what that is typically worth
        self.auras: list[t.Constant] = []  # constant abilities that reach a group
        self.growth: list[tuple[str, t.Strength]] = []  # what it gains from each card of a kind that it bears
        # By the event of playing a kind of card: what it does when its player plays one,
        self.reactions: dict[str, tuple[t.Effect, ...]] = {}
        # and what it typically gains when the opponent does.
        self.provoked: dict[str, float] = {}
