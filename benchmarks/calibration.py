"""Do the estimates of disputes come true? Run it as `python -m benchmarks.calibration`.

Each position is a moment of a game between `standard` bots. Its estimate is set against the real deal, played
to the end once by `standard` and once by `strong`.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import structs

from benchmarks.reliability import Band, chart
from benchmarks.starters import STARTERS, seated
from engine.bots.estimates import Estimate, Playouts
from engine.bots.players import play_out
from engine.bots.runs import Run
from engine.core.randomness import Stream, derive
from engine.core.records import Record
from engine.core.replay import game_after
from engine.rulesets import RULE_SETS

NAMES = ("vanguard", "vanguard-tag", "buddyfight", "farmilliar")
FINISHERS = ("standard", "strong")
EDGES = (0.5, 0.6, 0.7, 0.8, 0.9, 0.99)


class Forecast(NamedTuple):
    """For the side with the better chance."""

    rules: str
    chance: float
    is_favourite: bool  # the site would name it so
    has_won: dict[str, bool]  # by who finished the game


def run_of(name: str, index: int, seed: str) -> Run:
    return Run(name, seated(name, *divmod(index, len(STARTERS[name]))), ("standard", "standard"), seed)


@cache
def usual_length(name: str) -> int:
    return round(fmean(len(run_of(name, index, "pilot").play(index).record.actions) for index in range(48)))


def cut_short(run: Run) -> Record[Any]:
    """After 30% to 90% of a usual game's actions. A share of its own length would tell of its future."""
    usual = usual_length(run.rules)
    after = usual * 3 // 10 + Stream(run.seed).below(usual * 6 // 10)
    records = (run.play_from(derive(run.seed, attempt), None).record for attempt in count())
    record = next(record for record in records if len(record.actions) > after)
    return structs.replace(record, actions=record.actions[:after], events=(), outcome=None)


def forecast(seed: str, playouts: int, index: int) -> Forecast:
    name, seed = NAMES[index % len(NAMES)], derive(seed, index)
    rules, run = RULE_SETS[name], run_of(name, index // len(NAMES), seed)
    record = cut_short(run)
    estimate = Playouts.of_record(rules, record, derive(seed, "estimate")).extended(Estimate(), playouts)
    side = int(estimate.wins[1] > estimate.wins[0])
    has_won = {}
    for bot in FINISHERS:
        game = game_after(rules, record)
        play_out(game, (bot, bot), seed, run.decks)
        has_won[bot] = game.state.outcome.winner == side
    return Forecast(name, estimate.win_chance[side], estimate.favourite is not None, has_won)


def band_of(forecasts: list[Forecast], bot: str) -> Band:
    return Band(len(forecasts), fmean(f.chance for f in forecasts), sum(f.has_won[bot] for f in forecasts))


def report(forecasts: list[Forecast], chart_file: Path) -> None:
    def edge_below(each: Forecast) -> float:
        return max((edge for edge in EDGES if edge <= each.chance), default=EDGES[0])

    by_chance = {f"from {edge:.0%}": [f for f in forecasts if edge_below(f) == edge] for edge in EDGES}
    groups = by_chance | {name: [f for f in forecasts if f.rules == name] for name in NAMES}
    groups |= {"a named favourite": [f for f in forecasts if f.is_favourite], "all": forecasts}
    for title, group in groups.items():
        if group:
            print(f"{title}: {len(group):,} positions, predicted {fmean(f.chance for f in group):.1%}")
            for bot in FINISHERS:
                brier = fmean((f.chance - f.has_won[bot]) ** 2 for f in group)
                print(f"  {bot} finishes: {band_of(group, bot)}, Brier score {brier:.3f}")
    lines = {bot: [band_of(group, bot) for group in by_chance.values() if group] for bot in FINISHERS}
    chart_file.write_text(chart(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=1_000)
    parser.add_argument("--playouts", type=int, default=100, help="of each estimate")
    parser.add_argument("--seed", default="calibration")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--chart", type=Path, default=Path("docs/calibration.svg"))
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        each = partial(forecast, options.seed, options.playouts)
        report(list(pool.map(each, range(options.positions))), options.chart)


if __name__ == "__main__":
    main()
