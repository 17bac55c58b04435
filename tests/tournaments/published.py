"""Real events' standings as their sites published them, and the few ways in which ours may differ."""

import csv
from itertools import groupby

import pytest

from tests.data import shared

EVENTS = {
    "cobra-035": 35,
    "cobra-090": 90,
    "melee-009": 9,
    "melee-026": 26,
    "melee-064": 64,
    "melee-134": 134,
    "melee-262": 262,
    "melee-323": 323,
    "melee-384": 384,
    "melee-609": 609,
    "topdeck-092": 92,
    "topdeck-trios-017": 17,
}
TOP_EIGHT_BY_THE_CUT = {"melee-262", "melee-384", "topdeck-092", "topdeck-trios-017"}
GW_WITHOUT_THE_FLOOR = "melee-609"
MISORDERED = {"melee-323": 12}


def results_path(event):
    return shared(f"events/{event}.results.csv")


def system_of(event):
    return "sos" if event.startswith("cobra") else "omw"


def floor_of(event):
    return "0.33" if event.startswith("topdeck") else "1/3"


def assert_as_published(event, rows):
    """`rows` are dicts with the columns of `cardsite standings`, best first, holding text or numbers."""
    published = list(csv.DictReader(shared(f"events/{event}.standings.csv").read_text().splitlines()))
    assert [int(row["rank"]) for row in rows] == list(range(1, EVENTS[event] + 1))
    assert sorted(row["player"] for row in rows) == sorted(row["player"] for row in published)
    columns = [column for column in list(published[0])[2:] if published[0][column]]
    ours = {row["player"]: [float(row[column]) for column in columns] for row in rows}
    for row in published:
        if event == GW_WITHOUT_THE_FLOOR:
            row["gw"] = max(float(row["gw"]), 1 / 3)
        assert ours[row["player"]] == pytest.approx([float(row[column]) for column in columns], abs=1e-6), row

    # Players whose figures are all the same may stand either way round.
    our_order, their_order = ([ours[row["player"]] for row in table] for table in (rows, published))
    if event in TOP_EIGHT_BY_THE_CUT:
        their_order[:8] = sorted(their_order[:8], reverse=True)
    if event == GW_WITHOUT_THE_FLOOR:  # which also ordered those who, with the floor, are level until OGW
        level = groupby(their_order, key=lambda figures: figures[:3])
        their_order = [figures for _, run in level for figures in sorted(run, reverse=True)]
    moved = [rank for rank, (a, b) in enumerate(zip(our_order, their_order, strict=True), 1) if a != b]
    assert len(moved) == MISORDERED.get(event, 0), moved
