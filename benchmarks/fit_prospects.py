"""Fit the weights by which `strong` judges a game, and write them to that game's strategy/weights.py.

`standard` plays every pairing of starter decks. Some moves are random, so that the model also meets the
tables that a bad move leaves. Run it as `python -m benchmarks.fit_prospects RULES...`, for one game.
"""

import argparse
import inspect
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.starters import STARTERS, seated
from engine.bots.playouts import turns_begun, usual_choice
from engine.core.game import start
from engine.core.randomness import Stream, derive
from engine.rulesets import RULE_SETS

RIDGE = 3.0  # keeps the weight of a rare feature near zero
NEWTON_STEPS = 12
HELD_OUT = 0.1

Sample = tuple[dict[str, float], bool]  # side 0's features less side 1's, and whether side 0 won
Numbers = NDArray[np.float64]


def samples_of(name: str, index: int, random_one_in: int) -> Iterator[Sample]:
    rules, seed = RULE_SETS[name], derive("prospects", name, index)
    game, chance = start(rules, seated(name, *divmod(index, len(STARTERS[name]))), seed), Stream(seed)
    leads, told = [], 0
    while decision := game.decision:
        if turns_begun(game, told):
            lead: Counter[str] = Counter(rules.foresight.features(game.state, 0))
            lead.subtract(rules.foresight.features(game.state, 1))
            leads.append({feature: float(amount) for feature, amount in lead.items()})
        told, options = len(game.state.events), decision.options
        is_random = chance.below(random_one_in) == 0
        game.apply(options[chance.below(len(options))] if is_random else usual_choice(game, decision))
    if (winner := game.state.outcome.winner) is not None:
        yield from ((each, winner == 0) for each in leads)


def chances(leads: Numbers, weights: Numbers) -> Numbers:
    odds_against: Numbers = np.exp(-np.clip(leads @ weights, -30, 30))
    return 1 / (1 + odds_against)


def fitted(leads: Numbers, wins: Numbers) -> Numbers:
    weights = np.zeros(leads.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = chances(leads, weights)
        curvature = (leads.T * (chance * (1 - chance))) @ leads + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, leads.T @ (wins - chance) - RIDGE * weights)
    return weights


def write(name: str, weights: dict[str, float]) -> None:
    path = Path(inspect.getfile(type(RULE_SETS[name]))).with_name("strategy") / "weights.py"
    lines = "".join(f'    "{feature}": {weight:.4g},\n' for feature, weight in weights.items())
    path.write_text(
        '"""What each feature adds to the log odds of a win. Written by benchmarks/fit_prospects.py."""\n\n'
        f"from typing import Final\n\nWEIGHTS: Final[dict[str, float]] = {{\n{lines}}}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rule_sets", nargs="+", choices=list(RULE_SETS), metavar="RULES")
    parser.add_argument("--games", type=int, default=4_000, help="of each rule set")
    parser.add_argument("--random-one-in", type=int, default=20, metavar="N", help="moves")
    options = parser.parse_args()
    samples = [
        sample
        for index in range(options.games)
        for name in options.rule_sets
        for sample in samples_of(name, index, options.random_one_in)
    ]
    features = sorted({feature for lead, _ in samples for feature in lead})
    leads = np.array([[lead.get(feature, 0.0) for feature in features] for lead, _ in samples])
    wins = np.array([float(has_won) for _, has_won in samples])
    cut = int(len(samples) * (1 - HELD_OUT))
    error = np.mean((chances(leads[cut:], fitted(leads[:cut], wins[:cut])) - wins[cut:]) ** 2)
    print(f"{len(samples):,} turns. Brier score on the last tenth, held out: {error:.4f} (a coin: 0.25)")
    write(options.rule_sets[0], dict(zip(features, map(float, fitted(leads, wins)), strict=True)))


if __name__ == "__main__":
    main()
