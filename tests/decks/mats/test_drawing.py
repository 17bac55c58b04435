"""The drawn mat shows whatever a ruling could turn on, and no more than its view."""

import re
from html import unescape

from django.utils.html import strip_tags

from decks.cards.templatetags.boards import board
from engine.vanguard.abilities import trees as t
from tests.engine.buddyfight import script as b
from tests.engine.farmilliar import script as f
from tests.engine.soak import GAME_OF
from tests.engine.vanguard.script import (
    DRAW,
    RP_8K_G1,
    RP_10K_G2,
    STAND,
    invented,
    position,
    side,
    tag_position,
)
from tests.engine.vanguard.vocabulary.stage import doing


def html_of(game, seat, names="AB", **options):
    return board(GAME_OF[game.rules.name], game.view(seat), names, {}, **options)


def drawn(game, seat, names="AB"):
    """As a screen reader gives it, without the cards' sheets."""
    mat, _ = html_of(game, seat, names).split('<div class="mat-sheets"')
    return " ".join(unescape(strip_tags(mat)).split())


def test_it_shows_lock_legion_delete_and_the_battles_sums():
    attacker = side("Juxtapose Deletor, Zaele", mate="Juxtapose Deletor, Gaele")
    defender = side(deleted=True, back_left=RP_8K_G1, locked=["back-left"], hand=[STAND, DRAW])
    game = position(attacker, defender).attack().guard(STAND).game
    text = drawn(game, None)
    assert "Juxtapose Deletor, Gaele grade 2 mate power 9000 rested · attacker" in text
    assert f"{RP_10K_G2} grade 2 deleted power 0 deleted · target" in text
    assert f"{RP_8K_G1} grade 1 locked" in text
    assert "Attack 22000 13000 + 9000 mate against Vanguard 10000 0 + 10000 shield" in text
    assert DRAW not in html_of(game, None)


def test_it_draws_four_fields_and_the_teams_damage():
    sides = {"a2": side(damage=2, hand=[DRAW]), "b1": side(damage=3), "b2": side(face_down=4, hand=[STAND])}
    text = drawn(tag_position(**sides).game, 0, ["A1", "A2", "B1", "B2"])
    assert text.count(RP_10K_G2) == 4
    assert "B1 and B2 7 of 9 damage A1 and A2 2 of 9 damage" in text
    assert (DRAW in text, STAND in text) == (True, False)


def test_a_card_bound_face_down_is_named_to_its_owner_and_counted_for_the_other():
    game = doing(t.Put(t.Top(), "bind", face_down=True), mine={"deck_top": [DRAW]}).game
    assert f"Bind: 1 card of A’s {DRAW}" in drawn(game, 0)
    assert "Bind: 1 card of A’s A card that is not known face-down" in drawn(game, 1)
    assert DRAW not in html_of(game, 1)


def test_a_drive_check_stays_in_sight_in_the_hand_that_took_it():
    game = position(side(hand=[STAND], deck_top=[RP_8K_G1]), side(hand=[DRAW])).attack().skip("guard").game
    assert f"{RP_8K_G1} grade 1 power 8000 shield 5000 1 of 2 seen" in drawn(game, 1)
    assert "seen" not in drawn(game, 0)


def test_the_readers_own_side_is_nearest_unless_another_is_asked_for():
    def far_to_near(seat, **options):
        return re.findall(r'data-plate="(\d)"', html_of(position().game, seat, **options))

    assert far_to_near(0) == far_to_near(None) == far_to_near(1, bottom=0) == ["1", "0"]
    assert far_to_near(1) == ["0", "1"]


def test_names_stay_text():
    trick = '"><script>alert(1)</script>'
    game = position(side(trick, hand=[trick], drop=[trick]), cards=[invented(trick)]).game
    assert "<script" not in html_of(game, 0, [trick, trick])
    assert trick in drawn(game, 0)


def test_buddyfight_shows_life_gauge_sizes_and_a_link_attack():
    attacker = b.dragon(left=b.DAGGER, right=b.PILE_BUNKER, life=7)
    game = b.at("attack", attacker, b.danger(centre=b.MINOTAUR, hand=[b.OGRE])).attack("left+right", "centre")
    text = drawn(game.game, 0)
    assert "Life 7 Size 3 of 3" in text
    assert "Attack 7000 3000 + 4000 against Defense 5000" in text
    assert f"{b.MINOTAUR} size 2 power 5000 critical 3 defense 5000 target" in text
    assert b.OGRE not in html_of(game.game, 0)


def test_buddyfight_monsters_face_each_other_left_to_right():
    places = re.findall(r"mat-place at-(\w+)", html_of(b.at("main", b.dragon()).game, 0))
    assert [places[start : start + 3] for start in range(0, 12, 3)] == [
        ["buddy", "fighter", "item"],
        ["right", "centre", "left"],
        ["left", "centre", "right"],
        ["item", "fighter", "buddy"],
    ]


def test_farmilliar_shows_wounds_copies_and_lost_tokens():
    game = f.combat(f.side(f.hurt("2/3"), "2/3"), f.side(tokens=(f.MEMORY,), hand=[f.RAT])).game
    text = drawn(game, 0)
    assert "2/3 strength 2 endurance 2 1 damage 2/3 strength 2 endurance 3 #2" in text
    assert "Mending destroyed" in text
    assert "Memory destroyed" not in text
    assert f.RAT not in html_of(game, 0)
