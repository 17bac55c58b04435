"""Nothing that a release offered to other programs is withdrawn, and the check of that can fail."""

import argparse
import copy
import json
import operator
import tomllib
from functools import reduce

import pytest

from tests.compatibility import interfaces
from tests.compatibility.openapi import breaks
from tests.compatibility.releases import RELEASES
from tests.data import ROOT
from tests.site import POSTGRESQL

each_release = pytest.mark.parametrize("release", RELEASES, ids=str)
GONE = object()


@each_release
@pytest.mark.skipif(bool(POSTGRESQL), reason="The stored document gives whole numbers the bounds of SQLite.")
def test_the_api_keeps_its_promises(release):
    assert breaks(json.loads(release.read("openapi.json")), interfaces.openapi_document()) == []


@each_release
def test_no_page_command_flag_or_variable_is_withdrawn(release):
    assert interfaces.withdrawn(release.read("offers.txt").decode().splitlines(), interfaces.offers()) == []


def test_this_release_has_stored_its_samples():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert version in map(str, RELEASES), "Run scripts/samples.py."


def test_what_is_offered_is_all_listed():
    assert set(interfaces.offers()) >= {
        "page /events/<>/standings/",
        "command restore --replace",
        "command import_cards --game farmilliar",
        "needs check_deck --format",
        "variable CARDSITE_HOME",
    }


def command(*flags, **options):
    parser = argparse.ArgumentParser(add_help=False)
    return list(interfaces.of_command("go", [parser.add_argument(flag, **options) for flag in flags]))


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        (command("--far"), command("--far", "--fast"), []),
        (command("--far", required=True), command("--far"), []),
        ([], command("file"), []),
        (command("--far"), command("--afar"), ["command go --far VALUE"]),
        (command("--far", action="store_true"), command("--far"), ["command go --far"]),
        (command("--far"), command("--far", required=True), ["needs go --far"]),
        (command("file"), command("file", "other"), ["needs go argument-2"]),
        (command("file", nargs="+"), command("file"), ["command go argument-1 VALUE..."]),
        (command("--far", choices="ab"), command("--far", choices="ac"), ["command go --far b"]),
    ],
)
def test_changes_to_a_command(old, new, broken):
    assert interfaces.withdrawn(old, new) == broken


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def as_json(schema):
    return {"content": {"application/json": {"schema": schema}}}


DOCUMENT = {
    "paths": {
        "/decks/": {
            "post": {
                "operationId": "decks_create",
                "security": [{"token": []}, {}],
                "parameters": [{"in": "query", "name": "q", "schema": {"type": "string"}}],
                "requestBody": as_json(ref("NewDeck")),
                "responses": {"201": as_json(ref("Deck")), "429": {"$ref": "#/components/responses/Slow"}},
            }
        }
    },
    "components": {
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        "responses": {"Slow": {"headers": {"Retry-After": {}}}},
        "schemas": {
            "Zone": {"type": "string", "enum": ["main", "side"]},
            "NewDeck": {
                "type": "object",
                "required": ["name"],
                "properties": {
                    "name": {"type": "string", "maxLength": 80},
                    "size": {"type": "integer", "minimum": 1, "default": 50, "nullable": True},
                    "zone": {"oneOf": [ref("Zone"), {"enum": [""]}]},
                    "tags": {"type": "array", "items": {"type": "string"}},
                },
            },
            "Deck": {
                "type": "object",
                "required": ["name"],
                "properties": {
                    "name": {"type": "string"},
                    "made": {"type": "string", "format": "date"},
                    "state": {"allOf": [{"type": "string", "enum": ["open", "shut"]}], "readOnly": True},
                    "counts": {"type": "object", "additionalProperties": {"type": "integer"}},
                    "copies": {"type": "array", "items": ref("Deck")},
                },
            },
        },
    },
}
POST, IN, OUT = "paths /decks/ post", "components schemas NewDeck", "components schemas Deck"
QUERY = DOCUMENT["paths"]["/decks/"]["post"]["parameters"][0]


