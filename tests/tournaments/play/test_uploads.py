"""Records that people bring: whole, damaged, forged and too large."""

import copy
import json
import random
from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from engine.core import records
from engine.rulesets import RULE_SETS
from foundation.errors import Refused, Unreadable
from foundation.files.text import Source
from tests.scheduled import run_scheduled
from tests.tournaments.play.games import as_file, document_of, played
from tournaments.play import uploads, vetting
from tournaments.play.models import PlayedGame
from tournaments.play.replays import replay_for
from tournaments.play.uploads import upload_record

VISITOR = AnonymousUser()
TRIES = 12


@pytest.fixture
def document(db):
    return document_of(played("vanguard", ((30, 20),)))


def upload(document, by=VISITOR):
    return upload_record(source=as_file(document), by=by)


def as_evidence(document):
    return uploads.store_upload(*vetting.vetted(as_file(document)), VISITOR)


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_visitor_uploads_watches_downloads_and_removes(name, db, client):
    content = records.encode(played(name))
    address = client.post("/games/upload/", {"file": SimpleUploadedFile("game.json", content)}).url
    assert "Victory for" in client.get(address).text
    assert Client().get(f"{address}record.json").content == content
    Client().post(f"{address}remove/")
    assert address in client.get("/games/").text
    client.post(f"{address}remove/")
    assert client.get(address).status_code == 404


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_that_an_editor_has_saved_is_the_same_record(document, encoding):
    document["decks"][0]["name"] = "Zoë’s \\u0000"
    text = json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    game = upload_record(source=Source("game.json", text.encode(encoding)), by=VISITOR)
    assert json.loads(game.document) == document


def test_the_log_and_the_outcome_that_a_file_claims_are_not_believed(document, client):
    winner = document["outcome"]["winner"]
    document["outcome"]["winner"] = 1 - winner
    document["events"] = [{"step": 0, "kind": "concede", "seat": winner}]
    game = upload(document)
    page = client.get(game.get_absolute_url()).text
    assert (game.winning_side, "concede" in page) == (winner, False)
    assert "states an outcome that its actions do not lead to" in page


def test_a_record_with_an_illegal_action_opens_that_far_and_has_no_winner(document, client):
    document["actions"][25] = {"seat": 0, "do": "ride", "card": "<b>Nobody"}
    game = upload(document)
    replay, page = replay_for(game, VISITOR), client.get(game.url_at(99)).text
    assert (replay.last, game.winning_side, "Victory for" in page) == (25, None, False)
    assert "Action 25 is not legal" in page
    assert "<b>Nobody" not in page


def test_a_record_with_a_card_that_is_not_automated_is_not_played(document, client):
    document["cards"][0]["automated"] = False
    page = client.get(upload(document).get_absolute_url()).text
    assert f"not automated: {document['cards'][0]['key']}" in page


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda d: d.update(actions=d["actions"][:1] * 10_001),
            "actions: there are 10,011, and the limit is 10,000",
        ),
        (lambda d: d.update(rewinds=[{"to": 0, "seed": "s"}] * 51), "rewinds: there are 51"),
        (lambda d: d.update(seed="s" * 201), "seed: it is longer"),
        (lambda d: d["actions"][3].update(card="s" * 201), r"actions\[3\]: it is longer"),
        (lambda d: d["rewinds"][0].update(to=9_999), r"rewinds\[0\].to: the game has only"),
        (lambda d: d["cards"][2].update(name="\\\0"), r"cards\[2\]: it holds a NUL"),
        (lambda d: d["outcome"].update(rule="\0"), "outcome: it holds a NUL"),
        (lambda d: d["decks"].pop(), "takes 2 decks, not 1"),
        (lambda d: d["cards"].pop(), "which `cards` does not define"),
        (lambda d: d.update(rules="chess"), "chess"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_its_place(document, change, cause):
    change(document)
    with pytest.raises(Unreadable, match=f"^game.json: .*{cause}"):
        upload(document)
    assert not PlayedGame.objects.exists()


def test_abandoned_actions_count_against_the_allowance_for_playing_again(document, monkeypatch):
    monkeypatch.setattr(vetting, "MAX_LOG_CHARACTERS", 100_000)
    upload(document)
    again = {"to": len(document["actions"]), "seed": "s"}
    with pytest.raises(Unreadable, match="its log passes the limit"):
        upload(document | {"rewinds": document["rewinds"] + [again] * 40})


def test_the_command_writes_none_of_a_records_escape_codes_to_the_terminal(document, tmp_path, capsys):
    next(each for each in document["actions"] if each["do"] == "ride")["card"] = "\x1b[2J"
    (path := tmp_path / "game.json").write_text(json.dumps(document))
    with pytest.raises(SystemExit):
        call_command("replay", path)
    said = capsys.readouterr().out
    assert ("[2J" in said, "\x1b" in said) == (True, False)


def test_a_refusal_is_shown_on_the_form(db, client):
    page = client.post("/games/upload/", {"file": SimpleUploadedFile("deck.txt", b"4 Wingal")})
    assert (page.status_code, "deck.txt: " in page.text) == (200, True)


def test_uploads_are_limited_and_a_visitors_old_ones_make_room(document, cast, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_PER_USER", 1)
    monkeypatch.setattr(uploads, "MAX_BYTES_OF_ALL_VISITORS", int(len(upload(document).document) * 1.5))
    own, evidence = upload(document, cast.player), as_evidence(document)
    for by, cause in ((cast.player, "You can keep 1 records"), (VISITOR, "visitors' records is full")):
        with pytest.raises(Refused, match=cause):
            upload(document, by)
    PlayedGame.objects.update(stored_at=timezone.now() - timedelta(days=8))
    new = upload(document)
    assert set(PlayedGame.objects.all()) == {own, evidence, new}


def test_a_visitors_record_goes_after_a_week_though_nobody_uploads_another(document, cast):
    old, recent, own, evidence = (
        upload(document),
        upload(document),
        upload(document, cast.player),
        as_evidence(document),
    )
    PlayedGame.objects.update(stored_at=timezone.now() - timedelta(days=7, minutes=1))
    PlayedGame.objects.filter(pk=recent.pk).update(stored_at=timezone.now() - timedelta(days=6, hours=23))
    run_scheduled("clear records")
    assert [PlayedGame.objects.contains(each) for each in (old, recent, own, evidence)] == [
        False,
        True,
        True,
        True,
    ]


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def damaged(document, chance):
    """One value gives way to an odd one, or to another of the same name."""
    document = copy.deepcopy(document)
    places = list(
        places_in(document[chance.choice(["cards", "cards", "cards", "decks", "actions", "rewinds"])])
    )
    holder, key = chance.choice(places)
    odd = {
        int: [-1, 0, 7, 10**6, 10**18],
        str: ["", "<b>{card}", "\0"],
        list: [[]],
        dict: [{}],
        bool: [True, False],
    }
    alike = [other[name] for other, name in places if name == key]
    holder[key] = copy.deepcopy(chance.choice(chance.choice([alike, odd[type(holder[key])]])))
    return document


@pytest.mark.parametrize("name", ["vanguard", "buddyfight", "farmilliar"])
def test_a_damaged_record_is_refused_or_opens(name, db, client):
    whole, chance, opened = document_of(played(name, ((30, 20),))) | {"events": []}, random.Random(name), 0
    for _ in range(TRIES):
        try:
            game = as_evidence(damaged(whole, chance))
        except Unreadable:
            continue
        page = client.get(game.url_at(chance.randrange(len(whole["actions"]))))
        assert (page.status_code, "<b>{card}" in page.text) == (200, False)
        opened += 1
    assert opened
