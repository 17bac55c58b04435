"""Set up a position by card name, and answer its real prompts. Nothing is chosen silently."""

import pytest

from engine.core.boards import Pool
from engine.core.errors import IllegalAction
from engine.core.game import Game
from engine.core.messages import Action
from engine.vanguard.boards import Side, VanguardBoard
from engine.vanguard.rules import TAG_FIGHT, VANGUARD
from engine.vanguard.starter import UNITS
from engine.vanguard.units import Unit

BLANK = "Blank"
# Cards without abilities, by their figures.
RP_6K_G0 = "Stardust Trumpeter"
RP_8K_G1 = "Little Sage, Marron"
RP_10K_G2 = "Knight of Silence, Gallatin"
KAGERO_8K_G1 = "Embodiment of Armor, Bahr"
KAGERO_10K_G2 = "Dragon Knight, Nehalem"
NOVA_10K_G2 = "King of Sword"
ORACLE_10K_G2 = "Oracle Guardian, Wiseman"
RP_10K_G3 = "Plain Paladin"
CRITICAL = "Bringer of Good Luck, Epona"
HEAL = "Yggdrasil Maiden, Elaine"
DRAW = "Weapons Dealer, Govannon"
STAND = "Flogal"


def invented(name, *abilities, clan="Royal Paladin", grade=1, power=7000, shield=5000, **more):
    return Unit(
        key=name,
        name=name,
        clans=(clan,),
        grade=grade,
        power=power,
        shield=shield,
        abilities=abilities,
        **more,
    )


KNOWN = {
    **UNITS,
    BLANK: invented(BLANK, clan="None", grade=3, shield=None, limit=50),
    RP_10K_G3: invented(RP_10K_G3, grade=3, power=10000, shield=None),
}


def side(vanguard=RP_10K_G2, *, deck_top=(), deck=None, damage=0, face_down=0, **places):
    """A number of cards, and the deck under `deck_top`, are blanks."""

    def cards(given):
        return (BLANK,) * given if isinstance(given, int) else tuple(given)

    marks = {name: places.pop(name) for name in ("given", "deleted", "legion_used") if name in places}
    circles = {"vanguard": vanguard}
    for name in [name for name in places if name.startswith(("front", "back", "mate"))]:
        circles[name.replace("_", "-")] = places.pop(name)
    return Side(
        circles=circles,
        deck=(*deck_top, *cards(10)) if deck is None else cards(deck),
        damage=cards(damage),
        face_down_damage=cards(face_down),
        **marks,
        **{name: cards(given) for name, given in places.items()},
    )


def position(attacker=None, defender=None, *, phase="battle", turn=3, cards=()):
    sides = (attacker or side(), defender or side(KAGERO_10K_G2))
    return _laid_out(VANGUARD, VanguardBoard(sides=sides, turn=turn, phase=phase), cards)


def tag_position(
    *, a1=None, a2=None, b1=None, b2=None, phase="battle", turn=5, seat=0, cards=(), rules=TAG_FIGHT
):
    sides = tuple(each or side() for each in (a1, a2, b1, b2))
    return _laid_out(rules, VanguardBoard(sides=sides, turn=turn, turn_seat=seat, phase=phase), cards)


def _laid_out(rules, board, cards):
    pool = Pool(KNOWN | {card.key: card for card in (*cards, rules.unknown_card)})
    return Script(Game(rules, rules.lay_out(board, pool, "")))


def names(units):
    return [unit.name for unit in units]


class Script:
    def __init__(self, game):
        self.game = game

    @property
    def attacker(self):
        return self.game.view(0).players[0]

    @property
    def defender(self):
        return self.game.view(1).players[1]

    def player(self, seat):
        return self.game.view(seat).players[seat]

    @property
    def battle(self):
        return self.game.view(None).battle

    @property
    def turn(self):
        return self.game.view(None).turn

    @property
    def outcome(self):
        return self.game.outcome

    @property
    def asking(self):
        return self.game.decision.seat, self.game.decision.prompt

    @property
    def offered(self):
        return [option.card for option in self.game.decision.options if option.card]

    def logged(self, kind):
        return [event for event in self.game.state.events if event.kind == kind]

    def cited(self, kind):
        """The rules that the log gives for events of a kind."""
        return {self.game.rules.narrate(event, KNOWN, "ABCD").rule for event in self.logged(kind)}

    @property
    def last_strike(self):
        event = [event for event in self.game.state.events if event.kind in ("hit", "miss")][-1]
        return event.kind, event.amount, event.against

    def take(self, prompt, do, **fields):
        decision = self.game.decision
        assert getattr(decision, "prompt", None) == prompt, (
            f"Expected “{prompt}”, but the game is at {decision}"
        )
        wanted = {"do": do, **{name: value for name, value in fields.items() if value is not None}}
        fitting = [o for o in decision.options if all(getattr(o, k) == v for k, v in wanted.items())]
        assert len(fitting) == 1, f"{len(fitting)} options fit {wanted} in {decision}"
        self.game.apply(fitting[0])
        return self

    def refusal(self, do, card=None, *, seat=None, **fields):
        """The rule that refuses this action, which must leave the game as it was."""
        seat = self.game.decision.seat if seat is None else seat
        before = self.game.view(0), self.game.view(1), self.game.decision, len(self.game.state.events)
        with pytest.raises(IllegalAction) as refused:
            self.game.apply(Action(seat, do, card, **fields))
        assert before == (
            self.game.view(0),
            self.game.view(1),
            self.game.decision,
            len(self.game.state.events),
        )
        return refused.value.rule

    def ride(self, card):
        return self.take("ride", "ride", card=card)

    def call(self, card, to):
        return self.take("main", "call", card=card, to=to)

    def move(self, card):
        return self.take("main", "move", card=card)

    def act(self, card, ability=None):
        return self.take("main", "act", card=card, ability=ability)

    def attack(self, at="vanguard", to="vanguard"):
        return self.take("attack", "attack", at=at, to=to)

    def boost(self):
        return self.take("boost", "boost")

    def guard(self, card, to=None):
        return self.take("guard", "guard", card=card, to=to)

    def intercept(self, card):
        return self.take("guard", "intercept", card=card)

    def choose(self, card=None, at=None):
        return self.take("choose", "choose", card=card, at=at)

    def choose_of(self, seat, card, at):
        """Where the cards of two seats are on offer."""
        chooser = self.game.decision.seat
        self.game.apply(Action(chooser, "choose", card, at, owner=None if seat == chooser else seat))
        return self

    def resolve(self, card, ability=None):
        return self.take("order", "resolve", card=card, ability=ability)

    def place(self, to):
        return self.take("place", "place", to=to)

    def pay(self):
        return self.take("pay", "pay")

    def accept(self):
        return self.take("may", "accept")

    def skip(self, *prompts):
        for prompt in prompts:
            self.take(prompt, "pass")
        return self
