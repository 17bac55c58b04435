"""The `standard` bot, and the balance of the starter decks in its hands."""

import pytest
from msgspec import structs

from benchmarks.farmilliar_balance import Share, Survey
from engine.bots.runs import Run
from engine.core.messages import Action
from engine.farmilliar.starter import CARDS, DECKS
from tests.engine.farmilliar.script import INSIGHT, MEMORY, MENDING, bearing, combat, hurt, position, side

PASS = Action(0, "pass")


def played_turn(game):
    turn = game.view.turn
    while game.outcome is None and game.view.turn == turn:
        game.game.apply(game.bot())
    return game


def test_it_does_not_start_a_fight_that_it_would_lose():
    assert combat(side("2/3"), side("3/1")).bot() == PASS


def test_it_takes_a_tie_that_kills_and_not_one_that_it_would_die_of():
    assert combat(side("2/3"), side("2/1")).bot().do == "attack"
    assert combat(side("2/1"), side("2/3")).bot() == PASS


def test_it_shares_out_its_attackers_so_that_one_is_left_for_a_token():
    game = played_turn(combat(side("6/2", "3/2", "0/1"), side("2/1", "5/1")))
    assert (game.field(1), len(game.other.tokens)) == ({}, 4)


def test_it_gangs_up_on_what_it_can_kill():
    assert list(played_turn(combat(side("5/2", "6/2"), side("4/4", "3/2"))).field(1)) == ["4/4"]


def test_it_clears_the_way_with_a_spell_before_combat():
    assert len(played_turn(position(side("1/1", hand=["Marsh Fire"]), side("5/2"))).other.tokens) == 4


def test_it_keeps_a_spell_that_would_do_little():
    assert (
        position(side(hand=["Marsh Fire", "Swallowed by the Bog", "Creeping Fog"]), side("1/9")).bot() == PASS
    )


def test_it_wastes_a_boost_for_its_card_only_when_it_lacks_a_farmilliar_to_summon():
    def finishing(summoned):
        return position(side("1/2", hand=["Midnight Stampede"]), phase="finishing", summoned=summoned).bot()

    assert (finishing(2), finishing(0).card) == (PASS, "Midnight Stampede")


def test_it_gives_strength_to_the_one_that_then_wins():
    assert position(side("1/2", "4/2", hand=["Darning Needle"]), side("5/1")).bot().to == "4/2"


def test_it_kills_rather_than_curses():
    assert position(side(hand=["Frog's Legs", "Marsh Fire"]), side("5/2")).bot().card == "Marsh Fire"


def test_it_gives_up_its_only_farmilliar_to_win():
    own = side("9/9", hand=["Toll the Drowned Bell"], graveyard=["Marsh Fire"] * 3)
    assert played_turn(position(own, side("9/9", tokens=[INSIGHT]))).outcome.winner == 0


@pytest.mark.parametrize(
    ("own", "token"),
    [
        (side("1/1"), INSIGHT),
        (side("1/1", deck=(), graveyard=["2/2"]), MEMORY),
        (side("1/1", hurt("5/4", 2), hurt("6/4", 2), bearing("7/4", damage=2)), MENDING),
    ],
)
def test_it_takes_the_token_that_it_can_use(own, token):
    assert combat(own).do("attack-player", at="1/1").bot().card == token


def test_it_judges_cards_by_their_trees_and_not_their_names():
    def renamed(deck):
        cards = (
            (structs.replace(face, key=f"{face.key}!", name=f"{face.name}!"), n) for face, n in deck.cards
        )
        return structs.replace(deck, cards=tuple(cards))

    def story(decks, index):
        return [
            event.kind
            for event in Run("farmilliar", decks, ("standard",) * 2, "seed").play(index).record.events
        ]

    for index in range(4):  # no card of these two decks names another
        assert story(DECKS[1:], index) == story(tuple(map(renamed, DECKS[1:])), index)


@pytest.fixture(scope="module")
def survey():
    return Survey(DECKS, 150, "tests")


def test_h9_no_pairing_of_the_starter_decks_is_worse_than_forty_sixty(survey):
    assert len(survey.shares) == 6
    assert survey.is_fair, {pairing: str(share) for pairing, share in survey.shares.items()}
    assert "unfinished by limit" not in survey.endings


def test_h9_the_bot_finds_a_use_for_every_card(survey):
    assert [name for name in CARDS if survey.played[name] < 20] == []


@pytest.mark.parametrize(
    ("deck", "habit"),
    [("Attic Uprising", "summons"), ("Barnyard Knights", "attached"), ("Bog Coven", "tokens by card")],
)
def test_h9_each_deck_plays_in_its_own_way(survey, deck, habit):
    others = [survey.a_game(name, habit) for name in survey.names if name != deck]
    assert survey.a_game(deck, habit) > 1.25 * max(others)


def test_the_interval_is_wilsons():
    share = Share()
    for game in range(100):
        share.add(won=game < 50)
    assert str(share) == "50.0% (40.4% to 59.6%)"
