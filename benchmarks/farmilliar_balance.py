"""Farmilliar Battle's starter decks against each other, played by bots: who wins, and how each plays."""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import sqrt
from typing import Any

from engine.bots.runs import Run
from engine.core.decks import Deck
from engine.core.messages import TURN
from engine.core.records import Record
from engine.farmilliar.faces import Face
from engine.farmilliar.starter import DECKS

FAIR = (0.40, 0.60)
Z_95 = 1.96
# Columns of the second table, and the kind of event that each counts.
HABITS = {
    "turns": TURN,
    "summons": "summon",
    "fights": "attack",
    "Spells": "cast",
    "attached": "attach",
    "activated": "activate",
    "tokens by attack": "bonus",
    "tokens by card": "token-by-card",
}


class Share:
    def __init__(self) -> None:
        self.wins = self.games = 0

    def add(self, *, won: bool) -> None:
        self.wins += won
        self.games += 1

    @property
    def rate(self) -> float:
        return self.wins / self.games

    def __str__(self) -> str:
        """With Wilson's 95% interval."""
        rate, pull = self.rate, Z_95**2 / self.games
        middle = (rate + pull / 2) / (1 + pull)
        reach = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        return f"{rate:.1%} ({middle - reach:.1%} to {middle + reach:.1%})"


class Survey:
    """Draws and unfinished games count for neither deck."""

    def __init__(self, decks: Sequence[Deck[Face]], games: int, seed: str) -> None:
        self.names = [deck.name for deck in decks]
        self.shares: defaultdict[tuple[str, str], Share] = defaultdict(Share)
        self.going_first = Share()
        self.endings: Counter[str] = Counter()
        self.habits: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.played: Counter[str | None] = Counter()
        for pairing in combinations(decks, 2):
            run = Run("farmilliar", pairing, ("standard", "standard"), seed)
            for index in range(games):
                self._add(run.play(index).record)

    def _add(self, record: Record[Any]) -> None:
        outcome, names = record.outcome, [deck.name for deck in record.decks]
        assert outcome is not None
        self.endings[f"{outcome.result} by {outcome.rule}"] += 1
        for seat, name in enumerate(names):
            own = Counter(event.kind for event in record.events if event.seat == seat)
            broken = sum(event.kind == "token" and event.seat != seat for event in record.events)
            self.habits[name].update(own | Counter({"game": 1, "token-by-card": broken - own["bonus"]}))
            if outcome.winner is not None:
                self.shares[name, names[1 - seat]].add(won=outcome.winner == seat)
        if outcome.winner is not None:
            self.going_first.add(won=outcome.winner == record.first)
        self.played.update(
            action.card for action in record.actions if action.do in ("summon", "cast", "attach")
        )

    @property
    def is_fair(self) -> bool:
        return all(FAIR[0] <= share.rate <= FAIR[1] for share in self.shares.values())

    def a_game(self, deck: str, habit: str) -> float:
        return self.habits[deck][HABITS[habit]] / self.habits[deck]["game"]

    def show(self) -> None:
        names = self.names
        print(f"{'wins against':18}", *(f"{name:24}" for name in names))
        for name in names:
            print(f"{name:18}", *(f"{self.shares.get((name, other), '-')!s:24}" for other in names))
        print(f"\nGoing first wins {self.going_first}. Endings: {dict(self.endings)}\n")
        print(f"{'its own, a game':18}", *HABITS, sep="  ")
        for name in names:
            print(
                f"{name:18}", *(f"{self.a_game(name, habit):{len(habit)}.1f}" for habit in HABITS), sep="  "
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="of each pairing")
    parser.add_argument("--seed", default="balance")
    parser.add_argument("--without", choices=[deck.name for deck in DECKS], help="to play one pairing only")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    survey = Survey(
        [deck for deck in DECKS if deck.name != arguments.without], arguments.games, arguments.seed
    )
    survey.show()
    sys.exit(not survey.is_fair)
