"""Thousands of games between the starter decks: how they end, who wins, and whether each replays."""

import argparse
import sys
from collections import Counter

from engine.bots.runs import Run
from engine.core import records
from engine.core.replay import replay
from engine.rulesets import RULE_SETS
from engine.vanguard.starter import TRIAL_DECKS

TD01, TD02, *_ = DECKS = [trial.deck for trial in TRIAL_DECKS]
RUNS = [
    Run("vanguard", (TD01, TD02), ("standard", "standard"), "soak"),
    Run("vanguard", (TD01, TD02), ("random", "random"), "soak"),
    Run("vanguard", (DECKS[2], DECKS[3]), ("random", "random"), "soak"),
    *(Run("vanguard", (deck, deck), ("standard", "random"), "soak") for deck in DECKS),
]


def soak(run: Run, games: int) -> int:
    """Prints a line, and returns how many games were unfinished or did not replay."""
    wins: Counter[int | None] = Counter()
    endings: Counter[str] = Counter()
    faults = 0
    for index in range(games):
        record = records.decode(records.encode(run.play(index).record).decode(), RULE_SETS)
        outcome = replay(RULE_SETS[run.rules], record).outcome
        if outcome is None or outcome != record.outcome or outcome.result == "unfinished":
            faults += 1
        else:
            wins[outcome.winner] += 1
            endings[outcome.rule] += 1
    sides = " v ".join(f"{deck.name} {bot}" for deck, bot in zip(run.decks, run.bots, strict=True))
    print(f"{sides}: {wins[0]}-{wins[1]}, ended by {dict(endings)}, {faults} faults", flush=True)
    return faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of each pairing")
    games = parser.parse_args().games
    sys.exit(bool(sum(soak(run, games) for run in RUNS)))
