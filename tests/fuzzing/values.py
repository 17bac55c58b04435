"""Values that programs get wrong, and ways to work them into what is otherwise valid."""

import json

NUMBERS = [0, -1, 1, 99, 2**15, 2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**400, 0.5, 1e308, float("nan")]
MOMENTS = ["0001-01-01", "9999-12-31", "0001-01-01T00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-02-30"]
MOMENTS += ["0001-01-01T12:00Z", "9999-12-31T12:00Z"]
FIGURES = ["²", "٣", "9" * 5_000, "NaN", "Infinity", "1e999999", "-0", str(2**63), str(2**31), "-1", "0"]
TEXTS = ["", " ", "\0", "\ud800", "a\r\nb", "%", "\\", "'\"", "{0}", "../x", "\u200b", "🂡", "//["]
# Some letters grow when their case is folded, and so outgrow a column that they fitted.
TEXTS += ["x" * 61, "x" * 201, "x " * 3_000, "ß" * 60, "ﷺ" * 40, "ΐ" * 80, "[" * 5_000]
TEXTS += [json.dumps({"\0": {"\0": "\ud800"}})]  # for a field of a form that holds JSON
SHAPES = [None, True, [], {}, [None], [[]], [{}], ["x"], [2**63], {"": None}, {"x": {}}, {"²": 1}, {"\0": 1}]
SHAPES += [{str(2**63): 1}, {"0": 2**63}, ["x"] * 2_000, json.loads("[" * 90 + "]" * 90)]
WORDS = [*MOMENTS, *FIGURES, *TEXTS]
VALUES = [*NUMBERS, *WORDS, *SHAPES]


def suiting(shape):
    """Most values of the wrong type meet the same refusal, so a field of a known type gets few of them."""
    wrong = [None, [], {"x": {}}, "x", 2**63]
    if "enum" in shape or shape.get("type") == "boolean":
        return wrong
    if shape.get("format") in ("date", "date-time", "time"):
        return [*MOMENTS, *wrong]
    by_type = {"integer": NUMBERS, "number": NUMBERS, "string": [*TEXTS, "²", "NaN", "9" * 5_000]}
    return [*by_type[shape["type"]], *wrong] if shape.get("type") in by_type else VALUES


def places_in(value, place=()):
    yield place
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*place, key))


def at(value, place):
    return at(value[place[0]], place[1:]) if place else value


def replaced(value, place, new):
    if not place:
        return new
    copy = value.copy()
    copy[place[0]] = replaced(value[place[0]], place[1:], new) if place[1:] else new
    return copy
