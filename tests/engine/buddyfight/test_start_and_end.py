import pytest
from msgspec import structs

from engine.buddyfight.printed import Flag
from engine.buddyfight.rules import BUDDYFIGHT
from engine.buddyfight.starter import CARDS, TRIAL_DECKS
from engine.core.errors import IllegalAction, Malformed
from engine.core.game import start
from engine.core.messages import Action
from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.script import Script, at, danger, dragon, made_up, side

DECKS = [trial.deck for trial in TRIAL_DECKS]


def under(flag):
    cards = (*(each for each in DECKS[0].cards if not each[0].flag), (flag, 1))
    return structs.replace(DECKS[0], cards=cards, roles=(("flag", (flag.key,)), DECKS[0].roles[1]))


def test_b1_a_player_sees_their_own_hand_both_flags_and_buddies_and_no_gauge():
    game = start(BUDDYFIGHT, DECKS, "seed", first=0)
    mine, theirs = game.view(0).players
    assert (len(mine.hand), theirs.hand, theirs.hand_size) == (6, (), 6)
    assert [player.hand for player in game.view(None).players] == [(), ()]
    assert (theirs.flag.name, theirs.buddy.name) == ("Danger World", c.CERBERUS)
    assert (mine.gauge, theirs.gauge) == (2, 2)
    named = [(event.kind, event.seat) for event in game.events(0) if event.card]
    assert named == [("flag", 0), *[("draw", 0)] * 6, ("flag", 1)]


def test_b1_there_are_three_monster_areas():
    game = at("main", dragon(hand=[c.DAGGER]))
    assert game.offered("call", "to") == ["centre", "left", "right"]
    game.refuses("B1", "call", c.DAGGER, to="item")


def test_b2_six_cards_two_gauge_ten_life_and_no_mulligan():
    game = Script(start(BUDDYFIGHT, DECKS, "seed", first=1))
    for player in (game.a, game.b):
        assert (player.hand_size, player.gauge, player.life, player.deck_size) == (6, 2, 10, 42)
    assert game.asked == ("b", "charge")


def test_b2_chance_picks_the_first_player_and_the_order_of_a_list_changes_nothing():
    assert {start(BUDDYFIGHT, DECKS, str(seed)).decision.seat for seed in range(12)} == {0, 1}
    turned = [structs.replace(deck, cards=deck.cards[::-1]) for deck in DECKS]
    assert start(BUDDYFIGHT, turned, "s").view(0) == start(BUDDYFIGHT, DECKS, "s").view(0)
    assert start(BUDDYFIGHT, DECKS, "t").view(0).players != start(BUDDYFIGHT, DECKS, "s").view(0).players


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"roles": ()}, "as its flag"),
        ({"roles": (("flag", ("Dragon World",)), ("buddy", (c.OGRE,)))}, "as its buddy"),
        ({"roles": (("flag", (c.DAGGER,)), ("buddy", (c.FLARE,)))}, "which is no flag"),
        ({"roles": (("flag", ("Dragon World",)), ("buddy", (c.BREATH,)))}, "which is no monster"),
        ({"cards": ((CARDS["Dragon World"], 1), (CARDS[c.FLARE], 9))}, "too few cards"),
    ],
)
def test_b2_a_deck_needs_a_flag_a_buddy_and_cards_to_deal(change, complaint):
    with pytest.raises(Malformed, match=complaint):
        start(BUDDYFIGHT, [structs.replace(DECKS[0], **change), DECKS[1]], "seed")


@pytest.mark.parametrize(("life", "ending"), [(3, None), (2, ("a", "B3")), (1, ("a", "B3"))])
def test_b3_a_player_loses_at_no_life(life, ending):
    assert at("attack", dragon(left=c.DAGGER), danger(life=life)).attack("left", "fighter").ending == ending


