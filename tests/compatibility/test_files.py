"""Each release's exported files, read by this one."""

import json

import pytest
from django.core.management import call_command

from decks.builder.exporting import about_export
from decks.builder.reading import read_deck_source
from decks.formats.models import Format
from engine.core import positions, records
from engine.core.replay import replay
from engine.core.walks import walk
from engine.rulesets import RULE_SETS
from foundation.files.text import Source
from tests.compatibility import story
from tests.compatibility.releases import RELEASES

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str)
LINES = {
    "vanguard-classic": {
        (4, "Wingal", "main"),
        (2, "Blaster Blade", "main"),
        (3, "Flogal", "main"),
        (1, "Flogal", "first-vanguard"),
        (1, "Kite", "main"),
    },
    "buddyfight": {
        (1, "Dragon World", "flag"),
        (1, "Jamadhar Dragon", "buddy"),
        (4, "Jamadhar Dragon", "main"),
    },
}


@pytest.mark.parametrize("kind", ["txt", "csv", "json"])
@pytest.mark.parametrize("slug", LINES)
def test_a_deck_export(db, release, slug, kind):
    source = Source(name := f"deck-{slug}.{kind}", release.read(name))
    lines = read_deck_source(source, Format.objects.named(slug)).lines
    assert {(line.count, line.name, line.zone) for line in lines} == LINES[slug]
    assert all(line.is_provisional == (line.name == "Kite") == (not line.printing) for line in lines)
    if kind == "json":
        about = about_export(source)
        assert (about.name, about.deck_format, about.notes) == ("Keepsake", slug, story.NOTES)


@pytest.mark.parametrize("name", ["results.csv", "event.json"])
def test_an_events_results(release, name, tmp_path, capsys):
    (tmp_path / name).write_bytes(release.read(name))
    call_command("standings", tmp_path / name, "--json")
    points = [(row["player"], row["points"]) for row in json.loads(capsys.readouterr().out)["standings"]]
    assert points == [("Ann", 9), ("Björn", 6), ("Cy", 3), ("大輔", 0)]


@pytest.mark.parametrize(("rules", "facts"), [("vanguard", 2), ("buddyfight", 2), ("farmilliar", 1)])
def test_a_position_leads_where_it_says(release, rules, facts):
    position = positions.decode(release.read(f"position-{rules}.json").decode(), RULE_SETS)
    walked = walk(RULE_SETS[rules], position)
    assert (walked.disagreements, len(walked.checks)) == ((), facts)
    assert len(position.actions) == len(story.POSITIONS[rules]["actions"])


@pytest.mark.parametrize("rules", story.RULE_SETS)
def test_a_record_replays_to_the_end_that_it_had(release, rules):
    text = release.read(f"record-{rules}.json").decode()
    written, record = json.loads(text), records.decode(text, RULE_SETS)
    result = replay(RULE_SETS[rules], record)
    assert (len(record.actions), len(record.events)) == (len(written["actions"]), len(written["events"]))
    assert result.first_illegal is None
    assert (result.outcome.winner, result.outcome.rule) == (
        written["outcome"]["winner"],
        written["outcome"]["rule"],
    )
