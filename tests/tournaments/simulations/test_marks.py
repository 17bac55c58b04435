"""A simulated result says so wherever it shows, and moves no rating."""

from datetime import date

import pytest

from foundation.accounts.actors import SYSTEM
from foundation.files.text import Source
from tests.tournaments.running import pair, win
from tests.tournaments.simulations.bots import sources
from tests.tournaments.test_simulations import simulate
from tournaments.events import exports, importing, services
from tournaments.leagues.ladders import ladders_of


def rated(organisation):
    ladders = ladders_of(organisation, teams=False)
    return {rung.contender.name for ladder in ladders for rung in ladder.rungs}


@pytest.mark.parametrize("is_simulated", [True, False])
def test_every_page_and_file_that_shows_the_result_marks_it(decked, client, is_simulated):
    match = pair(event := decked("AB", structure="cut-only")).matches.get()
    simulate(match, SYSTEM) if is_simulated else win(match, "A")
    services.finish_event(event=event, by=SYSTEM)
    at, seat = event.get_absolute_url(), match.a.seats.get()
    pages = [match.get_absolute_url(), match.a.get_absolute_url(), seat.player.get_absolute_url()]
    pages += [f"{at}{tab}" for tab in ("standings/", "bracket/", "share/", "projector/")]
    pages += [
        at,
        f"{at}export/standings.csv",
        f"{at}export/results.csv",
        f"/api/v1/matches/{match.pk}/",
        f"/g/{seat.link}/",
    ]
    answers = {page: client.get(page, follow=True) for page in pages}
    assert [page for page, answer in answers.items() if answer.status_code != 200] == []
    assert [
        page for page, each in answers.items() if ("simulated" in each.text.lower()) != is_simulated
    ] == []
    standings = client.get(f"{at}export/event.json").json()["standings"]
    assert [row["simulated"] for row in standings] == [is_simulated] * 2


@pytest.mark.parametrize("file", ["results.csv", "event.json"])
def test_no_rating_moves_even_after_an_export_and_an_import(decked, cast, file):
    played, simulated = pair(event := decked()).matches.all()
    win(played, played.a.name)
    simulate(simulated, SYSTEM)
    source = Source(file, exports.FILES[file](event).encode())
    copy = importing.import_event(
        source=source, name="Copy", format=event.format, date=date(2026, 1, 9), by=cast.outsider
    )
    assert sources(copy) == ["imported", "simulated"]
    assert rated(event.organisation) == rated(copy.organisation) == {played.a.name, played.b.name}
