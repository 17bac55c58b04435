"""A Farmilliar in play as the bot weighs it. Worths are in rough points: a card in hand is about 3."""

from typing import Final

from engine.farmilliar.figures import ATTACKS_TWICE, CANNOT_ATTACK, CANNOT_RAID
from engine.farmilliar.strategy.profiles import NO_TRICKS, Profile
from engine.farmilliar.views import PieceView

# The share of a Farmilliar's worth that each adds.
MARK_WORTH: Final = {
    "fierce": 0.3,
    "guard": 0.06,
    "stubborn": 0.12,
    "ward": 0.12,
    ATTACKS_TWICE: 0.4,
    CANNOT_RAID: -0.1,
    CANNOT_ATTACK: -0.4,
}


def body_worth(strength: int, endurance: int) -> float:
    """The two multiply, since a Farmilliar wins its fights for as long as it lives."""
    strength = strength if strength < 8 else 8
    endurance = endurance if endurance < 8 else 8
    return 1.6 + 0.2 * (strength + endurance + strength * endurance)


class Unit:
    __slots__ = (
        "endurance",
        "falls",
        "marks",
        "might",
        "profile",
        "seen",
        "sign",
        "strength",
        "tricks",
        "worth",
    )

    def __init__(self, seen: PieceView, sign: int, profile: Profile) -> None:
        self.seen = seen
        self.sign = sign  # 1 for the bot's own, and -1 for the opponent's
        self.profile = profile
        self.strength = strength = seen.strength
        self.endurance = endurance = seen.endurance
        self.marks = marks = seen.marks
        self.tricks = tricks = profile.tricks
        self.might = strength + tricks.boost  # its strength as it attacks
        self.falls = False  # to this turn's attacks, once those have been planned
        worth = body_worth(strength, endurance)
        for mark in marks:
            worth *= 1 + MARK_WORTH[mark]
        worth += profile.talent
        self.worth = worth if worth > 1 else 1.0  # to its own player

    def bear(self, profile: Profile) -> None:
        self.worth = max(self.worth + profile.talent, 1.0)
        if (tricks := profile.tricks) is not NO_TRICKS:
            self.tricks = tricks if self.tricks is NO_TRICKS else self.tricks.joined(tricks)
            self.might += tricks.boost

    def harm(self, damage: int) -> float:
        """To its own player. Damage that does not kill is worth less than its share."""
        lives = self.endurance + self.tricks.spare_lives
        return (self.worth if damage >= lives else 0.65 * self.worth * damage / lives) - self.tricks.on_harm

    def bearing(self, kind: str) -> int:
        count = 0
        for face in self.seen.borne:
            if face.kind == kind:
                count += 1
        return count
