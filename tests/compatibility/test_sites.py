"""Each release's embedded database and backup, opened by this one."""

import csv
import io
import json
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.test import Client, override_settings
from django.utils import timezone

from cardsite.set_up import set_up_embedded_database
from foundation.accounts.models import User
from foundation.jobs import runner
from tests.cardsite.world import undone
from tests.compatibility import story
from tests.compatibility.releases import RELEASES
from tests.places import Place
from tests.tournaments.online import sitting
from tournaments.events import roster
from tournaments.events.models import Match, Player, Seat
from tournaments.leagues.deadlines import move_deadline
from tournaments.leagues.models import Season
from tournaments.online.models import Table

pytestmark = pytest.mark.database
SAMPLES = [(release, kind) for release in RELEASES for kind in ("database", "backup")]


@pytest.fixture(scope="module", params=SAMPLES, ids=lambda sample: "{}-{}".format(*sample))
def opened(request, tmp_path_factory, django_db_blocker):
    (release, kind), folder = request.param, partial(tmp_path_factory.mktemp, "home")
    with django_db_blocker.unblock(), Place(folder(), embedded=kind == "database") as place, place.inside():
        if kind == "backup":
            call_command("restore", release.backup)
        else:
            place.file.write_bytes(release.read("site.sqlite3"))
            set_up_embedded_database()
        yield release


@pytest.fixture
def known(opened):
    with undone():
        yield opened.known


@pytest.fixture
def api(known):
    def get(path):
        response = Client(headers={"Authorization": f"Bearer {known['token']}"}).get(f"/api/v1/{path}")
        assert response.status_code == 200, path
        return response.json()

    return get


def names_found(api, query):
    return [card["name"] for card in api(f"cards/vanguard/?q={query}")["results"]]


@override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.PBKDF2PasswordHasher"])
def test_a_password_signs_in(known):
    assert Client().login(username="keeper", password=story.PASSWORD)


def test_a_token_reads_its_owners_private_deck(api, known):
    assert api("people/me/")["username"] == "keeper"
    deck = api(f"decks/{known['deck-vanguard-classic']}/export/json/")
    assert (deck["name"], deck["notes"]) == ("Keepsake", story.NOTES)
    assert {"count": 4, "name": "Wingal"}.items() <= next(c for c in deck["cards"] if c["count"] == 4).items()


def test_the_standings_are_those_of_the_results(known):
    table = csv.DictReader(
        io.StringIO(Client().get(f"/events/{known['cup']}/export/standings.csv").text.lstrip("\ufeff"))
    )
    points = [(row["player"], row["points"]) for row in table]
    assert points == [("Ann", "9"), ("Björn", "6"), ("Cy", "3"), ("大輔", "0")]


def test_an_imported_card_is_found_by_its_text(api):
    assert names_found(api, "marshlight") == ["Lantern Heron"]


def test_a_guests_link_opens_their_seat(known):
    stranger, page = Client(), f"/seats/{known['guest_seat']}/"
    assert stranger.get(page).status_code != 200
    stranger.get(f"/g/{known['guest_link']}/")
    assert "Zoë" in stranger.get(page).text


def test_a_seats_result_a_deck_check_and_a_merged_name_are_kept(known):
    boards = Match.objects.get(pk=known["trios-match"]).boards.exclude(source="")
    assert [(each.number, {str(each.a), str(each.b)}) for each in boards] == [(2, {"Jo", "Max"})]
    assert Seat.objects.get(pk=known["checked-seat"]).deck_checks.get().faults == ["A marked sleeve."]
    kit = Player.objects.get(pk=known["kit"])
    assert roster.known_as(Player, kit.organisation, ["Kitt"]) == {"Kitt": kit}


def test_a_fixture_that_missed_its_deadline_opens_again_when_that_is_moved(known):
    season, keeper = Season.objects.get(code=known["lapsed-league"]), User.objects.get(username="keeper")
    assert move_deadline(season=season, number=1, due=timezone.now() + timedelta(days=7), by=keeper) == 1


def test_an_unfinished_job_goes_on_with_its_file(api, known):
    assert names_found(api, "emeraude") == []
    runner.run(known["job"])
    assert names_found(api, "emeraude") == ["Émeraude Crane"]


def test_a_live_game_goes_on(known):
    table = Table.objects.get(code=known["table"])
    later = sitting.play(table, [User.objects.get(username="keeper")], 3)
    assert (table.version >= 5, later.version >= table.version + 3, later.stage) == (True, True, "playing")


@pytest.mark.parametrize("rules", story.RULE_SETS)
def test_a_stored_game_is_its_record(api, known, opened, rules):
    record = json.loads(opened.read(f"record-{rules}.json"))
    assert api(f"games/{known[f'game-{rules}']}/record/")["actions"] == record["actions"]


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("/cases/{online_case}/", "&lt;b&gt;Eve.txt"),
        ("/cases/{decided_case}/", "&lt;b&gt;Eve"),
        ("/lab/{study}/", "&lt;b&gt;Deck"),
        ("/leagues/{season}/", "Kim"),
        ("/leagues/{league}/", "opponent"),
        ("/pads/{own_pad}/", "&lt;b&gt;Eve"),
        ("/rulings/{ruling}/", "&lt;b&gt;Card"),
        ("/events/{trios}/players/", "&lt;b&gt;Eve"),
    ],
)
def test_the_rest_of_the_site_is_there(known, page, words):
    owner = Client()
    owner.force_login(User.objects.get(username="player" if "{study}" in page else "owner"))
    assert words in owner.get(page.format(**known)).text
