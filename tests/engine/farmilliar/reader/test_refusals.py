"""What is ambiguous, or cannot be played on that kind of card, is refused in words that help its author."""

import pytest

from engine.farmilliar.abilities import phrases as p
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.reader import read


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("farmilliar", "Draw a card.", "Say when"),
        ("farmilliar", "An enemy gets -1 strength.", "Say when"),
        ("farmilliar", "When this attacks, it gets +1 strength.", "how long"),
        ("farmilliar", "When this attacks, draw a card. It has Ward.", "how long"),
        ("farmilliar", "When this wins a fight, destroy it.", "which Farmilliar"),
        ("farmilliar", "When this attacks an enemy, it gets +1 strength this turn.", "which Farmilliar"),
        ("farmilliar", "When this dies, draw a card and put it in your hand.", "which Farmilliar"),
        ("farmilliar", "When you summon an ally, +1 strength this turn.", "which Farmilliar"),
        ("farmilliar", "When this dies, fully heal it.", "has died"),
        ("farmilliar", "On summon, deal 1 damage to an enemy. If it dies, draw a card.", "came of"),
        ("farmilliar", "Deal 1 damage to an enemy when it attacks.", "which Farmilliar"),
        ("farmilliar", "On summon, deal 1 damage to its foe.", "a fight sets off"),
        ("farmilliar", "At the end of the turn, draw a card.", "whose turn"),
        ("farmilliar", "When this is attacked, an enemy can't attack next turn.", "begins at once"),
        ("farmilliar", "When attached, draw a card.", "Only a Charm"),
        ("farmilliar", "The bearer has Ward.", "Only a Charm"),
        ("farmilliar", "Allies with strength 2 or less have Ward.", "always on"),
        ("farmilliar", "You can only summon this if you have an ally.", "Only a Spell"),
        ("farmilliar", "All Hens have Ward.", "in quotes"),
        ("farmilliar", "Activate: Destroy an enemy if it is damaged.", "is asked about"),
        ("farmilliar", "Activate: Destroy an enemy if it is alone.", "is asked about"),
        ("farmilliar", "Your other Farmilliars get +1 strength while attacking.", "is asked about"),
        ("farmilliar", "While defending, enemies get -1 strength.", "is asked about"),
        ("farmilliar", "This has Guard and gets +2 strength while damaged.", "condition first"),
        ("farmilliar", "Activate: Deal 2 damage to an enemy and 1 damage to itself.", "which Farmilliar"),
        ("farmilliar", "Activate: Odd hits an enemy for 1 and it heals 1.", "either Farmilliar"),
        ("farmilliar", "After this fights, fully heal it.", "attack to end"),
        ("farmilliar", "After this wins or attacks, draw a card.", "attack to end"),
        ("farmilliar", "Activate: Destroy an enemy.\nWhen this kills an enemy, draw a card.", "in a fight"),
        ("farmilliar", "Gets +1 strength if you have no allies.", "no other"),
        ("farmilliar", "Peck - Deal 1 damage to an enemy once a turn.", "ability's name"),
        ("curse", "An ally heals 1 at the start of its owner's turn.", "which Farmilliar"),
        ("spell", "Make your opponent discard 2 cards and draw 1.", "which player"),
        ("spell", "Destroy a Farmilliar. Its owner draws a card.", "who its owner is"),
        ("spell", "Deal 3 damage to an enemy. If it dies, draw a card.", "came of"),
        ("spell", "Destroy all enemies, including yours.", "two different things"),
        ("farmilliar", "Gets +2", "Say of what"),
        ("farmilliar", "Guard\n" * 8, "7 abilities"),
        ("farmilliar", "Limit 1\nLimit 2", "one limit"),
        ("item", "When this dies, draw a card.", "the bearer"),
        ("item", "Destroy this Charm to draw a card.", "no Charm"),
        ("charm", "Give an enemy -1 strength.", "goes on"),
        ("curse", "When the bearer attacks, destroy the enemy.", "which Farmilliar"),
        ("curse", "Sacrifice the bearer: draw a card.", "your own"),
        ("spell", "When an ally dies, draw a card.", "acts once"),
        ("spell", "Fully heal this.", "never in play"),
        ("spell", "Deal 2 damage to your opponent.", "Players take no damage"),
        ("spell", "Deal 2 damage.", "which Farmilliar"),
        ("spell", "Heal an ally.", "how much"),
        ("spell", "Deal 2 damage to an enemy and 1 to another enemy.", "another"),
        ("spell", "Destroy any enemy with 2 strength or less.", "one of them or all"),
        ("spell", "Destroy a friendly enemy.", "two different things"),
        ("spell", "Fully heal damaged allies and give them Ward this turn.", "Name them again"),
        ("spell", "Return an enemy to your hand.", "owner's hand"),
        ("spell", "Each player draws 2, then they discard 1.", "who “they” are"),
        ("farmilliar", "When a player casts a Spell, they draw a card.", "who “they” are"),
        ("spell", "Destroy an enemy with an Item named “Hat”.", "not by its name"),
        ("spell", "Pay 1 Life Token: destroy an enemy.", "your own Life Tokens"),
        ("spell", "Draw 11 cards.", "1 to 10"),
        ("spell", "Draw a card. " * 7, "6 effects"),
        ("spell", "If you have 3 allies, draw a card.", "or more"),
        ("spell", "Draw a card and discard a card if you have no allies.", "condition first"),
        ("spell", "If you have no allies, you may draw a card.", "inside another"),
        ("spell", "Discard a card. If you do, draw a card.", "You may discard"),
        ("spell", "Flip a coin.", "what happens"),
        ("spell", "If heads, draw a card.", "flip a coin"),
        ("spell", "Roll a die. On a 7, draw a card.", "1 to 6"),
        ("spell", "Roll a die. 1-3: draw 1. 3-6: draw 2.", "one outcome"),
        ("spell", "Choose an enemy. Draw a card.", "what happens"),
    ],
)
def test_the_reason(kind, text, reason):
    abilities, (unread,) = read("Odd", text, kind)
    assert abilities == ()
    assert reason in unread.reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("When an enemy is summoned, you may sacrifice an ally. If you do, destroy the enemy.", "not clear"),
        ("When an enemy is summoned, you may sacrifice an ally to destroy that enemy.", "not clear"),
        ("When an enemy attacks, you may deal 1 damage to an ally to destroy the attacker.", "not clear"),
        ("When this is attacked, you may sacrifice an ally. If you do, destroy that one.", "has left play"),
        ("When an enemy is summoned, sacrifice an ally, then destroy that Farmilliar.", "has left play"),
        ("When an ally wins, destroy an enemy. That Farmilliar heals 1.", "has left play"),
        ("When an ally wins, return an enemy to its owner's hand. That one heals 1.", "has left play"),
        ("Activate: Choose an enemy. Fully heal an ally. Destroy the chosen Farmilliar.", "what happens"),
    ],
)
def test_a_later_choice_is_not_taken_for_the_farmilliar_spoken_of_before(text, reason):
    abilities, (unread,) = read("Odd", text, "farmilliar")
    assert abilities == ()
    assert reason in unread.reason


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("farmilliar", "When an enemy is summoned, fully heal an ally, then destroy that Farmilliar."),
        ("farmilliar", "When an enemy is summoned, fully heal an ally, then destroy the Farmilliar."),
        ("farmilliar", "When an enemy is summoned, deal 1 damage to a random enemy. Destroy the enemy."),
        ("farmilliar", "When an enemy is summoned, you may deal 1 damage to an ally to destroy that one."),
        ("farmilliar", "When this attacks a Farmilliar, fully heal an ally. Destroy that Farmilliar."),
        ("farmilliar", "When this attacks an enemy, deal 1 damage to a random enemy. Destroy that enemy."),
        ("farmilliar", "When this is attacked, deal 1 damage to a random enemy. Destroy the enemy."),
        ("farmilliar", "When this wins, fully heal an ally. Deal 1 damage to the loser. Destroy that one."),
        ("curse", "Activate: Deal 1 damage to a random enemy. Destroy the enemy."),
        ("spell", "Deal 1 damage to an enemy and fully heal an ally. Destroy that Farmilliar."),
        ("spell", "Deal 1 damage to an enemy. Deal 2 damage to a random enemy. Destroy that enemy."),
        ("spell", "Choose an enemy. It takes 1 damage. Fully heal an ally. Destroy the chosen Farmilliar."),
        (
            "spell",
            "Fully heal an ally. Flip a coin. On heads, deal 1 damage to an enemy, then heal that one 1.",
        ),
    ],
)
def test_words_that_fit_two_farmilliars_in_play_are_not_taken_for_the_later(kind, text):
    reading = read("Odd", text, kind)
    assert reading.abilities == ()
    assert "Two Farmilliars could be meant" in reading.unread[0].reason