def changed(place, value):
    document, (*path, last) = copy.deepcopy(DOCUMENT), place.split()
    holder = reduce(operator.getitem, path, document)
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return document


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("paths /decks/", GONE, "POST /decks/: removed"),
        (POST, GONE, "POST /decks/: removed"),
        (f"{POST} operationId", "new_deck", "operationId changed"),
        (f"{POST} security", [{"token": []}], "a way of signing in"),
        ("components securitySchemes token scheme", "basic", "security scheme token: changed"),
        (f"{POST} parameters", [], "parameters.query:q: removed"),
        (f"{POST} parameters", [QUERY | {"required": True}], "query:q: now required"),
        (f"{POST} parameters", [QUERY, QUERY | {"name": "n", "required": True}], "query:n: now required"),
        (f"{POST} parameters", [QUERY | {"schema": {"type": "integer"}}], "query:q: its type changed"),
        (f"{POST} requestBody", GONE, "body as application/json: removed"),
        (f"{POST} requestBody required", True, "body: now required"),
        (f"{POST} responses 201", GONE, "201: removed"),
        (f"{POST} responses 201 content", {"text/csv": {}}, "201 as application/json: removed"),
        ("components responses Slow headers", {}, "429 header Retry-After: removed"),
        (f"{IN} required", ["name", "size"], "body.size: now required"),
        (f"{IN} additionalProperties", False, "other fields are refused"),
        (f"{IN} properties size", GONE, "body.size: removed"),
        (f"{IN} properties size type", "string", "body.size: its type changed"),
        (f"{IN} properties size minimum", 2, "its minimum refuses more"),
        (f"{IN} properties size maximum", 99, "its maximum refuses more"),
        (f"{IN} properties size default", 60, "its default changed"),
        (f"{IN} properties size nullable", GONE, "null is refused"),
        (f"{IN} properties name maxLength", 79, "its maxLength refuses more"),
        (f"{IN} properties name pattern", "^a", "its pattern refuses more"),
        (f"{IN} properties name enum", ["a"], "body.name: it takes fewer values"),
        (f"{IN} properties tags items type", "integer", "body.tags[]: its type changed"),
        (f"{IN} properties zone", ref("Zone"), "body.zone: "),
        ("components schemas Zone enum", ["main"], "body.zone: it takes fewer values"),
        (f"{OUT} properties made", GONE, "201.made: removed"),
        (f"{OUT} properties made format", "date-time", "201.made: its type changed"),
        (f"{OUT} properties name type", "integer", "201.name: its type changed"),
        (
            f"{OUT} properties name",
            {"oneOf": [{"type": "string"}, ref("Deck")]},
            "201.name: its type changed",
        ),
        (f"{OUT} properties name nullable", True, "201.name: may now be null"),
        (f"{OUT} required", [], "201.name: may now be missing"),
        (
            f"{OUT} properties state allOf",
            [{"type": "string", "enum": ["open"]}],
            "one of its values is gone",
        ),
        (f"{OUT} properties counts additionalProperties type", "number", "201.counts[]: its type changed"),
    ],
)
def test_a_break_is_caught(place, value, message):
    assert message in breaks(DOCUMENT, changed(place, value))[0]


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("paths /cards/", {"get": {"responses": {}}}),
        (f"{POST} security", [{}]),
        (f"{POST} parameters", [QUERY | {"name": "n"}, QUERY]),
        (f"{POST} responses 409", {}),
        (f"{IN} required", []),
        (f"{IN} properties notes", {"type": "string"}),
        (f"{IN} properties size type", "number"),
        (f"{IN} properties size minimum", GONE),
        (f"{IN} properties name maxLength", 81),
        (f"{IN} properties name", {"oneOf": [{"type": "integer"}, {"type": "string"}]}),
        ("components schemas Zone enum", ["side", "main", "ride"]),
        (f"{OUT} properties notes", {"type": "string"}),
        (f"{OUT} required", ["name", "made"]),
        (f"{OUT} properties state", {"type": "string", "enum": ["open", "shut", "ajar"]}),
    ],
)
def test_an_addition_passes(place, value):
    assert breaks(DOCUMENT, changed(place, value)) == []
