import pytest

from engine.buddyfight.abilities.wording import describe
from engine.buddyfight.rules import BUDDYFIGHT
from engine.buddyfight.starter import CARDS
from engine.core.messages import Action, Event
from tests.engine.buddyfight import script as c
from tests.engine.buddyfight.script import at, danger, dragon


@pytest.mark.parametrize(
    ("card", "words"),
    [
        (
            c.FLARE,
            "[Call Cost] Pay 2 gauge. "
            "When this card enters the field, destroy an opposing monster with size 2 or less.",
        ),
        (
            c.SLASH,
            "[Cast Cost] Pay 1 gauge. Play this only if your centre is empty. "
            "Pick a monster with size 1 to 2. Destroy it.",
        ),
        (c.CALIBUR, "[Double Attack] [Ride] Pay 2 gauge and pay 1 life."),
        (c.BAND, "[Set] [Cast Cost] Pay 1 gauge. Each monster of yours gets power +1000."),
        (c.ZUSTEIN, "[Counter] [Act] Pay 5 gauge: Destroy each other monster or item."),
        (c.MAGICIAN, "When this card is destroyed, you may pay 1 gauge. If so: draw a card."),
    ],
)
def test_abilities_in_words(card, words):
    assert " ".join(map(describe, CARDS[card].abilities)) == words


def test_different_abilities_have_different_words():
    abilities = {ability for card in CARDS.values() for ability in card.abilities}
    assert len(set(map(describe, abilities))) == len(abilities)


def test_the_log_tells_a_battle_with_its_rules():
    game = at(
        "attack",
        dragon(left=c.PILE_BUNKER, right=c.DAGGER),
        danger(centre=c.CERBERUS, souls={"centre": [c.OGRE]}),
    )
    game.attack("left+right", "centre").do("soulguard")
    lines = [BUDDYFIGHT.narrate(event, CARDS, ["Ann", "Bo"]) for event in game.game.events(None)]
    assert [(str(line), line.rule) for line in lines] == [
        ("Pile Bunker Dragon attacks Armorknight Cerberus (centre).", "B12"),
        ("Systemic Dagger Dragon joins in a link attack.", "B13"),
        ("The attack hits, 7000 against 5000.", "B15"),
        ("Armorknight Cerberus is destroyed (centre).", ""),
        ("Soulguard: Armorknight Cerberus drops Armorknight Ogre and stays.", "B24"),
        ("Pile Bunker Dragon penetrates.", "B23"),
        ("Bo takes 2 damage, and has 8 life.", "B16"),
    ]


@pytest.mark.parametrize(
    ("action", "prompt", "words"),
    [
        (Action(0, "pass"), "counter", "No Counter"),
        (
            Action(0, "link", at="left+item", to="fighter"),
            "attack",
            "Link attack the fighter with left and item",
        ),
        (
            Action(0, "attack", c.OGRE, "left", "centre"),
            "attack",
            "Attack the centre monster with Armorknight Ogre (left)",
        ),
        (Action(0, "choose", c.OGRE, "deck"), "arrange", "Return Armorknight Ogre to the deck next"),
        (
            Action(0, "choose", c.OGRE, "drop"),
            "arrange",
            "Return Armorknight Ogre from the drop zone to the deck next",
        ),
        (
            Action(0, "choose", at="set-2"),
            "arrange",
            "Return a card from the field (set 2) to the deck next",
        ),
        (Action(0, "choose", at="set-2"), "choose", "Choose a card (set 2)"),
        (Action(0, "act", "{who}", ability=99), "main", "Use {who}"),
        (Action(9, "dance"), "nowhere", "dance"),
    ],
)
def test_any_action_has_words(action, prompt, words):
    assert str(BUDDYFIGHT.word(action, prompt, CARDS)) == words


@pytest.mark.parametrize(
    "event",
    [
        Event(0, "dance"),
        Event(0, "call", seat=7),
        Event(0, "act", 0, c.OGRE, amount=-3),
        Event(0, "end", amount=9),
    ],
)
def test_nonsense_from_a_file_is_still_told(event):
    assert str(BUDDYFIGHT.narrate(event, CARDS, ["Ann", "Bo"])).endswith(".")


def last_line(script, kinds):
    event = [event for event in script.game.events(None) if event.kind in kinds][-1]
    line = BUDDYFIGHT.narrate(event, CARDS, ["Ann", "Bo"])
    return str(line), line.rule


def test_the_log_says_how_each_attack_ended():
    def outcome(attacker, target, defender, *counter):
        game = at("attack", dragon(left=attacker), defender).attack("left", target)
        return last_line(game.cast(*counter) if counter else game, ("hit", "miss", "nullify", "no-battle"))[0]

    assert outcome(c.DAGGER, "left", danger(left=c.OGRE)) == "The attack hits, 3000 against 3000."
    assert outcome(c.BRONZE, "left", danger(left=c.OGRE)) == "The attack falls short, 2000 against 3000."
    assert outcome(c.DAGGER, "fighter", danger(hand=[c.CIRCLE]), c.CIRCLE) == "The attack is nullified."
    assert outcome(c.DAGGER, "fighter", dragon(hand=[c.BREATH], gauge=1), c.BREATH).startswith(
        "Nothing is hit"
    )


def test_what_makes_way_cites_its_own_rule():
    game = at("main", dragon(left=c.DAGGER, item=c.FEARLESS, hand=[c.RAPIER, c.FEARLESS]))
    kinds = ("replace", "replace-item")
    assert [last_line(game.call(c.RAPIER, "left"), kinds)[1], last_line(game.do("equip"), kinds)[1]] == [
        "B6",
        "B9",
    ]


@pytest.mark.parametrize(
    ("kind", "origin", "to", "words"),
    [
        ("to-hand", "drop", None, "Ann takes a card from the drop zone into the hand."),
        ("to-gauge", "deck", None, "Ann puts a card from the deck into the gauge."),
        ("cast", "soul", None, "Ann casts a card from a soul."),
        ("call", "hand", "left", "Ann calls a card to the left."),
        ("call", "deck", "left", "Ann calls a card from the deck to the left."),
        ("buddy-call", None, "item", "Ann buddy calls a card to the item slot."),
    ],
)
def test_the_log_says_where_a_card_came_from(kind, origin, to, words):
    assert str(BUDDYFIGHT.narrate(Event(0, kind, 0, at=origin, to=to), CARDS, ["Ann", "Bo"])) == words