@pytest.mark.parametrize(
    ("opening", "words"),
    [
        ("Activate: Destroy an enemy. Fully heal an ally.", "That Farmilliar"),
        ("Activate: Choose an enemy. Destroy it. Fully heal an ally.", "That Farmilliar"),
        ("Activate: Deal 1 damage to two enemies. Fully heal an ally.", "That Farmilliar"),
        ("Activate: Fully heal an ally. Deal 1 damage to an enemy.", "The enemy"),
        ("Activate: Flip a coin. On heads, fully heal an ally. Deal 1 damage to an enemy.", "That one"),
        ("Sacrifice an ally: Fully heal an ally.", "That Farmilliar"),
        ("When an ally dies, fully heal an ally.", "That Farmilliar"),
        ("When an ally is summoned, deal 1 damage to an enemy.", "The enemy"),
        ("When an enemy is summoned, choose an ally.", "That Farmilliar"),
        ("When an enemy is summoned, fully heal an ally.", "The chosen Farmilliar"),
        ("When this wins, fully heal an ally.", "That Farmilliar"),
        ("When this wins, destroy the loser. Fully heal an ally.", "That Farmilliar"),
        ("When this kills a Farmilliar, fully heal an ally.", "That Farmilliar"),
        ("When this attacks, deal 1 damage to a random enemy.", "That enemy"),
    ],
)
def test_words_that_fit_only_the_last_choice_mean_it(opening, words):
    (ability,) = read("Odd", f"{opening} {words} heals 1.", "farmilliar").abilities
    assert ability.effects[-1] == t.Heal(t.It(), 1)


