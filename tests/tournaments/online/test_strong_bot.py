import pytest

from decks.builder.starters import starters_of
from engine.rulesets import RULE_SETS
from foundation.jobs.models import Job
from tests.tournaments.online.sitting import format_of, play
from tournaments.online import pacing, tasks
from tournaments.online.models import Table


@pytest.mark.parametrize("rule_set", ["buddyfight", "vanguard-tag"])
def test_the_lobby_seats_strong_bots_who_play_a_move_a_job_when_they_are_slow(
    cast, client, rule_set, monkeypatch
):
    monkeypatch.setattr(RULE_SETS[rule_set].foresight, "playouts", 4)
    monkeypatch.setattr(tasks, "MAX_BOT_SECONDS", 0)
    format_ = format_of(rule_set)
    client.force_login(cast.player)
    slug = next(iter(starters_of(format_.of_game)))
    client.post(f"/play/new/{format_.slug}/bots/", {"deck": slug, "bot": "strong"})
    table = Table.objects.get()
    assert {chair.bot for chair in table.seated[1:]} == {"strong"}
    table = play(table, [cast.player], count=12)
    assert table.stage in ("playing", "over")
    moves = [job.result["moves"] for job in Job.objects.filter(kind=pacing.BOT_MOVES)]
    assert set(moves) == {1}
