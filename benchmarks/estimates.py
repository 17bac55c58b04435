"""How often an estimate's interval holds the exact odds, how sure it is of forced wins, and what it costs."""

import argparse
import time
from contextlib import suppress

from engine.bots.estimates import DEFAULT_PLAYOUTS, Estimate, Playouts
from engine.bots.lines import Line
from engine.bots.players import play_out
from engine.core.errors import BadPosition
from engine.core.game import start
from engine.core.records import record_of
from engine.rulesets import RULE_SETS
from tests.engine.endgames import EXACT_ODDS, TooLarge, is_won_this_turn, random_endgame
from tests.engine.soak import probe_of

PLAYOUTS = 100
PLAYOUTS_OF_A_FORCED_WIN = 10


def coverage(seeds: int) -> None:
    for title, (position, odds) in EXACT_ODDS.items():
        rules, covered, wins = RULE_SETS[position.rules], 0, 0
        planned = Playouts.of_position(rules, position, "").extended(Estimate(), 0)  # alike for every seed
        for seed in range(seeds):
            estimate = Playouts.of_position(rules, position, str(seed)).extended(planned, PLAYOUTS)
            low, high = estimate.interval
            covered += low <= odds <= high
            wins += estimate.wins[0]
        mean = wins / (seeds * PLAYOUTS)
        print(f"{title}: exact {float(odds):.1%}, mean {mean:.1%}, held by {covered} of {seeds}", flush=True)


def forced_wins(name: str, endgames: int) -> None:
    forced = by_bots = certain = 0
    for seed in range(endgames):
        position = random_endgame(name, seed)
        with suppress(BadPosition, TooLarge):
            if is_won_this_turn(position):
                playouts = Playouts.of_position(RULE_SETS[name], position, "0")
                forced += 1
                by_bots += _is_certain(playouts, Estimate(line=Line()))
                certain += _is_certain(playouts, Estimate())
    print(f"{name}: {forced} forced wins, certain of {certain}; with no search, {by_bots}", flush=True)


def _is_certain(playouts: Playouts, tally: Estimate) -> bool:
    return playouts.extended(tally, PLAYOUTS_OF_A_FORCED_WIN).win_chance == (1, 0)


def cost(name: str) -> None:
    """Of a default run from the middle of a game, and of the slowest search at any tenth of it."""
    rules = RULE_SETS[name]
    decks = [probe_of(name).DECKS[side] for side in rules.seating.side_of]
    game = start(rules, decks, "0")
    play_out(game, ("standard", "standard"), "0")
    record = record_of(game, decks, "0", None)

    def seconds(tenths: int, playouts: int) -> float:
        began = time.process_time()
        Playouts.of_record(rules, record, "0", len(record.actions) * tenths // 10).extended(
            Estimate(), playouts
        )
        return time.process_time() - began

    whole, search = seconds(5, DEFAULT_PLAYOUTS), max(seconds(tenths, 0) for tenths in range(10))
    print(f"{name}: {whole:.0f} s of CPU from mid-game; the slowest search takes {search:.1f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--endgames", type=int, default=300)
    options = parser.parse_args()
    coverage(options.seeds)
    for game in ("vanguard", "buddyfight", "farmilliar"):
        forced_wins(game, options.endgames)
    for name in ("vanguard", "vanguard-tag", "buddyfight", "farmilliar"):
        cost(name)
