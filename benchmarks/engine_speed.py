"""Random legal play beside RLCard's uno, in one run and in CPU time. Needs the `benchmark` extra."""

import random
import statistics
import time
from collections.abc import Callable
from itertools import count

import rlcard

from engine.bots.runs import Run
from engine.core.game import start
from engine.core.randomness import Stream
from engine.rulesets import RULE_SETS
from engine.vanguard.starter import TRIAL_DECKS

ROUNDS = 7
SECONDS = 1.0
DECKS = (TRIAL_DECKS[0].deck, TRIAL_DECKS[1].deck)
RULES = RULE_SETS["vanguard"]
PlayOne = Callable[[int], int]


def vanguard(index: int) -> int:
    """With the record kept, counting only decisions of two or more options."""
    return Run("vanguard", DECKS, ("random", "random"), "benchmark").play(index).decisions


def vanguard_with_views(index: int) -> int:
    """The same, and building the view at each decision, as RLCard builds its observation."""
    game, chance, decisions = start(RULES, DECKS, str(index)), Stream(str(index)), 0
    while decision := game.decision:
        if len(decision.options) > 1:
            game.view(decision.seat)
            decisions += 1
        game.apply(decision.options[chance.below(len(decision.options))])
    return decisions


def uno() -> PlayOne:
    """Every step counts, even a forced one."""
    environment, chance = rlcard.make("uno", config={"seed": 1}), random.Random(1)

    def play(index: int) -> int:
        state, _ = environment.reset()
        steps = 0
        while not environment.is_over():
            state, _ = environment.step(chance.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return play


def rate(play: PlayOne) -> float:
    began, done, games = time.process_time(), 0, count()
    while (spent := time.process_time() - began) < SECONDS:
        done += play(next(games))
    return done / spent


def clones() -> PlayOne:
    game, chance = start(RULES, DECKS, "clone"), Stream("clone")
    while (decision := game.decision) and game.view(None).turn < 8:
        game.apply(decision.options[chance.below(len(decision.options))])
    return lambda _: len([game.clone() for _ in range(20)])


def main() -> None:
    players = {"RLCard uno": uno(), "Vanguard": vanguard, "Vanguard, with views": vanguard_with_views}
    # Interleaved, so that a busy moment of the machine falls on all alike.
    rounds = [{name: rate(play) for name, play in players.items()} for _ in range(ROUNDS)]
    for name in players:
        speed = statistics.median(each[name] for each in rounds)
        ratio = statistics.median(each[name] / each["RLCard uno"] for each in rounds)
        print(f"{name:22}{speed:9,.0f} decisions a second, {ratio:.2f} times uno")
    print(f"A clone on turn 8 takes {1e6 / rate(clones()):.1f} µs")


if __name__ == "__main__":
    main()
