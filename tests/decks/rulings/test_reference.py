"""The rules, the glossary, and keywords in card text."""

import re

import pytest
from django.template import Context, Template
from django.utils.html import escape, strip_tags
from hypothesis import given
from hypothesis import strategies as st

from decks.cards.models import Card
from decks.games.registry import GAMES
from decks.rulings.keywords import explained, keywords_in, keywords_of
from decks.rulings.links import keyword_anchor, with_rule_links
from engine.core.narration import Line
from tests.decks.rulings.making import VANGUARD, publish

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@each_game
def test_every_rule_has_a_target_and_a_short_address(db, client, game):
    page = client.get(f"/rules/{game.slug}/").text
    for rule in game.rulebook.rules.values():
        assert page.count(f'id="{rule.id}"') == 1
        assert escape(rule.title) in page
        assert client.get(f"/rules/{rule.id.lower()}/").url == f"/rules/{game.slug}/#{rule.id}"
    assert client.get("/rules/Z9/").status_code == 404


@each_game
def test_every_keyword_has_a_target_and_is_found_in_each_of_its_spellings(db, client, game):
    page = client.get(f"/rules/{game.slug}/glossary/").text
    for keyword in game.rulebook.keywords:
        assert page.count(f'id="{keyword_anchor(keyword)}"') == 1
        for spelling in (keyword.name, *keyword.spellings):
            assert keywords_in(f"It has {spelling} now.", game) == [keyword], spelling


def test_a_rule_leads_to_its_rulings_that_are_in_force(no_rulings, client):
    publish("Second?", rules=["V16"], supersedes=publish("First?", rules=["V16"]))
    assert '?rule=V16">1 ruling<' in client.get("/rules/vanguard/").text


def test_only_the_games_own_rule_ids_are_linked_and_the_rest_stays_text():
    html = with_rule_links("<i> V5-V7, T3/T4; B1 guards. V999 V16x V1/001EN https://x.test/V2", VANGUARD)
    assert re.findall(r'href="/rules/vanguard/#(\w+)"', html) == ["V5", "V7", "T3", "T4"]
    assert html.startswith("&lt;i&gt; ")


def test_a_log_links_its_rules_and_escapes_its_names():
    lines = [Line(("<b>Eve draws.",), "V9"), Line(("It ends.",), "<limit>")]
    template = Template("{% load rules %}{% log_lines lines game library %}")
    html = template.render(Context({"lines": lines, "game": VANGUARD, "library": {}}))
    assert re.findall(r'href="([^"]+)"', html) == ["/rules/vanguard/#V9"]
    assert "&lt;b&gt;Eve draws." in html
    assert "&lt;limit&gt;" in html


@pytest.mark.parametrize(
    ("game", "text", "names"),
    [
        ("vanguard", "[ACT](VC):[Counter-Blast 2] Retire it.", "ACT, Vanguard circle, Counter Blast, Retire"),
        ("vanguard", 'Search for "Lord of the Lock" or a <Legion>, and unblock it.', ""),
        ("vanguard", 'It loses "Restraint", and you lock "Wingal".', "Restraint, Lock"),
        ("buddyfight", "[Move] [Counterattack] Then move it, and put the rest away.", "Move, Counterattack"),
    ],
)
def test_keywords_are_told_from_names_and_plain_words(game, text, names):
    assert ", ".join(keyword.name for keyword in keywords_in(text, GAMES[game])) == names


@each_game
@given(
    st.lists(
        st.sampled_from([*"<>&\"'“”[]()\n ", "amp;", "a ", "class", "Lock", "ACT", "Move", "Ward", "VC"])
    )
)
def test_explaining_changes_no_text_and_never_nests_a_link(game, pieces):
    plain = game.text_as_html("".join(pieces))
    html = explained(plain, game, False)
    assert re.sub(r'<a class="keyword"[^<>]*>([^<>]*)</a>', r"\1", html) == plain
    assert "<a" not in explained(plain, game, True)


def test_a_card_has_the_keywords_of_its_face(db):
    elaine = Card.objects.get(name="Yggdrasil Maiden, Elaine")
    assert {keyword.name for keyword in keywords_of(elaine)} == {"Boost", "Heal trigger"}


def test_the_card_page_and_the_preview_explain_keywords(db, client):
    meaning = escape(next(k.text for k in VANGUARD.rulebook.keywords if k.name == "Counter Blast"))
    page = client.get("/cards/vanguard/blaster-blade/").text
    assert '<a class="keyword" href="/rules/vanguard/glossary/#counter-blast"' in page
    preview = client.get("/cards/vanguard/blaster-blade/preview/").text
    assert preview.count("<a ") == 1
    assert meaning in preview.partition("keyword-notes")[2]
    assert "Counter Blast" in strip_tags(preview)


def test_a_preview_begins_with_the_keyword_that_fewest_know(db, client):
    """It is the one that stays where the screen is too short for them all."""
    notes = client.get("/cards/vanguard/great-silver-wolf-garmore/preview/").text.partition("keyword-notes")[
        2
    ]
    assert re.findall(r"<b>(.*?)\.</b>", notes)[0] == "Limit Break"
