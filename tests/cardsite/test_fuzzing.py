"""A short, seeded part of benchmarks/fuzzing.py."""

import random

import pytest

from tests.cardsite.world import ROUTES
from tests.fuzzing.api import ApiFuzzer
from tests.fuzzing.pages import PageFuzzer
from tests.fuzzing.readers import ReaderFuzzer


@pytest.fixture
def api(world):
    return ApiFuzzer(world)


def test_every_operation_succeeds_and_answers_as_the_document_says(api):
    for operation in api.operations:
        api.send_as_written(operation)
    assert not api.findings.faults, str(api.findings)
    assert [each.label for each in api.operations if not api.findings.accepted[each.label]] == []


def test_no_request_to_the_api_is_a_server_error_or_gets_an_undocumented_answer(api):
    chance = random.Random(1)
    for operation in chance.sample([each for each in api.operations if each.body], 8):
        api.send_generated(operation, count=10, seed=1)
    for request in chance.sample([r for each in api.operations for r in api.hostile_requests(each)], 300):
        api.send(*request)
    assert not api.findings.faults, str(api.findings)
    assert 0 < api.findings.accepted.total() < api.findings.tried.total()


def test_an_answer_that_departs_from_the_document_is_found(api, monkeypatch):
    monkeypatch.setattr("decks.cards.models.Clan.nations_in", lambda game: ["Kagero"])
    api.send_as_written(api.operation_at("GET", "/api/v1/clans/vanguard/"))
    [fault] = api.findings.faults
    assert "violates schema" in fault


def test_no_field_of_a_page_is_a_server_error(world):
    pages, chance = PageFuzzer(world), random.Random(1)
    for route in chance.sample(ROUTES, 100):
        requests = list(pages.hostile_requests([route]))
        for request in chance.sample(requests, min(2, len(requests))):
            pages.send(*request)
    assert not pages.findings.faults, str(pages.findings)
    assert pages.findings.accepted.total()


def test_a_damaged_file_is_read_or_refused(world):
    readers, chance = ReaderFuzzer(), random.Random(1)
    for target in [*readers.targets] * 15:
        readers.try_one(target, chance)
    assert not readers.findings.faults, str(readers.findings)
    assert 0 < readers.findings.accepted.total() < readers.findings.tried.total()
