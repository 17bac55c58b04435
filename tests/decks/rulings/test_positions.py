"""Rulings that carry a position."""

import json
import re

import msgspec
import pytest
from django.utils.html import escape, strip_tags

from decks.games.registry import GAMES
from decks.rulings.contents import Faults
from decks.rulings.models import Ruling
from engine.vanguard.abilities.phrases import THIS, act, auto
from engine.vanguard.abilities.trees import Put, When
from tests.data import card_row, import_rows
from tests.decks.rulings.making import ENTRY, position, publish
from tests.engine.vanguard.script import invented

pytestmark = pytest.mark.usefixtures("db")


def step_of(response):
    shown = re.search(r'class="walk-lead">(.*)<div class="walk-board"', response.text, re.S)[1]
    return " ".join(strip_tags(shown.replace("<td", " <td")).split())


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('{\n"format": ', "line 2: "),
        (position(surprise=1), "unknown field `surprise`"),
        (position(attacker="Wingul"), "front-left: there is no card “Wingul”. Did you mean “Wingal”?"),
        (position(attacker="\0"), "there is no card “?”"),
        (position(defender={"damage": 9}), "board.sides[1].damage: "),
        (
            position(attacker="Oddity"),
            "board.sides[0].circles.front-left: These cards are not automated: Oddity.",
        ),
        (position(expect={"1": {"damage": 2}}), "expect.1.damage: expected 2, but the engine gives 3."),
        (
            position(actions=[{"seat": 0, "do": "ride", "card": "Wingal"}]),
            "actions[0]: the engine refuses it by V",
        ),
    ],
    ids=range(8),
)
def test_a_bad_position_is_refused_with_its_place_and_nothing_typed_is_lost(judge, as_user, text, fault):
    import_rows(card_row("Oddity", "BT90/001EN", effect="[AUTO]:Something unheard of."))
    page = as_user(judge).post("/rulings/new/", ENTRY | {"position": text, "keywords": ["Lock"]}).text
    assert escape(fault) in page
    assert escape(text) in page
    assert re.search(r'value="Lock"[^>]* checked', page)
    assert not Ruling.objects.filter(is_shipped=False).exists()


def test_a_position_is_of_the_rulings_game_and_fits_a_spreadsheets_cell():
    with pytest.raises(Faults, match="rules: “vanguard” is no way to play Future Card Buddyfight"):
        publish(game="buddyfight", position=position())
    wordy = {"seat": 0, "do": "concede", "note": "x" * 1000}
    with pytest.raises(Faults, match="The most is 32,000"):
        publish(position=position(actions=[wordy] + [wordy | {"refused": "V7"}] * 32, expect={}))


def test_a_library_card_is_copied_in_so_that_an_erratum_cannot_change_the_ruling(client):
    import_rows(card_row("Okapi", "BT90/001EN", power=9000))
    ruling = publish(position=position(attacker="Okapi"))
    assert "/cards/vanguard/okapi/" in client.get(ruling.get_absolute_url()).text
    import_rows(card_row("Okapi", "BT90/001EN", power=1000))
    page = client.get(ruling.get_absolute_url()).text
    assert ("It agrees" in page, "/cards/vanguard/okapi/" in page) == (True, False)
    downloaded = client.get(f"{ruling.get_absolute_url()}position.json")
    assert [(card["name"], card["power"]) for card in downloaded.json()["cards"]] == [("Okapi", 9000)]
    assert publish("Again?", position=downloaded.text).position == ruling.position


def test_each_step_has_an_address(client):
    actions = json.loads(position())["actions"]
    early = {"seat": 0, "do": "attack", "at": "vanguard", "to": "back-left", "refused": "V14"}
    url = publish(position=position(actions=[early, *actions])).get_absolute_url()
    start, refused, attack, end = (step_of(client.get(url, {"step": number})) for number in range(4))
    assert "before the first move" in start
    assert "Refused by V14." in refused
    assert "Dragonic Overlord" in attack
    assert "See V15." in attack
    assert end.endswith("&lt;b&gt;Eve Damage 3 ✓ 3")
    assert [step_of(client.get(url, {"step": odd})) for odd in ("-1", "²", "9" * 5000)] == [start, start, end]


def test_a_refusal_is_shown_with_names_and_without_json(client):
    attack = json.loads(position())["actions"][0]
    ruling = publish(
        position=position(actions=[attack, {"seat": 1, "do": "juggle", "refused": "V16"}], expect={})
    )
    step = step_of(client.get(ruling.get_absolute_url(), {"step": 2}))
    assert "&lt;b&gt;Eve must guard" in step
    assert "{" not in step


def test_a_stored_position_that_no_longer_holds_says_so(client):
    ruling = publish(position=position())
    rulings = Ruling.objects.filter(pk=ruling.pk)
    rulings.update(position=position(expect={"1": {"damage": 2}}))
    page = client.get(ruling.get_absolute_url(), {"step": 2})
    assert "no longer agrees with the engine" in page.text
    assert step_of(page).endswith("Damage 2 ✗ 3")
    rulings.update(position=position(version=99))
    assert "cannot play this ruling" in client.get(ruling.get_absolute_url()).text
    assert client.get(f"{ruling.get_absolute_url()}position.json").json()["version"] == 99


@pytest.mark.parametrize("game", GAMES)
def test_the_form_offers_an_example_and_previews_it_without_saving(judge, as_user, game):
    page = as_user(judge).post(f"/rulings/new/?game={game}", {"example": "", "answer": "Half done"})
    assert all(part in page.text for part in ("cardsite-position", "It agrees", "Half done"))
    assert "notice error" not in page.text.partition("<form method")[2].partition('class="walk-lead"')[0]
    assert not Ruling.objects.filter(is_shipped=False).exists()


@pytest.mark.parametrize("game", GAMES)
def test_every_step_of_every_shipped_ruling_is_drawn(client, game):
    rulings = Ruling.objects.filter(game=game)
    assert rulings
    for ruling in rulings:
        for step in range(len(json.loads(ruling.position)["actions"]) + 1):
            page = client.get(ruling.get_absolute_url(), {"step": step}).text
            assert "It agrees" in page, ruling.slug
            assert 'class="mat-felt"' in page, ruling.slug


def test_a_position_whose_abilities_loop_is_refused():
    again = auto(on=("soul", "drop"), when=When("dropped", THIS), do=Put(THIS, "drop"))
    phoenix = invented("Phoenix", act(on="soul", do=Put(THIS, "drop")), again)
    sides = [{"circles": {"vanguard": "Wingal"}, "soul": ["Phoenix"]}, {"circles": {"vanguard": "Wingal"}}]
    looping = position(
        cards=[msgspec.to_builtins(phoenix)],
        board={"turn": 7, "phase": "main", "sides": sides},
        actions=[{"seat": 0, "do": "act", "card": "Phoenix"}],
        expect={},
    )
    with pytest.raises(Faults, match=r"actions\[0\]: the log passes 1,000 lines"):
        publish(position=looping)
