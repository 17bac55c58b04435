"""Positions near the end of a game, with answers that owe nothing to the bots."""

import random
from fractions import Fraction

from engine.core import positions
from engine.core.messages import TURN
from engine.core.records import listed
from engine.core.trees import as_data
from engine.rulesets import RULE_SETS
from tests.engine.soak import probe_of
from tests.engine.vanguard.script import CRITICAL, DRAW, HEAL, KAGERO_10K_G2, RP_10K_G2, STAND


def position(rules, phase, *sides, turn=9, turn_seat=0, **more):
    board = {"turn": turn, "turn_seat": turn_seat, "phase": phase, "sides": sides}
    return positions.from_data({"rules": rules, "board": board, **more}, RULE_SETS)


def fighter(vanguard, rear_guards=None, **more):
    return {"circles": {"vanguard": vanguard, **(rear_guards or {})}, **more}


def lists(name):
    """The first two starter decks, one a side."""
    decks = probe_of(name).DECKS
    return [as_data(listed(decks[side])) for side in RULE_SETS[name].seating.side_of]


def fight(name, phase, ours, theirs, **more):
    """In Tag Fight the partners look on, and hold the 3 damage more that a team can take."""
    if name == "vanguard":
        return position(name, phase, ours, theirs, **more)
    return position(
        name, phase, ours, fighter(RP_10K_G2, damage=3), theirs, fighter(RP_10K_G2, damage=3), **more
    )


def _on_one_check(name):
    """Side 0 has one attack. If the game goes on, it takes its last damage or draws its last card."""
    attacker = fighter(RP_10K_G2, damage=5, deck=2)
    heals = fighter(RP_10K_G2, damage=5, deck=[HEAL, HEAL, HEAL, DRAW, CRITICAL, STAND, 6])
    criticals = fighter(RP_10K_G2, damage=5, deck=[CRITICAL, CRITICAL, 3])
    decks = [{"name": "", "cards": {}}] * len(RULE_SETS[name].seating.seats)
    decks[len(decks) // 2] = lists("vanguard")[0]  # TD01, whose 49 unknown cards hold 4 heals
    return {
        "no heal of 3 in 12": (fight(name, "battle", attacker, heals), Fraction(9, 12)),
        "no heal from a list": (
            fight(name, "battle", attacker, fighter(RP_10K_G2, damage=5), decks=decks),
            Fraction(45, 49),
        ),
        "a critical of 2 in 5": (
            fight(name, "battle", criticals, fighter(KAGERO_10K_G2, damage=4)),
            Fraction(2, 5),
        ),
    }


def _on_a_draw():
    """The draw, and a charge and draw, reach two of its three cards. The bot alone would not charge."""
    ours = {"flag": "Dragon World", "life": 1, "deck": ["Jamadhar Dragon", 2]}
    theirs = {"flag": "Danger World", "life": 2, "field": {"left": "Armorknight Ogre"}}
    return position("buddyfight", "start", ours, theirs), Fraction(2, 3)


def _on_a_coin():
    """Heads clears the way to the last token. After tails the Swift kills the Ox, and nothing replaces it."""
    ox, tokens = {"card": "Old Plough Ox", "damage": 3, "bears": ["Apple Catapult"]}, ["Token of Insight"]
    ours, theirs = {"field": [ox], "tokens": tokens}, {"field": ["Chimney Swift"], "tokens": tokens}
    return position("farmilliar", "summon", ours, theirs), Fraction(1, 2)


# By name, a position and side 0's chance, as counted from its cards.
EXACT_ODDS = {
    **{
        f"{name}: {what}": case
        for name in ("vanguard", "vanguard-tag")
        for what, case in _on_one_check(name).items()
    },
    "buddyfight: a monster in two draws": _on_a_draw(),
    "farmilliar: heads": _on_a_coin(),
}


def random_endgame(name, seed):
    """Starter cards over decks of blanks, so that chance has no part. It is side 0's turn."""
    chance = random.Random(f"{name} {seed}")
    ours, theirs = ([card for card, _ in deck.cards] for deck in chance.sample(probe_of(name).DECKS[:4], 2))
    return _MAKERS.get(name, _vanguard)(name, chance, ours, theirs)


def _some(chance, cards, most, fits=lambda card: True):
    return [card.key for card in chance.choices([c for c in cards if fits(c)], k=chance.randint(0, most))]


def _placed(chance, places, keys):
    return dict(zip(chance.sample(places, len(keys)), keys, strict=True))


def _vanguard(name, chance, ours, theirs):
    def side(cards, rear_guards, damage, deck):
        circles = ["front-left", "front-right", "back-left", "back-centre", "back-right"]
        vanguard = chance.choice([card.key for card in cards if card.grade >= 2])
        placed = _placed(chance, circles, _some(chance, cards, rear_guards))
        return fighter(vanguard, placed, hand=_some(chance, cards, 2), damage=damage, deck=deck)

    return fight(name, "main", side(ours, 3, 5, 3), side(theirs, 1, chance.randint(4, 5), 10))


def _buddyfight(name, chance, ours, theirs):
    def side(cards, hand, life):
        flag = next(card.key for card in cards if card.kind == "flag")
        monsters = _some(chance, cards, 2, lambda card: card.kind == "monster")
        field = _placed(chance, ["left", "centre", "right"], monsters)
        held = _some(chance, cards, hand, lambda card: card.kind != "flag")
        return {"flag": flag, "life": life, "field": field, "hand": held, "gauge": chance.randint(0, 4)}

    return position(name, "main", {**side(ours, 3, 1), "deck": 1}, side(theirs, 1, chance.randint(2, 6)))


def _farmilliar(name, chance, ours, theirs):
    def side(cards, field, hand):
        return {
            "field": _some(chance, cards, field, lambda card: card.kind == "farmilliar"),
            "hand": _some(chance, cards, hand, lambda card: card.kind != "token"),
            "tokens": ["Token of Insight"],
        }

    return position(name, "summon", side(ours, 3, 3), side(theirs, 2, 2))


_MAKERS = {"buddyfight": _buddyfight, "farmilliar": _farmilliar}


class TooLarge(Exception):
    pass


def is_won_this_turn(position, limit=3_000):
    """By plain minimax over every option. A coin, a die and going round in circles count as lost."""
    rules = RULE_SETS[position.rules]
    start = positions.game_at(rules, position, positions.pool_of(rules, position))
    told, known = len(start.state.events), {}

    def wins(game):
        if any(event.kind in ("flip", "roll") for event in game.state.events[told:]):
            return False
        if game.outcome or any(event.kind == TURN for event in game.state.events[told:]):
            return bool(game.outcome) and game.outcome.winner == 0
        decision = game.decision
        key = repr((decision.options, [rules.facts(game.state, s) for s in (None, *rules.seating.seats)]))
        if key not in known:
            if len(known) > limit:
                raise TooLarge
            known[key] = False
            combine = all if rules.seating.side_of[decision.seat] else any
            known[key] = combine(wins(after(game, option)) for option in reversed(decision.options))
        return known[key]

    def after(game, action):
        twin = game.clone()
        twin.apply(action)
        return twin

    return wins(start)
