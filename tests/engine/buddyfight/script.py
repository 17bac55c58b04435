"""Playing a position by hand, so that a test reads like a ruling. No choice is made silently."""

from types import SimpleNamespace

import msgspec
import pytest

from engine.buddyfight.printed import Printed
from engine.buddyfight.rules import BUDDYFIGHT
from engine.core import positions
from engine.core.errors import IllegalAction
from engine.core.messages import Action
from engine.core.walks import facts_of

# Size, power, critical, defense.
GIGANT = "Gigant Sword Dragon"  # 3 8000 4 8000, for 3 gauge
JAMADHAR = "Jamadhar Dragon"  # 2 8000 2 4000
FLARE = "Rising Flare Dragon"  # 2 5000 2 4000, for 2 gauge
EXTREME = "Extreme Sword Dragon"  # 2 5000 3 4000
RAPIER = "Thousand Rapier Dragon"  # 1 5000 2 1000
BEAR_TRAP = "Bear-Trap Fang Dragon"  # 1 4000 2 2000
DAGGER = "Systemic Dagger Dragon"  # 1 3000 2 3000
BRONZE = "Bronze Shield Dragon"  # 1 2000 1 6000
BLADE_WING = "Blade Wing Dragon"  # 1 2000 2 2000, Move
PILE_BUNKER = "Pile Bunker Dragon"  # 2 4000 2 4000, Penetrate
ZWEIHANDER = "Zweihander Dragon"  # 2 4000 2 4000, Soulguard, Counterattack
BAL_RISING = 'Bal Dragon, "Bal Rising!"'  # 2 7000 3 5000, an impact monster
BLACK_DRAKE = "Armorknight Black Drake"  # 3 9000 4 8000, for 3 gauge
GRIFFIN = "Armorknight Griffin"  # 2 7000 3 3000
CERBERUS = "Armorknight Cerberus"  # 2 5000 2 5000, Soulguard
MINOTAUR = "Armorknight Minotaur"  # 2 5000 3 5000
OGRE = "Armorknight Ogre"  # 1 5000 2 3000
HELLHOUND = "Armorknight Hellhound"  # 1 5000 1 6000
WIZARD = "Armorknight Wizard"  # 1 3000 2 5000
EAGLE = "Armorknight Eagle"  # 0 4000 1 1000
LION_DRAKE = "Armorknight Lion Drake"  # 2 7000 1 5000, Double Attack
PHOENIX = "Steel Rending Wings, Bladewing Phoenix"  # 2 5000 2 1000, Triple Attack
SPARTIS = "Thunder Spartis"  # 2 8000 2 9000, Lifelink 2
DEFORES = "Ash Dragon, Defores"  # 1 3000 3 2000, Lifelink 1
REVOLTED = 'Stout Wrist Unmatched Chief, Duel Jaeger "Revolted"'  # 3 20000 2 3000, Lifelink Lose
JAEGER = "Unrivaled Fist, Duel Jaeger"  # 3 7000 3 6000
ICHI = "Apprentice Underling, Rookie Ichi"  # 0 4000 1 1000
VIER = "Stray Warrior, Vier"  # 1 4000 2 2000, Transform
CALIBUR = "Grand Calibur, Alvarossterria"  # 3 6000 2 5000, Ride
ZUSTEIN = "Blue Flame Master, Zustein"  # 3 6000 3 5000
STONE_GENERAL = "Battle Deity Robo, Stone General"  # 2 4000 2 4000
MAGICIAN = "Actor Knights the Magician"  # 1 1000 1 1000
PAWN = "Mobile Unit, Soldier Pawn"  # 1 3000 1 3000
ROOK = "Combat Unit, Guardian Rook"  # 1 4000 0 5000
CHESS = [
    PAWN,
    ROOK,
    "Control Unit, Suppression Queen",
    "Attack Unit, Flying Bishop",
    "Battle Unit, Knight Fighter",
]
# Power, critical, defense.
DRAGOBRAVE = "Dragonblade, Dragobrave"  # 5000 3
FEARLESS = "Dragonblade, Dragofearless"  # 3000 2
HYSTERIC = "Hysteric Spear"  # 5000 2, Penetrate
BOULDER = "Boulder Piercing Spear"  # 3000 2
SVALINN = "Ice Deity Shield, Svalinn"  # 0 1 4000

