"""The board editor, tapped as a judge would. Ann has the first starter deck, and Bo the second."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.data import ODDITY, import_rows
from tests.tournaments.disputes.editing import Editor, case_of
from tests.tournaments.scorepads.phones import Phone, count
from tests.tournaments.simulations.bots import work
from tournaments.disputes.cases import open_case
from tournaments.disputes.deciding import let_stand
from tournaments.disputes.editor.services import MAX_UNDOS
from tournaments.disputes.models import Case
from tournaments.events.models import Event
from tournaments.events.organisations import set_role
from tournaments.scorepads.services import open_pad

BRIGITTE, GALLATIN = "Crimson Butterfly, Brigitte", "Knight of Silence, Gallatin"
NEHALEM, OVERLORD, BAHR = "Dragon Knight, Nehalem", "Dragonic Overlord", "Embodiment of Armor, Bahr"
HEAL, FLOGAL = "Dragon Monk, Genjo", "Flogal"
AT_THE_VANGUARD = f"Attack the vanguard with {GALLATIN}"


@pytest.fixture
def editor_of(new_event, cast, as_user):
    return lambda rules, **options: Editor(as_user(cast.judge), case_of(rules, new_event, cast, **options))


@pytest.fixture
def editor(editor_of):
    """Ann's Gallatin, 10000, is about to attack Bo's vanguard, 10000, which is at five damage."""
    editor = editor_of("vanguard")
    editor.open("Ann", "vanguard").pick(BRIGITTE, GALLATIN)
    editor.open("Bo", "vanguard").pick(NEHALEM).open("Bo", "damage").size(5)
    return editor.turn_of("Ann")


def report_on(editor):
    finding = editor.ask()
    work()
    finding.refresh_from_db()
    return finding.report


def upload(editor, content):
    file = SimpleUploadedFile("table.json", content)
    page = editor.client.post(editor.url + "load/", {"file": file}, follow=True, HTTP_REFERER=editor.url)
    return " ".join(map(str, page.context["messages"]))


def test_the_deck_is_what_lies_nowhere_else_and_hidden_cards_stay_unknown(editor):
    assert editor.side("Ann") == {
        "circles": {"vanguard": BRIGITTE, "front-left": GALLATIN},
        "hand": 5,
        "deck": 50 - 2 - 5,
    }
    editor.open("Bo", "hand").pick(BAHR).size(3).open("Bo", "damage").tap("Turn one over")
    assert editor.side("Bo") == {
        "circles": {"vanguard": NEHALEM},
        "hand": [BAHR, 2],
        "damage": 4,
        "face_down_damage": 1,
        "deck": 50 - 1 - 3 - 5,
    }


def test_the_cards_on_offer_are_the_lists_and_one_too_many_is_traced_to_its_place(editor):
    editor.open("Ann", "front-right")
    offered = [each.words for each in editor.controls if "Cards" in each.within]
    assert len(offered) == 16
    assert f"{GALLATIN} G2 3 left" in offered

    editor.pick("Blaster Blade", "Blaster Blade")
    assert "✗ Impossible" in editor.text
    assert "Ann, back left : there are 2 of “Blaster Blade”, and the list “Ann” has 1." in editor.text
    assert report_on(editor).verdict == "impossible"
    editor.tap("Ann, back left", "Remove Blaster Blade")
    assert "✓ Possible" in editor.text


def test_a_guard_with_a_grade_3_is_illegal_and_one_with_a_shield_is_not(editor):
    editor.tap("2 Plays").play(AT_THE_VANGUARD).compose("Guard", OVERLORD)
    assert editor.side("Bo")["hand"] == [OVERLORD, 4]
    report = report_on(editor)
    assert (report.verdict, report.rule, report.at) == ("illegal", "V16", 2)

    editor.tap("Undo").compose("Guard", BAHR)
    assert editor.side("Bo")["hand"] == [BAHR, 4]
    assert report_on(editor).verdict == "legal"


def test_a_play_never_adds_a_card_to_a_hand(editor):
    editor.open("Bo", "hand").size(1).pick(HEAL).tap("2 Plays").play(AT_THE_VANGUARD).compose("Guard", BAHR)
    assert editor.side("Bo")["hand"] == [HEAL]
    assert "✗ Illegal" in editor.text


def test_a_card_that_is_played_from_an_empty_hand_is_the_one_just_drawn(editor):
    editor.open("Ann", "hand").size(0).tap("Draw", within="phase").tap("2 Plays")
    editor.compose("Ride", "Knight of Conviction, Bors")
    assert editor.side("Ann")["deck"] == ["Knight of Conviction, Bors", 47]
    assert "✓ Legal" in editor.text


def test_the_sixth_damage_check_decides_only_once_it_is_named(editor):
    editor.tap("2 Plays").play(AT_THE_VANGUARD, "No guard")
    assert "The game is over, if the unknown cards did nothing" in editor.text
    assert report_on(editor).side is None  # a heal would save Bo

    editor.tap("Name the card").pick(BAHR)
    assert editor.side("Bo")["deck"] == [BAHR, 38]
    assert report_on(editor).side == editor.seats["Ann"]

    editor.tap("Undo", "Name the card").pick(HEAL)
    assert "The game is over" not in editor.text


def test_a_named_check_lies_under_the_card_that_was_drawn_before_it(editor):
    editor.tap("Draw", within="phase").tap("2 Plays")
    for _ in ("ride", "main"):
        editor.press(next(each for each in editor.controls if "Legal plays" in each.within))
    editor.play(f"Attack the vanguard with {BRIGITTE}", "No guard")
    editor.tap("Name the card").pick("Wingal").tap("Name the card").pick("Little Sage")
    assert editor.side("Ann")["deck"] == [1, "Wingal", "Little Sage, Marron", 40]

    editor.tap("Name the card").pick("Dragon Monk, Goku")
    assert editor.sketch["blanks"] == []
    assert editor.send(do="reveal", event=3, card=BAHR).status_code == 409


def test_plays_that_the_table_no_longer_reaches_are_left_out_and_come_back(editor):
    editor.tap("2 Plays").play(AT_THE_VANGUARD).tap("1 Table").tap("Main", within="phase").tap("2 Plays")
    assert "1 later play is left out" in editor.text
    assert "actions" not in editor.download()
    editor.tap("1 Table").tap("Battle", within="phase")
    assert [move["do"] for move in editor.download()["actions"]] == ["attack"]


def test_an_estimate_is_asked_from_after_the_plays(editor):
    finding = editor.tap("2 Plays").play(AT_THE_VANGUARD).ask("estimate")
    assert (finding.kind, finding.is_waiting) == ("estimate", True)
    assert [move.do for move in finding.position.actions] == ["attack"]


def test_a_play_out_of_turn_is_refused(editor):
    editor.tap("2 Plays").tap("Attack", within="By Bo").tap(NEHALEM, BRIGITTE, within="editor-title")
    assert report_on(editor).headline.startswith("Play 1, by Bo, is illegal")


def test_choosing_ones_own_unit_is_not_taken_for_the_opponents_like_one(editor_of):
    editor = editor_of("vanguard", lists=False)
    for seat in (0, 1):
        for place, card in {"vanguard": NEHALEM, "back-left": BAHR, "back-right": HEAL}.items():
            editor.send(do="put", seat=seat, place=place, card=card)
    editor.send(do="resize", seat=0, place="damage", size=2)
    editor.send(do="put", seat=0, place="hand", card="Berserk Dragon")  # retires an opposing rear-guard
    editor.tap("Main", within="phase").tap("2 Plays").play("Call Berserk Dragon to the front left", "Pay")
    editor.compose("Choose a unit", f"Own {BAHR}")
    assert "✗ Illegal" in editor.text
    assert report_on(editor).verdict == "illegal"


def test_marks_go_with_the_card_that_bore_them(editor):
    editor.open("Ann", "front-left").tap("Rested").tap("+5000", "−1000", within="Power")
    side = editor.side("Ann")
    assert side["rested"] == ["front-left"]
    assert side["given"] == {"front-left": [{"is": "power", "amount": 4000}]}
    editor.tap(f"Remove {GALLATIN}")
    assert editor.side("Ann") == {"circles": {"vanguard": BRIGITTE}, "hand": 5, "deck": 44}


def test_a_card_that_is_not_automated_gets_no_verdict(editor_of):
    import_rows(ODDITY)
    editor = editor_of("vanguard", lists=False)
    for name, words, card in (("Ann", "oddit", "Clockwork Oddity"), ("Bo", "NEHAL", NEHALEM)):
        editor.open(name, "vanguard").visit(f"{editor.query}&q={words}").pick(card)
    assert "Not automated: Clockwork Oddity." in editor.text
    report = report_on(editor)
    assert (report.verdict, report.workings.not_automated) == ("no verdict", ("Clockwork Oddity",))


def test_a_tag_fight_is_lost_on_the_ninth_damage_of_a_team(editor_of):
    editor = editor_of("vanguard-tag")
    for name, cards in {"Ann": [BRIGITTE, GALLATIN], "Bob": [NEHALEM]}.items():
        editor.open(name, "vanguard").pick(*cards)
    editor.open("Cy", "vanguard").pick("Gold Rutile").open("Di", "vanguard").pick("Lozenge Magus")
    editor.open("Cy", "damage").size(4).open("Di", "damage").size(5)
    assert "✗ Impossible" in editor.text
    assert "✓ Possible" in editor.size(4).text


def test_buddyfight_begins_with_the_flag_and_the_buddy_and_a_call_needs_its_gauge(editor_of):
    editor = editor_of("buddyfight")
    start = {"flag": "Dragon World", "buddy": "Rising Flare Dragon", "hand": 6, "gauge": 2, "deck": 42}
    assert editor.side("Ann") == start
    editor.turn_of("Ann").open("Ann", "gauge").size(0).tap("2 Plays")
    editor.compose("Call", "Rising Flare Dragon", "Left")
    assert report_on(editor).verdict == "illegal"
    editor.tap("1 Table").open("Ann", "gauge").size(2)
    assert report_on(editor).verdict == "legal"


def test_a_farmilliar_shields_its_player_and_a_curse_is_the_opponents_card(editor_of):
    editor = editor_of("farmilliar")
    editor.open("Ann", "field-0").pick("Rat King").open("Bo", "field-0").pick("Old Plough Ox")
    editor.open("Bo", "field-0").tap("Attached").pick("Fleas")
    assert editor.side("Bo")["field"] == [{"card": "Old Plough Ox", "bears": ["Fleas"]}]
    assert [editor.side(name)["deck"] for name in ("Ann", "Bo")] == [40 - 5 - 2, 40 - 5 - 1]
    editor.turn_of("Ann").tap("2 Plays").compose("Attack the player", "Rat King")
    assert report_on(editor).rule == "F7"


@pytest.mark.parametrize(
    ("rules", "was", "now", "field"), [("vanguard", 0, 1, "damage"), ("buddyfight", 10, 9, "life")]
)
def test_it_starts_from_the_score_pad(rules, was, now, field, new_event, cast, as_user):
    case = case_of(rules, new_event, cast)
    Phone(open_pad(match=case.match, by=cast.judge), cast.judge).send(count(1, was, now))
    sides = Editor(as_user(cast.judge), case).sketch["board"]["sides"]
    assert [side.get(field) for side in sides] == [None, now]


def test_an_edit_sent_twice_counts_once_and_so_does_a_double_tap_on_a_play(editor):
    for _ in range(2):
        assert editor.send(key="k", do="adjust", dial="Turn", by=1).json()["board"]["turn"] == 6
    attack = next(each for each in editor.tap("2 Plays").controls if each.words.startswith(AT_THE_VANGUARD))
    assert "no longer at that point" in editor.press(attack).press(attack).text
    assert editor.sketch["plays"] == 1


def test_undo_takes_back_starting_again(editor):
    before = editor.sketch
    assert "Unfinished" in editor.tap("Done", "Start again").text
    assert editor.tap("Undo").sketch == before


def test_only_so_many_tables_are_kept_for_undo(editor_of):
    editor = editor_of("farmilliar", lists=False)
    editor.send(do="adjust", dial="Turn", to=6)
    sketch = editor.case.sketch
    sketch.states = sketch.states * MAX_UNDOS
    sketch.save()
    editor.send(do="adjust", dial="Turn", to=7)
    sketch.refresh_from_db()
    assert len(sketch.states) == MAX_UNDOS + 1


def test_a_bad_edit_says_why_and_changes_nothing(editor):
    before = editor.sketch
    play = {"do": "play", "after": 0}
    for edit, reason in [
        ({"do": "shuffle"}, "This is no edit of a table"),
        ({"do": "put", "seat": 2, "place": "hand", "card": FLOGAL}, "There is no seat 2"),
        ({"do": "put", "seat": -1, "place": "hand", "card": FLOGAL}, "There is no seat -1"),
        ({"do": "put", "seat": 0, "place": "gauge", "card": FLOGAL}, "has no place “gauge”"),
        ({"do": "put", "seat": 0, "place": "hand", "card": "Flogel"}, "no card “Flogel”"),
        ({"do": "put", "seat": 0, "place": "hand", "card": "\0"}, "holds a NUL"),
        ({"do": "resize", "seat": 0, "place": "deck", "size": 3}, "follows from the cards"),
        ({"do": "resize", "seat": 0, "place": "hand", "size": 200}, "A pile holds at most"),
        ({"do": "remove", "seat": 0, "place": "hand", "card": FLOGAL}, "no longer there"),
        ({"do": "flip", "seat": 0, "place": "hand"}, "not turned over"),
        ({"do": "adjust", "dial": "Life", "seat": 0, "by": 1}, "no “Life”"),
        ({"do": "begin", "phase": "lunch"}, "The phases are stand"),
        (play | {"action": {"seat": 0, "do": "ride", "card": "x" * 201}}, "text of at most 200"),
        (play | {"action": {"seat": editor.seats["Ann"], "do": "attack"}}, "legal in 2 ways"),
    ]:
        answer = editor.send(**edit)
        assert answer.status_code in (400, 409), edit
        assert reason in answer.text, edit
    assert editor.sketch == before


def test_a_download_loads_again_however_it_was_saved(editor):
    editor.tap("2 Plays").play(AT_THE_VANGUARD).compose("Guard", OVERLORD)
    before, text = editor.sketch, json.dumps(editor.download(), indent=1).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        editor.send(do="start-again")
        assert upload(editor, text.encode(encoding)).startswith("Loaded")
        assert editor.sketch == before


def test_a_file_that_does_not_fit_is_refused_with_its_place(editor):
    before, good = editor.sketch, editor.download()
    sides, misspelt = good["board"]["sides"], {"circles": {"vanguard": GALLATIN, "front_left": FLOGAL}}
    for content, reason in [
        (b"{", "table.json"),
        (good | {"rules": "vanguard-tag"}, "this is a game of vanguard"),
        (good | {"board": good["board"] | {"sides": sides * 2}}, "board.sides: this table has 2 seats"),
        (good | {"actions": [{"seat": 7, "do": "pass"}]}, "actions[0].seat"),
        (good | {"board": good["board"] | {"sides": [{"circles": {"vanguard": "X"}}] * 2}}, "no card “X”"),
        (
            good | {"board": good["board"] | {"sides": [misspelt] * 2}},
            "circles.front_left: this table has no",
        ),
    ]:
        assert reason in upload(editor, content if content == b"{" else json.dumps(content).encode())
    assert editor.sketch == before


def test_the_judge_is_warned_where_an_estimate_may_decide_the_case(editor):
    assert "may decide the case" not in editor.visit("?step=play").text
    Event.objects.update(engine_decides="estimates")
    Case.objects.update(topic="unfinished")
    for step in ("table", "play"):
        assert "may decide the case" in editor.visit(f"?step={step}").text


def test_the_table_of_an_earlier_finding_comes_back(editor):
    before, finding = editor.sketch, editor.ask()
    assert "Load that position" not in editor.client.get(f"{editor.url}?finding={finding.pk}").text
    editor.send(do="start-again")
    assert "Load that position" in editor.client.get(f"{editor.url}?finding={finding.pk}").text
    editor.client.post(f"{editor.url}load/?finding={finding.pk}")
    assert editor.sketch == before


def test_a_closed_case_keeps_its_table(editor, cast):
    before = editor.sketch
    let_stand(case=editor.case, reason="Nothing was wrong.", by=cast.judge)
    assert "The case is closed" in editor.size(2).text
    assert editor.sketch == before


def test_a_judge_who_plays_in_the_match_is_kept_out(cast, match, as_user):
    set_role(organisation=match.event.organisation, username="player", role="judge", by=cast.organiser)
    case = open_case(match=match, topic="play", text="We disagree.", by=cast.player)
    url, client = f"/cases/{case.code}/editor/", as_user(cast.player)
    assert client.get(url).status_code == client.get(url + "position.json").status_code == 403
    assert client.post(url, {"edit": '{"do": "start-again"}'}).status_code == 403


def test_it_works_without_its_script(editor):
    page = editor.client.post(editor.url + editor.query, {"edit": '{"do": "undo"}'}, follow=True)
    assert page.redirect_chain == [(editor.url + editor.query, 302)]
    assert "Board editor" in page.text
