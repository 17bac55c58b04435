"""What the site does with the reader's verdicts: pages, reports, the switch, coverage and upgrades."""

import io
import json

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.utils.html import strip_tags

from decks.builder.reading import read_deck
from decks.cards.automation import misreadings, switching
from decks.cards.automation.coverage import sets_coded, tally_of
from decks.cards.importing import load_starter_cards
from decks.cards.models import Card, Misreading, Printing
from decks.cards.search.results import Results
from engine.core.errors import NotAutomated
from foundation.accounts.actors import SYSTEM
from foundation.errors import Conflict, Refused
from foundation.jobs import runner
from tests.data import card_row, import_rows, make_deck
from tournaments.simulations.services import simulate_match

pytestmark = pytest.mark.usefixtures("db")
DRAWS = "[ACT](RC):[Counter-Blast 3] Draw two cards."
SCRIBE = card_row("Tin Scribe", "BT90/001EN", effect=DRAWS)
SET = [
    SCRIBE,
    card_row("Tin Soldier", "BT90/002EN"),
    card_row("Tin Juggler", "BT90/003EN", effect=f"{DRAWS}\n[ACT](RC):Juggle 3 cards & <Golem> in the air."),
    card_row("Tin Clown", "BT90/004EN", effect="[ACT](VC):Juggle 12 cards & <Elf> for a while."),
    card_row("Tin Mime", "BT91/001EN", effect="[ACT](VC):Say nothing at all."),
]


def card(name):
    return Card.objects.get(name=name)


