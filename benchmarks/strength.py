"""One bot against another, with equal decks and alternating starts: `python -m benchmarks.strength`."""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks.engine_soak import real_decks, set_up_django
from benchmarks.starters import STARTERS, Decks, seated
from engine.bots.estimates import wilson
from engine.bots.players import BOTS
from engine.core.game import start
from engine.core.randomness import derive
from engine.rulesets import RULE_SETS

DECKS_HELP = "starter decks, the same or different ones; or equal random decks of the test data's cards"


class Result(NamedTuple):
    deck: str  # the first bot's
    has_won: bool
    moves: list[float]  # the CPU seconds of each of its real choices


def decks_for(name: str, kind: str, index: int) -> Decks:
    """Each four games share their decks. Unequal ones are played both ways round."""
    pair = index // 4
    if kind == "real":
        decks, teams = real_decks(name, pair), RULE_SETS[name].seating.teams
        return tuple(decks[team.index(seat)] for team in teams for seat in team)
    one, other = pair, pair + (kind == "unequal")
    return seated(name, *((one, other) if index // 2 % 2 else (other, one)))


def play(name: str, bot_names: list[str], seed: str, kind: str, index: int) -> Result:
    rules, seed, decks = RULE_SETS[name], derive(seed, index), decks_for(name, kind, index)
    team = rules.seating.teams[index % 2]
    game = start(rules, decks, seed, team[index // 2 % len(team)])
    sides = rules.seating.side_of
    bots = [BOTS[bot_names[side]](rules, derive(seed, "bot", s), decks[s]) for s, side in enumerate(sides)]
    moves = []
    while decision := game.decision:
        action, seat, began = decision.options[0], decision.seat, time.process_time()
        if len(decision.options) > 1:
            action = bots[seat].choose(partial(game.view, seat), decision)
            if sides[seat] == 0:
                moves.append(time.process_time() - began)
        game.apply(action)
    return Result(decks[0].name, game.state.outcome.winner == 0, moves)


def report(name: str, results: list[Result]) -> None:
    wins, moves = sum(each.has_won for each in results), [move for each in results for move in each.moves]
    low, high = wilson(wins, len(results))
    print(f"{name}: {wins:,} of {len(results):,}, {wins / len(results):.1%} ({low:.1%} to {high:.1%})")
    print(f"  a move takes {1e3 * sum(moves) / len(moves):.2f} ms, and the slowest {1e3 * max(moves):.0f} ms")
    print(f"  its moves take {sum(moves) / len(results):.2f} s a game")
    for deck in STARTERS[name]:
        if own := [each.has_won for each in results if each.deck == deck.name]:
            print(f"  with {deck.name}: {sum(own)} of {len(own)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rule_sets", nargs="*", default=list(RULE_SETS), metavar="RULES")
    parser.add_argument("--bots", default="strong,standard", metavar="A,B")
    parser.add_argument("--games", type=int, default=400, help="of each rule set")
    parser.add_argument("--seed", default="tuning")
    parser.add_argument("--decks", choices=["equal", "unequal", "real"], default="equal", help=DECKS_HELP)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs, initializer=set_up_django) as pool:
        for name in options.rule_sets:
            game = partial(play, name, options.bots.split(","), options.seed, options.decks)
            report(name, list(pool.map(game, range(options.games), chunksize=4)))


if __name__ == "__main__":
    main()
