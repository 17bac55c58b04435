"""Set up a position by card name, and answer its real prompts. Nothing is chosen silently."""

import re
from itertools import count

import pytest

from engine.core.boards import UNKNOWN, Pool
from engine.core.errors import IllegalAction
from engine.core.game import Game
from engine.core.messages import Action
from engine.farmilliar.abilities.phrases import farmilliar
from engine.farmilliar.abilities.trees import Limit
from engine.farmilliar.positions import FarmilliarBoard, InPlay, Side
from engine.farmilliar.rules import FARMILLIAR_BATTLE as RULES

RAT = "Attic Rat"
INSIGHT, MENDING, CALLING, MISCHIEF, MEMORY = TOKENS = [
    f"Token of {name}" for name in ("Insight", "Mending", "Calling", "Mischief", "Memory")
]


def plain(key):
    """A card called "3/2" is a Farmilliar with those figures, no ability and no limit."""
    found = re.fullmatch(r"(\d+)/(\d+)", key)
    return found and farmilliar(key, int(found[1]), int(found[2]), Limit(99))


def side(*field, **piles):
    return Side(field=field, **piles)


def hurt(card, damage=1):
    return InPlay(card, damage)


def bearing(card, *borne, damage=0):
    return InPlay(card, damage, borne)


def position(own=None, other=None, *, phase="summon", turn=3, cards=(), seed="", **board):
    """Seat 0 has Priority. A Summon Step begins by drawing, by default an unknown card."""
    known = {**RULES.starter_cards, UNKNOWN: RULES.unknown_card, **{card.key: card for card in cards}}
    board = FarmilliarBoard(turn=turn, phase=phase, sides=(own or Side(), other or Side()), **board)
    return Script(Game(RULES, RULES.lay_out(board, Pool(known, plain), seed)))


def combat(own=None, other=None, **more):
    return position(own, other, phase="combat", **more)


def with_luck(luck, play):
    """The first game, seed by seed, whose only die or coin shows `luck`."""
    for seed in count():
        game = play(str(seed))
        thrown = [event.amount or event.other for event in game.events("roll", "flip")]
        assert len(thrown) == 1
        if thrown == [luck]:
            return game
        assert seed < 200, f"{luck} never came up"
    raise AssertionError


class Script:
    def __init__(self, game):
        self.game = game

    @property
    def view(self):
        return RULES.open_view(self.game.state)

    @property
    def own(self):
        return self.view.players[0]

    @property
    def other(self):
        return self.view.players[1]

    @property
    def outcome(self):
        return self.game.outcome

    @property
    def asked(self):
        return self.game.decision.seat, self.game.decision.prompt

    @property
    def offered(self):
        return [option.at or option.card or option.do for option in self.game.decision.options]

    def field(self, seat):
        """The present strength and endurance of each Farmilliar, by label."""
        return {piece.label: (piece.strength, piece.endurance) for piece in self.view.players[seat].field}

    def pile(self, seat, name):
        """The named cards in it, sorted."""
        return sorted(face.key for face in getattr(self.view.players[seat], name) if face.key != UNKNOWN)

    def events(self, *kinds):
        return [event for event in self.game.state.events if event.kind in kinds]

    def do(self, do, card=None, *, seat=None, **fields):
        decision = self.game.decision
        action = Action(decision.seat if seat is None else seat, do, card, **fields)
        given = {
            name: value for name in action.__struct_fields__ if (value := getattr(action, name)) is not None
        }
        fitting = [o for o in decision.options if all(getattr(o, name) == given[name] for name in given)]
        assert action in fitting or len(fitting) < 2, fitting
        self.game.apply(fitting[0] if len(fitting) == 1 else action)
        return self

    def refuses(self, rule, do, card=None, *, saying="", **fields):
        before = self.view
        with pytest.raises(IllegalAction) as refused:
            self.do(do, card, **fields)
        assert (refused.value.rule, self.view) == (rule, before), refused.value
        assert saying in refused.value.message
        return self

    def summon(self, *cards):
        for card in cards:
            self.do("summon", card)
        return self

    def cast(self, card):
        return self.do("cast", card)

    def attach(self, card, to):
        return self.do("attach", card, to=to)

    def activate(self, card, **fields):
        return self.do("activate", card, **fields)

    def choose(self, label, **fields):
        return self.do("choose", at=label, **fields)

    def attack(self, attacker, target):
        return self.do("attack", at=attacker, to=target)

    def raid(self, attacker, token):
        return self.do("attack-player", at=attacker).do("break", token)

    def go_on(self):
        return self.do("pass")

    def end_turn(self, times=1):
        last = self.view.turn + times
        while self.outcome is None and self.view.turn < last:
            self.go_on()
        return self

    def bot(self):
        """What the `standard` bot would do now."""
        decision = self.game.decision
        return RULES.standard_choice(self.game.view(decision.seat), decision)
