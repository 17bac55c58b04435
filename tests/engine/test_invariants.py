"""What holds at every decision of any game."""

from collections import Counter

import pytest
from msgspec import structs

from engine.bots.players import RandomBot, StandardBot
from engine.bots.runs import Run, Tally, play_out
from engine.core.decks import Deck
from engine.core.errors import IllegalAction, NotAutomated
from engine.core.game import start
from engine.core.messages import UNFINISHED, Action
from engine.core.randomness import Stream
from engine.core.seating import Seating
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import THIS, act, auto
from engine.vanguard.rules import VANGUARD, VanguardRules
from engine.vanguard.starter import TRIAL_DECKS, UNITS
from engine.vanguard.state import Mode
from tests.engine.vanguard.script import invented, position, side

DECKS = [trial.deck for trial in TRIAL_DECKS]
MIXED = Deck("One of each", tuple((unit, 1) for unit in UNITS.values()))
SEEDS = range(10)


def each_decision(seed):
    """Yields one game at every decision, with the action about to be taken."""
    decks = [*DECKS, MIXED]
    game = start(VANGUARD, [decks[seed % 5], decks[(seed * 3 + 1) % 5]], str(seed))
    bots = [RandomBot(VANGUARD, str(seed)), (RandomBot, StandardBot)[seed % 2](VANGUARD, "other")]
    while decision := game.decision:
        action = bots[decision.seat].choose(lambda: game.view(decision.seat), decision)
        yield game, action
        game.apply(action)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_card_is_in_exactly_one_place(seed):
    for game, _ in each_decision(seed):
        table = game.state
        found = Counter()
        for player in table.players:
            found.update((card, pile) for pile, cards in player.piles.items() for card in cards)
            found.update((card, circle) for circle, card in player.circles.items() if card)
        assert found == Counter((card, table.place[card.index]) for card in table.box.cards)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_option_is_accepted_and_any_other_action_refused_by_a_rule(seed):
    chance, earlier = Stream(str(seed)), [Action(0, "dance"), Action(7, "ride"), Action(-1, "concede")]
    for game, action in each_decision(seed):
        before = game.view(0), game.view(1), game.decision
        for option in game.decision.options:
            game.clone().apply(option)
        stale = earlier[chance.below(len(earlier))]
        for wrong in (
            stale,
            structs.replace(action, seat=1 - action.seat),
            structs.replace(action, at="moon"),
        ):
            if wrong not in game.decision.options:
                with pytest.raises(IllegalAction) as refused:
                    game.apply(wrong)
                assert refused.value.rule in VANGUARD.reference
        assert (game.view(0), game.view(1), game.decision) == before
        earlier.append(action)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_clone_taken_in_mid_ability_ends_as_the_original_does(seed):
    clones, actions = [], []
    for game, action in each_decision(seed):
        if game.decision.prompt in ("choose", "pay", "order", "mulligan"):
            clones.append((len(actions), game.clone()))
        actions.append(action)
    for taken, clone in clones[:: 1 + len(clones) // 8]:
        for action in actions[taken:]:
            clone.apply(action)
        assert clone.state.events == game.state.events


def redeal_what_is_hidden(table, viewer, chance):
    for seat, player in enumerate(table.players):
        known, unknown = list(player.revealed), []
        for card in player.hand if seat != viewer else ():
            known.remove(card.key) if card.key in known else unknown.append(card)
        pool = player.deck + unknown
        chance.shuffle(pool)
        player.hand[:] = [card for card in player.hand if card not in unknown] + pool[: len(unknown)]
        player.deck[:] = pool[len(unknown) :]
        for pile in ("hand", "deck"):
            for card in player.piles[pile]:
                table.place[card.index] = pile


@pytest.mark.parametrize("seed", SEEDS)
def test_hidden_cards_change_neither_a_view_nor_who_is_asked_next(seed):
    chance = Stream(str(seed))
    for game, action in each_decision(seed):
        twin, real = game.clone(), game.clone()
        redeal_what_is_hidden(twin.state, action.seat, chance)
        assert twin.view(action.seat) == game.view(action.seat)
        twin.apply(action)
        real.apply(action)
        if twin.events(action.seat) == real.events(action.seat):
            assert twin.view(action.seat) == real.view(action.seat)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_event_has_words_and_every_cited_rule_exists(seed):
    *_, (game, _) = each_decision(seed)
    for event in game.events(0):
        line = VANGUARD.narrate(event, UNITS, ["Ann", "Bo"])
        assert str(line) != event.kind
        assert "None" not in str(line)
        assert line.rule in ("", *VANGUARD.reference)


def test_a_loop_without_decisions_ends_as_unfinished():
    phoenix = invented(
        "Phoenix",
        act(on="soul", do=t.Put(t.This(), "drop")),
        auto(on=("soul", "drop"), when=t.When("dropped", THIS), do=t.Put(t.This(), "drop")),
    )
    assert (
        position(side(soul=["Phoenix"]), phase="main", cards=[phoenix]).act("Phoenix").outcome == UNFINISHED
    )


@pytest.mark.parametrize(
    "piles_up",
    [
        t.Give(t.Cards("you", ("vanguard",)), (t.Power(1),), "turn"),
        t.Put(THIS, "drop"),
        t.Later("end-begins", ()),
    ],
)
def test_a_loop_that_piles_up_effects_is_stopped_early(piles_up):
    again = auto(
        on=("soul", "drop"),
        when=t.When("dropped", THIS),
        do=(piles_up, t.Put(t.Cards("you", ("drop",)), "drop")),
    )
    snowball = invented("Snowball", act(on="soul", do=t.Put(THIS, "drop")), again, again)
    game = position(side(soul=["Snowball"]), phase="main", cards=[snowball]).act("Snowball").game
    while decision := game.decision:
        game.apply(decision.options[0])
    assert game.outcome == UNFINISHED
    assert len(game.state.actions) < 1000


def test_endless_play_ends_as_unfinished():
    game = position(side(front_left="Flogal"), phase="main")
    while game.outcome is None:
        game.move("Flogal")
    assert (game.outcome, len(game.game.state.actions)) == (UNFINISHED, 10_000)


def test_a_card_that_is_not_automated_stops_the_game_before_it_starts():
    odd = Deck("odd", (*DECKS[0].cards, (invented("Oddity", automated=False), 1)))
    with pytest.raises(NotAutomated, match="Oddity"):
        start(VANGUARD, [odd, DECKS[1]], "seed")


def test_four_seats_in_two_teams_take_turns_and_share_their_damage():
    seating = Seating(teams=((0, 1), (2, 3)), following=(3, 2, 0, 1))
    rules = VanguardRules("four", Mode(seating=seating, lethal_damage=9, first_attack_turn=4))
    game = start(rules, DECKS, "seed", first=0)
    play_out(game, ["standard", "standard"], "seed")
    assert [event.seat for event in game.state.events if event.kind == "turn"][:5] == [0, 3, 1, 2, 0]
    losers = seating.teams[1 - game.outcome.winner]
    assert sum(game.view(None).players[seat].damage for seat in losers) == 9


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.name)
def test_standard_beats_random_with_equal_decks(deck):
    run = Run("vanguard", (deck, deck), ("standard", "random"), "seed")
    assert sum((Tally.of(run.play(index)) for index in range(100)), Tally()).wins[0] >= 90