GRIMOIRE = "Dragonic Grimoire"
BREATH = "Dragon Breath"
ENERGY = "Dragoenergy"
SHIELD = "Green Dragon Shield"
PUNISHER = "Gargantua Punisher!!"
SLASH = "Crimson Slash"
SURVIVAL = "Survival Chance"
CIRCLE = "Battle Aura Circle"
INVIGORATING = "Invigorating Breath"
BUNKER = "Drill Bunker!!"
BAND = "Battlefield Military Band"


def side(flag, **parts):
    field = {area: parts.pop(area) for area in ("left", "centre", "right", "item") if area in parts}
    return {"flag": flag, "field": field, **parts}


def dragon(**parts):
    return side("Dragon World", **parts)


def danger(**parts):
    return side("Danger World", **parts)


def made_up(name, *abilities, kind="monster", **fields):
    figures = {"size": 1, "power": 1000, "critical": 1, "defense": 1000} if "monster" in kind else {}
    return Printed(
        key=name, name=name, kind=kind, abilities=abilities, **{"worlds": ("Generic",)} | figures | fields
    )


def game_at(phase, a, b=None, *, turn=3, cards=()):
    board = {"turn": turn, "phase": phase, "sides": [a, b or danger()]}
    data = {"rules": "buddyfight", "board": board, "cards": msgspec.to_builtins(cards)}
    position = positions.from_data(data, {"buddyfight": BUDDYFIGHT})
    return positions.game_at(BUDDYFIGHT, position, positions.pool_of(BUDDYFIGHT, position))


def at(phase, a, b=None, **options):
    """It is the turn of `a`, in seat 0."""
    return Script(game_at(phase, a, b, **options))


class Script:
    def __init__(self, game):
        self.game = game

    def _facts(self, seat):
        facts = facts_of(self.game, seat).items()
        return SimpleNamespace(
            **{k.replace("-", "_"): list(v) if isinstance(v, tuple) else v for k, v in facts}
        )

    a = property(lambda self: self._facts(0))
    b = property(lambda self: self._facts(1))
    table = property(lambda self: self._facts(None))

    @property
    def asked(self):
        return "ab"[self.game.decision.seat], self.game.decision.prompt

    @property
    def ending(self):
        outcome = self.game.outcome
        return outcome and ("draw" if outcome.winner is None else "ab"[outcome.winner], outcome.rule)

    def offered(self, do, field="card"):
        return sorted({getattr(option, field) for option in self.game.decision.options if option.do == do})

    def do(self, do, card=None, **fields):
        given = {"do": do} | ({"card": card} if card else {}) | fields
        decision = self.game.decision
        fitting = [o for o in decision.options if all(getattr(o, k) == v for k, v in given.items())]
        assert len(fitting) == 1, f"{given} fits {len(fitting)} options of {decision}"
        self.game.apply(fitting[0])
        return self

    def call(self, card, to):
        return self.do("call", card, to=to)

    def cast(self, card):
        return self.do("cast", card)

    def attack(self, at, to):
        return self.do("link" if "+" in at else "attack", at=at, to=to)

    def passes(self, *prompts):
        for prompt in prompts:
            assert self.game.decision.prompt == prompt, self.game.decision
            self.do("pass")
        return self

    def refuses(self, rule, do, card=None, *, seat=None, saying="", **fields):
        decision = self.game.decision
        with pytest.raises(IllegalAction) as refusal:
            self.game.apply(Action(decision.seat if seat is None else seat, do, card, **fields))
        assert refusal.value.rule == rule, refusal.value
        assert saying in refusal.value.message
        return self
