"""A text that is damaged, or that could mean two things, is not read."""

import pytest

from engine.buddyfight.reader import read

ON_ATTACK = "When this card attacks, "


def reason_for(kind, text):
    (unread,) = read("Hex", kind, text).unread
    return unread.reason


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("monster", "Pay 7 gauge. If you do, draw a card.", "[Act] missing"),
        ("spell", "[Set]\nPay 7 gauge. If you do, draw a card.", "[Act] missing"),
        ("spell", "All items get power+700.", "[Set] missing"),
        ("spell", "Nullify the attack, and gain 7 life.", "[Counter] missing"),
        (
            "spell",
            "You may only cast this card during your opponent's final phase.\nGain 7 life.",
            "[Counter] missing",
        ),
        ("item", "[Act] For this battle, this card gets power+700.", "[Counter] missing"),
        ("spell", "[Cast Cost] Pay 7 gauge.", "what the card does"),
        ("spell", "■Gain 7 life.\n■Gain 7 life!", "twice"),
        ("item", "This card gets power+700.\nThis item gets power+700.", "twice"),
        ("spell", "■Gain 7 life.".rjust(255), "cut off"),
        ("spell", 'Gain 7 life. You may only cast "Jinx" once per turn.', "not this card's name"),
        ("monster", "You may only cast this card if your life is 7 or less.", "cannot cast"),
        (
            "item",
            "When this item deals damage to your opponent, deal 7 damage to each player.",
            "without end",
        ),
        ("item", "You cannot be attacked with this card.", "nothing that a player does"),
        ("item", "[Call Cost] Pay 7 gauge.", "does not suit"),
        ("monster", 'All monsters with "Eft" get power+700.', "of a card or of an ability"),
        ("monster", '[Act] "Slip" Gain 7 life. You may only use "Lip" once per turn.', "another name"),
        ("spell", "Draw 700 cards, and gain 700 life. Pay 700 life. If you do, draw a card.", "out of range"),
        ("spell", "Choose one of the following three.\n・Gain 7 life.\n・Draw a card.", "bullet points"),
        ("spell", "Use one of the following.\n・Gain 7 life.\n・[Counter] Draw a card.", "Counters, or none"),
        ("spell", "[Counter] Nullify that spell.", "does not wait for"),
        ("spell", "For this turn, this card gets power+700.", "on the field"),
        ("impact", "[Stand] an item on your field, and attack with that monster.", "which card"),
    ],
)
def test_a_damaged_text_is_refused(kind, text, reason):
    assert reason in reason_for(kind, text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("this card gets power+700.", "how long"),
        ("for this turn, your monster gets power+700.", "one card or all"),
        ("destroy the attacking item.", "which cards"),
        ("destroy that monster.", "which card"),
        ("put a soul from an item into the drop zone, and destroy that card.", "which card"),
        ("choose an item. Destroy all monsters, and [Rest] the chosen card.", "which card"),
        ("choose a monster. For this turn, when a monster attacks, destroy that monster.", "either of two"),
        ("return an item to your hand.", "another player's"),
        ("pay 7 gauge, and draw a card.", "cannot be paid"),
        ("destroy two items. If you do, draw a card.", "must have been done"),
        (
            "if your life is 9 or more, discard a card. If your life is 2 or less, draw a card.",
            "depends on",
        ),
        ("draw a card. If your life is 2 or less, gain 7 life. Then, destroy an item.", "depends on"),
        ("you may destroy an item. This ability only activates once per turn.", "Declining"),
        ("put a card from among them into your hand.", "shown"),
        ("return all items to their owner's deck.", "whose deck"),
        ("you get another attack phase.", "final phase"),
        ("for this turn, you cannot be dealt damage by your opponent's card effects.", "continuous"),
    ],
)
def test_a_text_that_leaves_something_open_is_refused(text, reason):
    assert reason in reason_for("monster", ON_ATTACK + text)


@pytest.mark.parametrize(
    ("vague", "exact"),
    [
        ("there are seven or more 《Newt》", "there are seven or more 《Newt》 on the field"),
        ("you have one monster on your field", "you have exactly one monster on your field"),
    ],
)
def test_a_count_must_say_where_and_how_exactly(vague, exact):
    assert read("Hex", "monster", f"{ON_ATTACK}if {vague}, draw a card.").unread
    assert not read("Hex", "monster", f"{ON_ATTACK}if {exact}, draw a card.").unread


@pytest.mark.parametrize("between", ["you may pay 7 gauge and", "you may pay 7 gauge and draw a card. Then,"])
def test_a_second_cost_leaves_no_way_to_point_at_the_card_of_the_first(between):
    text = "[Act] Discard a card. If you do, {} put the discarded card into your gauge."
    assert not read("Hex", "monster", text.format("you may")).unread
    assert "which card" in reason_for("monster", text.format(between))


def test_the_unread_words_are_shown_and_the_other_abilities_kept():
    reading = read("Hex", "monster", f"[Move]\n{ON_ATTACK}gain 7 hats. Draw a card.")
    (unread,) = reading.unread
    assert (len(reading.abilities), unread.words, unread.expected) == (1, "hats.", ("life",))