def test_the_last_choice_can_be_named_as_such_if_there_is_one():
    text = "When an enemy is summoned, {}destroy the Farmilliar last chosen."
    (ability,) = read("Odd", text.format("fully heal an ally, then "), "farmilliar").abilities
    assert ability.effects == (t.Heal(t.Choose(t.Each("you"))), t.Destroy(t.It()))
    assert "which Farmilliar" in read("Odd", text.format(""), "farmilliar").unread[0].reason


def test_an_adjective_is_not_kept_from_the_second_of_two_nouns():
    assert read("Odd", "Destroy all damaged allies and enemies.", "spell").abilities == ()


def test_an_author_is_shown_the_place_and_the_words_that_could_come_next():
    abilities, (unread,) = read("Odd", "Guard\nWhenever Odd sneezes, draw a card.", "farmilliar")
    assert (abilities, unread.after, unread.words) == (
        (p.has(p.THIS, p.GUARD),),
        "Whenever Odd",
        "sneezes, draw a card.",
    )
    assert {"attacks", "dies", "wins"} <= set(unread.expected)


def test_a_text_that_is_still_being_typed_stops_too_soon():
    (unread,) = read("Odd", "When this dies, draw two extra", "farmilliar").unread
    assert (unread.reason, unread.expected) == ("It stops too soon.", ("card", "cards"))
