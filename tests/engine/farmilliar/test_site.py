"""The game on the site: its starter cards, players' own cards, and its board."""

import pytest
from django.core.exceptions import PermissionDenied

from decks.cards import editing
from decks.cards.models import Card
from decks.cards.templatetags.boards import board
from decks.games.farmilliar.game import TYPES
from decks.games.registry import GAMES
from engine.core.game import start
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.checks import is_playable
from engine.farmilliar.abilities.wording import describe
from engine.farmilliar.positions import InPlay
from engine.farmilliar.starter import CARDS, DECKS
from engine.farmilliar.starter.tokens import LIFE_TOKENS
from foundation.errors import Refused
from tests.decks.test_legality import codes
from tests.engine.farmilliar.script import RAT, RULES, TOKENS, combat, side

GAME = GAMES["farmilliar"]
IMP = {"name": "Imp", "type": "Farmilliar", "strength": "2", "endurance": "3"}


def card(name):
    return Card.objects.get(game=GAME.slug, name=name)


def test_the_starter_pool_reaches_the_engine_unchanged(db):
    assert {each.key: each.definition() for each in Card.objects.filter(game=GAME.slug)} == CARDS


@pytest.mark.parametrize("deck", GAME.starter_decks, ids=lambda deck: deck.name)
def test_the_starter_decks_are_legal(db, deck):
    assert codes(deck.text, slug="farmilliar") == []


def test_a_ninth_rat_is_not(db):
    assert codes(f"{GAME.starter_decks[0].text}\n1 {RAT}", slug="farmilliar") == ["copy-limit"]


def test_a_player_can_neither_change_nor_replace_a_starter_card(cast):
    rat = card(RAT)
    with pytest.raises(PermissionDenied):
        editing.correct_cards(corrections=[(rat, {"strength": 9})], by=cast.player)
    with pytest.raises(PermissionDenied):
        editing.remove_card(card=rat, by=cast.player)
    for cells in ({"name": "attic rat!"}, {"number": rat.numbers[0]}):
        with pytest.raises(Refused, match="already"):
            editing.add_card(game=GAME, cells=IMP | cells, by=cast.player)
    assert card(RAT).definition() == CARDS[RAT]


@pytest.mark.parametrize(
    ("cells", "automation"),
    [
        (IMP, "vanilla"),
        (IMP | {"text": "-"}, "vanilla"),
        (IMP | {"text": "when imp dies draw 2 cards"}, "read"),
        (IMP | {"text": "Draw two cards."}, "unsupported"),
        (IMP | {"text": "!!"}, "unsupported"),
        (IMP | {"endurance": ""}, "unsupported"),
        ({"name": "Zap", "type": "Spell", "text": "Draw two cards."}, "read"),
        ({"name": "Zap", "type": "Spell"}, "unsupported"),
        ({"name": "Thing"}, "unsupported"),
    ],
)
def test_a_home_made_card_is_played_only_if_all_of_it_is_read(cast, cells, automation):
    added = editing.add_card(game=GAME, cells=cells, by=cast.player)
    assert (added.automation, bool(added.unread)) == (automation, automation == "unsupported")


@pytest.mark.parametrize("cells", [IMP, *({"name": "Imp", "type": kind} for kind in TYPES[1:])])
def test_a_card_that_states_only_its_limit_is_automated(cast, cells):
    added = editing.add_card(game=GAME, cells=cells | {"text": "Max 5 Imps per deck"}, by=cast.player)
    assert (added.automation, added.definition().abilities) == ("read", (t.Limit(5),))
    assert is_playable(added.definition())


def test_a_stated_limit_holds_though_the_rest_is_unread(cast):
    added = editing.add_card(game=GAME, cells=IMP | {"text": "It flies. Limit 4 per deck."}, by=cast.player)
    assert (added.automation, added.facts["limit"]) == ("unsupported", 4)


def test_the_starter_cards_are_read_like_any_other(db):
    assert {each.automation for each in Card.objects.filter(game=GAME.slug)} == {"read", "vanilla"}


def test_a_corrected_starter_card_plays_as_corrected(cast):
    corrections = [(card("Frog's Legs"), {"text": "the bearer gets −4 strength"})]
    [corrected] = editing.correct_cards(corrections=corrections, by=cast.editor)
    assert corrected.definition().abilities == (t.Constant(t.Bearer(), (t.Strength(-4),)),)


def test_the_rulebook_gives_each_tokens_bonus():
    for token in LIFE_TOKENS:
        assert f"{token.name}: {describe(token.abilities[0])}" in GAME.rulebook.rules["H7"].text


def test_card_text_is_drawn_as_text_with_its_labels_in_bold():
    drawn = GAME.text_as_html("Activate: <i>Guard</i>.\nGuardian")
    assert drawn == "<p><b>Activate</b>: &lt;i&gt;Guard&lt;/i&gt;.</p>\n\n<p>Guardian</p>"


def test_the_board_shows_what_a_ruling_could_turn_on():
    rat = InPlay(RAT, 1, ("Fleas", "Thimble Helm"), this_turn=(t.Strength(4),))
    game = combat(side(RAT, rat, hand=["Marsh Fire"]), side("1/1", tokens=TOKENS[1:])).attack(RAT, "1/1")
    drawn = " ".join(board(GAME, game.view, ["<Red>", "Blue"], {}).split())
    shown = (
        "Turn 3: &lt;Red&gt;",
        'aria-current="step">combat',
        ">#2 <",
        "Fleas",
        "Stubborn · +4 strength this turn · 1 damage",
        "strength </span>5 ",
        "endurance </span>2 ",
        ">rested ",
        "Marsh Fire",
        'Insight <span class="unseen mat-states">destroyed',
        "Your opponent discards a card.",
    )
    assert [each for each in shown if each not in drawn] == []


def test_a_spectators_board_shows_no_hand():
    drawn = board(GAME, start(RULES, DECKS[:2], "seed").view(None), ["Red", "Blue"], {})
    assert [name for name in CARDS if name in drawn] == []
