from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from decks.cards import editing, sets_and_clans
from decks.cards.forms import CardForm
from decks.cards.models import Card, CardSet
from decks.formats.pools import standing_of
from decks.games.registry import GAMES
from foundation.errors import Refused
from tests.data import ODDITY, card_row, import_csv, import_rows, make_deck
from tests.decks.test_legality import MARRON, TD01, codes, verdict

pytestmark = pytest.mark.usefixtures("db")
FARMILLIAR = GAMES["farmilliar"]


def oddity():
    return Card.objects.get(printings__number="BT01/099EN")


def correct(cells, by):
    return editing.correct_cards(corrections=[(oddity(), cells)], by=by)[0]


def test_a_correction_outlives_imports_until_it_is_withdrawn_and_has_a_history(cast, client):
    import_rows(ODDITY | {"numbers": ["BT01/099EN", "EB01/099EN"]})
    correct({"power": "9,000", "name": "Clockwork Marvel"}, cast.editor)
    import_rows(ODDITY | {"power": 5000})
    assert (oddity().name, oddity().facts["power"], len(oddity().numbers)) == ("Clockwork Marvel", 9000, 2)
    assert "Power: <del>8000</del> → <ins>9000</ins>" in client.get(oddity().get_absolute_url()).text
    assert correct({"power": ""}, cast.editor).facts["power"] == 5000


def test_a_form_opened_earlier_does_not_undo_another_editors_correction(cast, as_user):
    import_rows(ODDITY | {"effect": "[ACT]:One.\n[ACT]:Two."})
    shown = {field.name: field.value() or "" for field in CardForm(game=oddity().of_game, card=oddity())}
    shown["text"] = shown["text"].replace("\n", "\r\n")
    posted = shown | {f"initial-{name}": value for name, value in shown.items()} | {"race": "Golem"}
    correct({"power": 9000}, cast.owner)
    as_user(cast.editor).post(f"{oddity().get_absolute_url()}edit/", posted)
    assert oddity().printings.get().statements["editor"] == {"power": 9000, "race": "Golem"}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"power": "strong"}, "its power is “strong”"),
        ({"power": 2}, "cannot have “2” as its power"),
        ({"power": "-"}, "cannot have “-” as its power"),
        ({"trigger": "heal"}, "a Normal Unit cannot have a heal trigger"),
        ({"name": "!!"}, "no name"),
        ({"colour": "red"}, "has no colour"),
    ],
)
def test_an_impossible_correction_is_refused(cast, cells, cause):
    import_rows(ODDITY)
    before = oddity().digest
    with pytest.raises(Refused, match=cause):
        correct(cells, cast.editor)
    assert oddity().digest == before


def test_missing_trigger_kinds_are_filled_in_bulk_and_verify_a_deck(cast, as_user):
    import_rows(*(card_row(f"Mystery {n}", f"BT01/09{n}EN", type="Trigger Unit", grade=0) for n in "12"))
    text = TD01.replace("4 TD01/013EN Bringer of Good Luck, Epona", "2 Mystery 1\n2 Mystery 2")
    client, url = as_user(cast.editor), "/cards/gaps/vanguard/?card=mystery-1&card=mystery-2"
    form = client.get(url).context["form"]
    assert (len(form.fields), verdict(text).verified) == (2, False)
    client.post(url, dict.fromkeys(form.fields, "draw"))
    assert (verdict(text).legal, verdict(text).verified) == (True, True)


def test_the_table_of_sets_has_the_last_word_on_a_pool(cast, classic):
    import_rows(card_row("Visitor", "XY01/001EN"))
    text = TD01.replace(MARRON, "4 Visitor")
    assert (codes(text), verdict(text).verified) == ([], False)
    for era, problems, standing in (("g", ["not-in-pool"], "Not legal"), ("classic", [], "Legal")):
        sets_and_clans.edit_set(card_set=CardSet.objects.get(code="XY01"), name="", era=era, by=cast.editor)
        import_rows(card_row("Visitor", "XY01/001EN"))
        assert (codes(text), verdict(text).verified) == (problems, True)
        assert standing_of(Card.objects.get(name="Visitor"), classic, date.today()).label == standing


def test_players_add_their_own_farmilliar_cards_and_change_only_those(cast):
    cells = {"name": "Imp", "type": "farmilliar", "strength": "2", "endurance": "3", "text": "-"}
    imp = editing.add_card(game=FARMILLIAR, cells=cells, by=cast.player)
    assert (imp.missing, imp.automation) == ([], "vanilla")
    with pytest.raises(Refused, match="already a card called “Imp”"):
        editing.add_card(game=FARMILLIAR, cells=cells, by=cast.opponent)
    with pytest.raises(PermissionDenied):
        editing.correct_cards(corrections=[(imp, {"strength": 9})], by=cast.opponent)
    goat = editing.add_card(game=FARMILLIAR, cells=cells | {"name": "Goat"}, by=cast.opponent)
    with pytest.raises(Refused, match="already a card called “Imp”"):
        editing.correct_cards(corrections=[(goat, {"name": "imp!", "limit": 0})], by=cast.opponent)
    editing.correct_cards(corrections=[(goat, {"name": "Ram"})], by=cast.opponent)
    assert editing.add_card(game=FARMILLIAR, cells=cells | {"name": "Goat"}, by=cast.player).name == "Goat"
    with pytest.raises(Refused, match="a Spell has no strength"):
        editing.add_card(game=FARMILLIAR, cells=cells | {"name": "Zap", "type": "Spell"}, by=cast.player)
    assert import_csv("Name,Kind\nImp,Farmilliar\nZap,Spell", game="farmilliar").created == 1


def test_a_card_is_removed_with_its_search_terms_unless_a_deck_has_it(cast, classic, client):
    import_rows(ODDITY | {"clan": "Clockworks"}, card_row("Kept", "BT01/098EN"))
    make_deck(format=classic, text="Kept", by=cast.player)
    assert "Clockworks" in client.get("/cards/").text
    editing.remove_card(card=oddity(), by=cast.editor)
    assert "Clockwork" not in client.get("/cards/").text
    with pytest.raises(Refused, match="in a deck"):
        editing.remove_card(card=Card.objects.get(name="Kept"), by=cast.editor)