def coverage(*arguments):
    call_command("coverage", "--game", "vanguard", *arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue()


def test_a_card_is_automated_only_if_all_of_its_text_is_read(client):
    import_rows(*SET)
    assert (card("Tin Scribe").automation, card("Tin Juggler").automation) == ("read", "unsupported")
    with pytest.raises(NotAutomated):
        card("Tin Juggler").definition()
    page = client.get(card("Tin Juggler").get_absolute_url()).text
    assert "<mark>Juggle 3 cards &amp; &lt;Golem&gt; in the air.</mark>" in page
    assert "What it understood" in page
    assert "Report a misreading" not in page


def test_coverage_lists_each_card_with_its_status_and_unread_words():
    import_rows(*SET)
    answer = json.loads(coverage("--set", "BT90", "--json"))
    assert [(each["name"], each["numbers"], each["status"], each["unread"]) for each in answer["cards"]] == [
        ("Tin Clown", ["BT90/004EN"], "unsupported", ["Juggle 12 cards & <Elf> for a while."]),
        ("Tin Juggler", ["BT90/003EN"], "unsupported", ["Juggle 3 cards & <Golem> in the air."]),
        ("Tin Scribe", ["BT90/001EN"], "read", []),
        ("Tin Soldier", ["BT90/002EN"], "vanilla", []),
    ]
    assert answer["commonest_unread"] == [{"phrase": "juggle N cards &", "cards": 2}]
    assert ["BT90", "4", "1", "1", "0", "2", "50%"] in map(str.split, coverage().splitlines())


def test_coverage_of_an_unknown_set_is_refused():
    with pytest.raises(CommandError, match="no set “BT99”"):
        coverage("--set", "BT99")


def test_the_coverage_page_ranks_phrases_by_the_cards_that_they_hold_up(client):
    import_rows(*SET)
    page = client.get("/cards/coverage/vanguard/").text
    assert page.index("juggle N cards") < page.index("say nothing at all")
    assert "Tin Mime" not in client.get("/cards/coverage/vanguard/BT90/").text


def test_phrases_and_reasons_are_counted_without_what_is_particular_to_a_card(cast):
    import_rows(
        card_row("Tin Bard", "BT90/001EN", effect="[ACT](VC):[Encore 1] (Sing.) Draw a card."),
        card_row("Tin Diva", "BT90/002EN", effect="[ACT](VC):Encore 2, and draw a card."),
    )
    for name in ("Wingal", "Flogal"):
        switching.switch_off(card=card(name), reason=f"{name} is misread.", by=cast.editor)
    assert json.loads(coverage("--json"))["commonest_unread"] == [
        {"phrase": "An editor switched it off.", "cards": 2},
        {"phrase": "encore N", "cards": 2},
    ]


def test_coverage_tells_cards_without_text_from_those_that_were_not_understood(client):
    import_rows(*SET)
    import_rows({"name": "Tin Ghost", "numbers": ["BT90/008EN"], "grade": 1})
    page = client.get("/cards/coverage/vanguard/").text
    assert "not automated, 1 of them for want of their text" in page
    assert page.count("1 without text") == 1


def test_a_later_card_whose_icons_the_files_lack_is_not_passed_off_as_played():
    import_rows(
        card_row("Tin King", "V-BT90/001EN", grade=3, power=13000, shield=None),
        card_row("Tin Page", "V-BT90/002EN"),
    )
    assert "later rules" in card("Tin King").unread[0]["reason"]
    assert card("Tin Page").automation == "vanilla"


@pytest.mark.parametrize(
    ("number", "is_played"), [("V-BT90/001EN", False), ("BT90/001EN", True), ("?", True)]
)
def test_the_editor_says_of_a_later_card_what_saving_it_would(cast, as_user, number, is_played):
    cells = {
        "type": "Normal Unit",
        "clan": "Kagero",
        "grade": 3,
        "power": 13000,
        "shield": "-",
        "text": DRAWS,
    }
    page = as_user(cast.editor).post("/cards/try/vanguard/", cells | {"number": number}).text
    assert ("Automated: read" in page, "later rules" in page) == (is_played, not is_played)


@pytest.mark.parametrize(
    ("game", "text", "wording"),
    [
        ("farmilliar", "when this dies, draw 2 cards", "When this Farmilliar dies, draw two cards."),
        ("farmilliar", "draw 2", "Draw two cards."),
        ("vanguard", DRAWS, "two cards"),
        ("buddyfight", "When this card attacks, you gain 7 life.", "gain 7 life"),
    ],
)
def test_a_text_is_read_before_the_cards_type_is_chosen(cast, as_user, game, text, wording):
    page = strip_tags(as_user(cast.editor).post(f"/cards/try/{game}/", {"text": text}).text)
    assert "Its type" in page
    assert wording in page.partition("What it understood")[2]


def test_a_deck_warns_of_the_cards_whose_race_an_ability_cannot_see(classic):
    tamer = card_row(
        "Tin Tamer",
        "BT90/009EN",
        race="Human",
        effect="[CONT](RC):All of your <High Beast> rear-guards get [Power]+500.",
    )
    import_rows(tamer, *SET)
    (caveat,) = read_deck("1 Tin Tamer\n1 Tin Soldier", classic).caveats
    assert caveat.startswith("Tin Tamer asks for a card's race")
    assert caveat.endswith("not known: Tin Soldier.")
    assert read_deck("1 Tin Scribe\n1 Tin Soldier", classic).caveats == []


def test_a_deck_names_what_is_not_automated_on_its_page_and_in_check_deck(cast, as_user, classic, tmp_path):
    import_rows(*SET)
    (listed := tmp_path / "deck.txt").write_text("1 Tin Scribe\n1 Tin Juggler\n1 Tin Rumour (provisional)")
    deck = make_deck(format=classic, text=listed.read_text(), by=cast.player)
    page = as_user(cast.player).get(deck.get_absolute_url()).text
    assert ("2 cards are not automated" in page, page.count(">Not automated<")) == (True, 1)
    with pytest.raises(SystemExit):  # as the deck is not legal
        call_command("check_deck", listed, "--format", classic.slug, stdout=(printed := io.StringIO()))
    assert "Not automated: Tin Juggler; Tin Rumour." in printed.getvalue()


def test_an_upgrade_reads_stored_cards_again():
    import_rows(SCRIBE)
    trees = card("Tin Scribe").abilities
    as_an_older_reader_left_it = {"automation": "unsupported", "abilities": [], "digest": "older"}
    Card.objects.filter(name="Tin Scribe").update(unread=[{"words": "Draw"}], **as_an_older_reader_left_it)
    load_starter_cards()
    assert (card("Tin Scribe").abilities, card("Tin Scribe").unread) == (trees, [])


def test_a_switched_off_card_stays_off_through_imports_and_upgrades_until_it_is_switched_on(cast, client):
    import_rows(SCRIBE)
    switching.switch_off(card=card("Tin Scribe"), reason="It draws too many.", by=cast.editor)
    import_rows(SCRIBE | {"numbers": ["BT90/001EN", "EB90/001EN"], "race": "Golem"})
    load_starter_cards()
    assert tally_of("vanguard", sets_coded("vanguard", ["eb90"])).as_data()["cards"][0]["unread"] == [
        "An editor switched it off: It draws too many."
    ]
    assert Results("is:off", by=SYSTEM)[:2] == [card("Tin Scribe")]
    assert Results("is:automated tin scribe", by=SYSTEM)[:1] == []
    assert "switched off</ins>" in client.get(card("Tin Scribe").get_absolute_url()).text
    assert switching.switch_on(card=card("Tin Scribe"), by=cast.editor).automation == "read"
    assert "editor" not in Printing.objects.get(number="BT90/001EN").statements


def test_switching_off_stops_a_waiting_simulation_but_not_a_stored_game(match, cast, as_user):
    job = simulate_match(match=match, by=cast.organiser).job
    switching.switch_off(card=card("Wingal"), reason="Misread.", by=cast.editor)
    runner.run(job.pk)
    match.refresh_from_db()
    assert ("Wingal" in job.simulations.get().note, match.score, match.games.count()) == (True, None, 0)

    switching.switch_on(card=card("Wingal"), by=cast.editor)
    runner.run(simulate_match(match=match, by=cast.organiser).job_id)
    switching.switch_off(card=card("Wingal"), reason="Misread.", by=cast.editor)
    page = as_user(cast.organiser).get(match.games.get().get_absolute_url())
    assert (page.context["fault"], "Wingal" in match.games.get().record.cards_by_key()) == (None, True)


def test_only_an_editor_switches_and_must_say_why(cast):
    with pytest.raises(PermissionDenied):
        switching.switch_off(card=card("Wingal"), reason="Mine loses to it.", by=cast.player)
    with pytest.raises(Refused, match="Say why"):
        switching.switch_off(card=card("Wingal"), reason=" ", by=cast.editor)


def test_an_author_cannot_switch_their_card_on_by_correcting_it(cast, as_user):
    author, cells = as_user(cast.player), {"name": "Imp", "type": "Farmilliar", "strength": 2, "endurance": 3}
    author.post("/api/v1/cards/farmilliar/", {"cells": cells}, format="json")
    switching.switch_off(card=card("Imp"), reason="Misread.", by=cast.editor)
    correction = {"cells": {"strength": 1, "switched_off": None}}
    author.patch("/api/v1/cards/farmilliar/imp/", correction, format="json")
    assert (card("Imp").facts["strength"], card("Imp").is_switched_off) == (1, True)


def test_a_report_keeps_the_reading_and_is_seen_by_its_sender_and_the_editors(cast, as_user):
    import_rows(SCRIBE)
    wording = card("Tin Scribe").wording
    as_user(cast.player).post("/cards/vanguard/tin-scribe/report/", {"text": "It should draw three."})
    import_rows(SCRIBE | {"effect": DRAWS.replace("two", "three")})
    assert Misreading.objects.get().wording == wording != card("Tin Scribe").wording
    pages = {who: as_user(getattr(cast, who)).get("/cards/misreadings/").text for who in vars(cast)}
    assert {who for who in pages if "draw three." in pages[who]} == {"player", "editor", "owner"}
    assert "read differently since" in pages["editor"]


def test_an_answer_can_switch_the_card_off_and_is_given_once(cast):
    report = misreadings.report(card=card("Wingal"), text="Too strong.", by=cast.player)
    misreadings.close(misreading=report, answer="So it is.", switches_off=True, by=cast.editor)
    assert (card("Wingal").is_automated, Misreading.objects.waiting().count()) == (False, 0)
    with pytest.raises(Conflict):
        misreadings.close(misreading=report, answer="It is not.", by=cast.owner)


def test_one_player_cannot_flood_the_editors(cast):
    first, *others, last = Card.objects.all()[: misreadings.MAX_WAITING + 1]
    misreadings.report(card=first, text="Wrong.", by=cast.player)
    with pytest.raises(Refused, match="still waiting"):
        misreadings.report(card=first, text="Still wrong.", by=cast.player)
    for each in others:
        misreadings.report(card=each, text="Wrong.", by=cast.player)
    with pytest.raises(Refused, match="20 reports"):
        misreadings.report(card=last, text="Wrong.", by=cast.player)


@pytest.mark.parametrize("figures", [{"strength": "2", "endurance": "3"}, {"strength": "two and a"}])
def test_a_card_is_read_while_it_is_typed_and_nothing_is_stored(cast, as_user, figures):
    def typed(text):
        cells = {"type": "Farmilliar", "text": text, **figures}
        return as_user(cast.player).post("/cards/try/farmilliar/", cells).text

    before = Card.objects.count()
    assert "When this Farmilliar dies, draw two cards." in strip_tags(typed("when this dies, draw 2 cards"))
    assert ("needs a strength" in typed("when this dies, draw 2 cards")) == ("endurance" not in figures)
    assert "<mark>moons" in typed("when this dies, draw two moons")
    assert "Did you mean “cards”?" in typed("when this dies, draw two crads")
    assert "at most 5,000" in typed("a" * 5001)
    assert Card.objects.count() == before


def test_a_first_printing_is_read_rather_than_a_collections_reprint():
    first = card_row("Tin Scribe", "BT17/901EN", effect=DRAWS.replace("(RC)", "(VC/RC)"))
    import_rows(first, card_row("Tin Scribe", "FC02/901EN", effect=DRAWS))
    assert card("Tin Scribe").printed_text == first["effect"]
