"""The standard bot without its team play, to measure what helping is worth."""

from msgspec import structs

from engine.core.game import start
from engine.vanguard.starter import TRIAL_DECKS


def lone_wolfs_choice(rules, view, decision):
    """It never guards for its partner, and knows better than to expect the favour."""
    if decision.prompt == "guard" and decision.seat != view.facing[view.turn_seat]:
        return decision.options[-1]
    players = list(view.players)
    players[decision.seat ^ 1] = structs.replace(players[decision.seat ^ 1], hand=(), hand_size=0)
    return rules.standard_choice(structs.replace(view, players=tuple(players)), decision)


def wins_against_lone_wolves(rules, games):
    """Players who face each other have equal decks, and the four take turns to start."""
    wins = 0
    for index in range(games):
        decks = [TRIAL_DECKS[index // step % 4].deck for step in (4, 16)]
        game = start(rules, decks * 2, f"wolves {index}", first=index % 4)
        while decision := game.decision:
            view = game.view(decision.seat)
            is_wolf = decision.seat in rules.seating.teams[1]
            game.apply(
                lone_wolfs_choice(rules, view, decision) if is_wolf else rules.standard_choice(view, decision)
            )
        wins += game.outcome.winner == 0
    return wins
