"""The engine beside OpenSpiel and RLCard, in one run and in CPU time: `python -m benchmarks.engine_speed`."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from benchmarks.peers import Work, spiel_midway, spiel_play, uno_play
from benchmarks.starters import STARTERS, seated
from engine.bots.players import BOTS
from engine.bots.runs import Run
from engine.core.build import BUILD
from engine.core.game import AnyGame, start
from engine.rulesets import RULE_SETS

GIN, HEARTS = "OpenSpiel gin rummy", "OpenSpiel hearts"
SPIEL_GAMES = {GIN: "gin_rummy", HEARTS: "hearts"}
MIDGAMES = 16


def runs_of(name: str, bot: str) -> list[Run]:
    """One for every pairing of starter decks."""
    pairs = product(range(len(STARTERS[name])), repeat=2)
    return [Run(name, seated(name, *pair), (bot, bot), f"speed {pair}") for pair in pairs]


def decisions(name: str) -> Work:
    """With the record kept, counting only decisions of two or more options."""
    runs = runs_of(name, "random")
    return lambda index: runs[index % len(runs)].play(index // len(runs)).decisions


def games(name: str, bot: str) -> Work:
    runs = runs_of(name, bot)
    return lambda index: len([runs[index % len(runs)].play(index // len(runs))])


def midway(name: str, index: int) -> AnyGame:
    runs = runs_of(name, "random")
    run = runs[index % len(runs)]
    record = run.play(index).record
    game = start(RULE_SETS[name], run.decks, record.seed, record.first)
    for action in record.actions[: len(record.actions) // 2]:
        game.apply(action)
    return game


def clones(states: Sequence[Any]) -> Work:
    return lambda _: len([state.clone() for state in states])


def rates(works: Mapping[str, Work], rounds: int, seconds: float) -> dict[str, list[float]]:
    """Things a second. The works take turns, so that a busy moment of the machine falls on all alike."""
    found: dict[str, list[float]] = {name: [] for name in works}
    indexes = {name: count() for name in works}
    for _, (name, work) in product(range(rounds), works.items()):
        began, done = time.process_time(), 0
        while (spent := time.process_time() - began) < seconds:
            done += work(next(indexes[name]))
        found[name].append(done / spent)
    return found


def times_gin(found: Mapping[str, list[float]], name: str) -> float:
    return statistics.median(ours / gin for ours, gin in zip(found[name], found[GIN], strict=True))


def measure(names: Sequence[str], bots: Sequence[str], rounds: int) -> None:
    plays = {peer: spiel_play(game) for peer, game in SPIEL_GAMES.items()} | {"RLCard uno": uno_play()}
    played = rates(plays | {name: decisions(name) for name in names}, rounds, 0.4)
    states = {peer: [spiel_midway(game, i) for i in range(MIDGAMES)] for peer, game in SPIEL_GAMES.items()}
    states |= {name: [midway(name, i) for i in range(MIDGAMES)] for name in names}
    cloned = rates({name: clones(each) for name, each in states.items()}, rounds, 0.05)
    print(f"The engine runs {BUILD}.")
    for name, speeds in played.items():
        line = f"{name:20}{statistics.median(speeds):9,.0f} decisions/s, {times_gin(played, name):5.2f} x gin"
        if name in cloned:
            micros = 1e6 / statistics.median(cloned[name])
            line += f"; a clone {micros:5.1f} µs, {times_gin(cloned, name):5.2f} x as fast"
        print(line, flush=True)
    for name in names:
        found = rates({bot: games(name, bot) for bot in bots}, 1, rounds / 2)
        print(f"{name:20} games/s:", ", ".join(f"{bot} {speed:,.2f}" for bot, [speed] in found.items()))


def measure_wheel(wheel: Path, arguments: Sequence[str]) -> None:
    with TemporaryDirectory() as folder, ZipFile(wheel) as archive:
        archive.extractall(folder)
        # The folder comes first on the path, so its engine hides the checkout's.
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}
        command = [sys.executable, "-m", "benchmarks.engine_speed", *arguments]
        subprocess.run(command, cwd=folder, env=environment, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rule_sets", nargs="*", default=list(RULE_SETS), metavar="RULES")
    parser.add_argument("--bots", default=",".join(BOTS), metavar="A,B")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--wheel", type=Path, help="also measure the engine of this wheel")
    options = parser.parse_args()
    measure(options.rule_sets, options.bots.split(","), options.rounds)
    if options.wheel:
        sys.stdout.flush()
        measure_wheel(
            options.wheel, [*options.rule_sets, f"--bots={options.bots}", f"--rounds={options.rounds}"]
        )


if __name__ == "__main__":
    main()
