"""Other engines' random legal play and clones, as yardsticks. Needs the `benchmark` extra."""

import random
from collections.abc import Callable
from typing import Any

import pyspiel
import rlcard

Work = Callable[[int], int]  # does piece of work number i, and says how many things it did


def spiel_play(name: str) -> Work:
    game, chance = pyspiel.load_game(name), random.Random(1)

    def play(index: int) -> int:
        state, decisions = game.new_initial_state(), 0
        # Every card is as likely as any other, so a deal needs no `chance_outcomes`, which is slower.
        while options := state.legal_actions():
            if len(options) > 1 and not state.is_chance_node():
                decisions += 1
            state.apply_action(chance.choice(options))
        return decisions

    return play


def spiel_midway(name: str, index: int) -> Any:
    """The state after half the steps of a random game."""
    game, chance = pyspiel.load_game(name), random.Random(index)
    whole, half = game.new_initial_state(), game.new_initial_state()
    while options := whole.legal_actions():
        whole.apply_action(chance.choice(options))
    for action in whole.history()[: len(whole.history()) // 2]:
        half.apply_action(action)
    return half


def uno_play() -> Work:
    """Every step counts, even a forced one, as RLCard builds an observation for each."""
    environment, chance = rlcard.make("uno", config={"seed": 1}), random.Random(1)

    def play(index: int) -> int:
        state, _ = environment.reset()
        steps = 0
        while not environment.is_over():
            state, _ = environment.step(chance.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return play