@pytest.mark.parametrize(("deck", "ending"), [(2, None), (1, ("b", "B3"))])
def test_b3_drawing_the_last_card_loses_at_once(deck, ending):
    assert at("start", dragon(deck=deck)).ending == ending


def test_b3_the_last_card_going_to_a_soul_loses_too():
    game = at("main", dragon(hand=[c.ZWEIHANDER], gauge=1, deck=1)).call(c.ZWEIHANDER, "left")
    assert (game.ending, game.a.left) == (("b", "B3"), "")


def test_b3_drawing_more_than_the_deck_holds_loses():
    assert at("main", dragon(hand=[c.GRIMOIRE], life=5, deck=2)).cast(c.GRIMOIRE).ending == ("b", "B3")


@pytest.mark.parametrize(("life", "ending"), [(1, ("draw", "B3")), (2, ("a", "B3"))])
def test_b3_one_effect_that_finishes_both_players_is_a_draw(life, ending):
    demon = made_up("Imp", *CARDS[c.DEFORES].abilities, size=0)
    game = at(
        "main",
        side("Parade of Hundred Demons", left=c.ZUSTEIN, right="Imp", gauge=5, life=life),
        side("Dungeon World", left=c.SPARTIS, life=2),
        cards=[demon],
    )
    assert game.do("act", c.ZUSTEIN).ending == ending


def test_b3_conceding_loses_and_nothing_follows():
    game = at("main", dragon())
    game.game.apply(Action(1, "concede"))
    assert game.ending == ("a", "B3")
    with pytest.raises(IllegalAction):
        game.game.apply(Action(0, "pass"))


def test_b19_a_flag_allows_its_world_and_generic_cards_and_the_rest_can_be_charged_or_discarded():
    both = made_up("Envoy", worlds=("Danger World", "Dragon World"))
    lord = made_up("Lord", worlds=("Magic World",), any_flag=True)
    hand = [c.DAGGER, c.PAWN, "Envoy", "Lord", c.OGRE, c.BOULDER, c.SURVIVAL, c.DRAGOBRAVE, "Dragon Ein"]
    game = at("start", dragon(hand=hand, life=5, gauge=2), cards=[both, lord]).do("charge", "Dragon Ein")
    assert game.offered("call") == sorted([c.DAGGER, c.PAWN, "Envoy", "Lord"])
    game.refuses("B19", "call", c.OGRE, to="left").refuses("B19", "equip", c.BOULDER)
    game.refuses("B19", "cast", c.SURVIVAL)
    assert c.OGRE in game.do("equip", c.DRAGOBRAVE).do("choose", c.OGRE).a.drop


def test_b19_dragon_ein_goes_by_attribute_whatever_the_world():
    game = at("main", side("Dragon Ein", hand=[c.DAGGER, c.DEFORES, c.PAWN, c.OGRE, "My Buddy!"]))
    assert game.offered("call") == sorted([c.DAGGER, c.DEFORES, c.PAWN])


def test_b19_a_flag_can_allow_monsters_alone():
    flag = made_up("Zwei", kind="flag", flag=Flag(attribute="Dragon", only_monsters=True))
    game = at("main", side("Zwei", hand=[c.DAGGER, c.FEARLESS, c.PAWN]), cards=[flag])
    assert (game.offered("call"), game.offered("equip")) == ([c.DAGGER], [])


@pytest.mark.parametrize(
    ("flag", "start_"),
    [
        (CARDS["Dragon Ein"], (4, 2, 12, 44)),
        (made_up("F", kind="flag", flag=Flag(gauge=4, life=8)), (6, 4, 8, 40)),
    ],
)
def test_b19_a_flag_can_change_the_start(flag, start_):
    game = Script(start(BUDDYFIGHT, [under(flag), DECKS[1]], "seed"))
    assert (game.a.hand_size, game.a.gauge, game.a.life, game.a.deck_size) == start_
    assert (game.b.hand_size, game.b.gauge, game.b.life) == (6, 2, 10)
