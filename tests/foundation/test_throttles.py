import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from html import unescape
from pathlib import Path
from threading import Barrier
from urllib.parse import unquote

import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client, RequestFactory

from foundation.accounts import guessing
from foundation.accounts.actors import SYSTEM
from foundation.accounts.models import User
from foundation.accounts.services import create_token
from foundation.accounts.tasks import clear_away
from foundation.jobs.models import Job
from foundation.jobs.services import enqueue
from foundation.throttles import counting, limits
from foundation.throttles.counting import Throttled, network_of, spend
from foundation.throttles.limits import Limit
from foundation.throttles.models import Allowance
from tests.data import TD01
from tournaments.simulations.jobs import Simulate

PASSWORD = "stand-up-the-vanguard"
HERE, ELSEWHERE = "127.0.0.1", "192.0.2.7"
THREE_A_MINUTE = Limit("taps", "account", 3, timedelta(minutes=1))
DECK = {"name": 'Knights & "Dragons"', "format": "vanguard-classic", "visibility": "private", "text": TD01}


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    """Time passes only when a test says so."""
    now = [1_800_000_000.0]
    monkeypatch.setattr(counting, "time", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


def use_up(limit, who, leaving=0):
    Allowance.objects.filter(key=counting._key(limit, who)).delete()
    spend(limit, who, limit.most - leaving)


def sign_in(name, password=PASSWORD, client=None, address=HERE):
    return (client or Client()).post("/sign-in/", {"login": name, "password": password}, REMOTE_ADDR=address)


def test_an_allowance_is_used_at_once_and_comes_back_evenly(db, wait):
    for _ in range(3):
        spend(THREE_A_MINUTE, "ada")
    with pytest.raises(Throttled, match=r"too many taps\. Try again in 20 seconds"):
        spend(THREE_A_MINUTE, "ada")
    spend(THREE_A_MINUTE, "bo")
    wait(20)
    spend(THREE_A_MINUTE, "ada")
    wait(5)
    with pytest.raises(Throttled, match="15 seconds"):
        spend(THREE_A_MINUTE, "ada")
    wait(3600)  # and nothing is saved up beyond the limit
    spend(THREE_A_MINUTE, "ada", 3)
    with pytest.raises(Throttled):
        spend(THREE_A_MINUTE, "ada")


def test_connections_that_race_get_just_the_allowance(transactional_db):
    limit, start = THREE_A_MINUTE._replace(most=10), Barrier(6)

    def grab(_):
        start.wait()
        got = 0
        for _ in range(5):
            try:
                spend(limit, "ada")
                got += 1
            except Throttled:
                pass
        connection.close()
        return got

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(grab, range(6))) == 10


def test_clearing_away_forgets_only_what_has_run_out(db, wait):
    spend(THREE_A_MINUTE, "ada")
    use_up(THREE_A_MINUTE, "bo")
    Session.objects.create(session_key="old", expire_date="2020-01-01T00:00Z")
    Session.objects.create(session_key="new", expire_date="2220-01-01T00:00Z")
    wait(21)
    clear_away()
    assert (Allowance.objects.count(), Session.objects.get().pk) == (1, "new")
    with pytest.raises(Throttled):
        spend(THREE_A_MINUTE, "bo", 2)


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:a:b:c:d", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("nonsense", ""),
    ],
)
def test_a_network_is_an_ipv4_address_or_an_ipv6_prefix(address, network):
    request = RequestFactory().get("/", REMOTE_ADDR=address, HTTP_X_FORWARDED_FOR="198.51.100.1")
    assert network_of(request) == network


@pytest.mark.parametrize("name", ["ada", "nobody"])
def test_guessing_a_password_stops_however_the_name_is_spelt(db, wait, name):
    User.objects.create_user("ada", password=PASSWORD)
    assert {sign_in(each, "wrong").status_code for each in [name, f" {name.upper()}"] * 5} == {200}
    refused = sign_in(name)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert "Try again in 60 seconds" in refused.text
    assert f'value="{name}"' in refused.text
    assert PASSWORD not in refused.text
    assert sign_in("ada", address=ELSEWHERE).status_code == 302
    wait(60)
    assert sign_in("ada").status_code == 302


def test_the_right_password_is_not_held_against_an_account(db):
    User.objects.create_user("ada", password=PASSWORD)
    assert {sign_in("ada").status_code for _ in range(12)} == {302}


def test_a_stranger_in_the_room_cannot_lock_the_organiser_out(db):
    organiser, laptop = User.objects.create_user("organiser", password=PASSWORD), Client()
    sign_in("organiser", client=laptop)
    laptop.post("/sign-out/")
    use_up(limits.WRONG_PASSWORDS_ANYWHERE, guessing._mark("organiser"), leaving=1)
    assert sign_in("organiser", "wrong", address=ELSEWHERE).status_code == 200
    assert sign_in("organiser").status_code == 429  # even from an address that has made no guess
    for limit in (limits.SIGN_INS, limits.VISITORS_CHANGES):
        use_up(limit, HERE)
    strangers = Client()
    sign_in(User.objects.create_user("eve", password=PASSWORD).username, client=strangers, address=ELSEWHERE)
    strangers.post("/sign-out/")
    assert sign_in("organiser", client=strangers).status_code == 429
    assert sign_in("organiser", client=laptop).status_code == 302
    assert laptop.post("/account/", {"name": "script"}).status_code == 200
    assert organiser.api_tokens.count() == 1


def test_a_room_of_a_thousand_fits_within_every_limit_by_network(event):
    """What four players use is counted, and 250 times that must fit."""
    for number in range(4):
        phone, name = Client(), f"player{number}"
        for password in ("password", PASSWORD):
            phone.post("/sign-up/", {"username": name, "password1": password, "password2": password})
        for password in ("typo", "typo2", PASSWORD):
            last = sign_in(name, password)
        assert last.status_code == 302
        assert Client().post(f"/events/{event.code}/sign-up/", {"name": f"Guest {number}"}).status_code == 302
    for limit in (limits.SIGN_INS, limits.SIGN_UPS, limits.GUEST_ENTRIES, limits.VISITORS_CHANGES):
        used = Allowance.objects.get(key=counting._key(limit, HERE)).whole_at - counting.time()
        assert 0 < used * 250 < limit.period.total_seconds(), limit


def test_signing_up_is_throttled_and_keeps_the_name(db, client):
    use_up(limits.SIGN_UPS, HERE)
    refused = client.post("/sign-up/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD})
    assert (refused.status_code, refused["Retry-After"]) == (429, "44")  # a day over 2,000
    assert 'value="ada"' in refused.text
    assert not User.objects.exists()


def test_an_open_session_cannot_guess_its_password(db, as_user):
    client = as_user(User.objects.create_user("ada", password=PASSWORD))
    new = {"oldpassword": "wrong", "password1": "another-password", "password2": "another-password"}
    assert [client.post("/account/password/", new).status_code for _ in range(11)] == [200] * 10 + [429]


def test_a_page_keeps_what_was_typed_and_sends_it_again(cast, as_user, wait):
    client = as_user(cast.player)
    use_up(limits.CHANGES, cast.player.pk)
    refused = client.post("/decks/new/", DECK)
    assert (refused.status_code, refused["Retry-After"]) == (429, "1")
    kept = {
        k: unescape(v) for k, v in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', refused.text)
    }
    assert kept == DECK
    wait(1)
    assert client.post("/decks/new/", kept).status_code == 302


def test_scripts_and_the_api_are_told_how_long(cast, client, as_user):
    bearer = {"Authorization": f"Bearer {create_token(name='script', by=cast.player)[1]}"}
    use_up(limits.CHANGES, cast.player.pk)
    message = "There have been too many changes. Try again in 1 second."
    api = client.post("/api/v1/decks/", DECK, headers=bearer)
    assert (api.status_code, api["Retry-After"], api.json()) == (429, "1", {"detail": message})
    htmx = as_user(cast.player).post("/decks/new/", DECK, headers={"HX-Request": "true"})
    assert (htmx.status_code, htmx.text, unquote(htmx["X-Refusal"])) == (429, message, message)
    assert as_user(cast.opponent).post("/api/v1/decks/", DECK).status_code == 201


def test_another_sites_form_is_never_offered_again(cast):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.player)
    use_up(limits.CHANGES, cast.player.pk)
    assert client.post("/decks/new/", DECK).status_code == 403


def test_a_large_upload_counts_as_several_and_is_asked_for_again(cast, as_user):
    def upload(size):
        return as_user(cast.player).post(
            "/games/upload/", {"file": SimpleUploadedFile("a.json", b"x" * size)}
        )

    use_up(limits.UPLOADS, cast.player.pk, leaving=2)
    refused = upload(2_000_000)
    assert (refused.status_code, "Choose a.json again" in refused.text) == (429, True)
    assert [upload(10).status_code for _ in range(3)] == [200, 200, 429]
    assert as_user(cast.player).post("/decks/new/", DECK | {"text": "x" * 100_000}).status_code == 429
    assert as_user(cast.player).post("/decks/new/", DECK).status_code == 302


def test_jobs_are_counted_unless_the_site_or_its_owner_asks(cast):
    for who in (cast.player, cast.owner):
        use_up(limits.JOBS, who.pk)
    use_up(limits.VISITORS_JOBS, "")
    for who in (cast.player, AnonymousUser()):
        with pytest.raises(Throttled, match="too many jobs"):
            enqueue(Simulate, title="Refused", by=who)
    for who in (cast.opponent, cast.owner, SYSTEM):
        enqueue(Simulate, title="Taken", by=who)
    assert [job.title for job in Job.objects.all()] == ["Taken"] * 3


def test_a_guest_who_has_entered_plays_on_when_the_room_is_throttled(event, cast, as_user):
    guest, entrance = Client(), f"/events/{event.code}/sign-up/"
    guest.post(entrance, {"name": "Ann"})
    use_up(limits.GUEST_ENTRIES, HERE)
    assert Client().post(entrance, {"name": "Bo"}).status_code == 429
    assert as_user(cast.player).post(entrance).status_code == 302
    use_up(limits.VISITORS_CHANGES, HERE)
    assert Client().post("/decks/new/", DECK).status_code == 429
    assert guest.post("/decks/new/", DECK).status_code == 302


def test_wrong_secrets_are_throttled_and_right_ones_are_not(new_event, cast, client):
    link = new_event(["Ann"]).entries.get().seats.get().link
    token = create_token(name="script", by=cast.player)[1]
    use_up(limits.WRONG_SECRETS, HERE, leaving=1)
    assert client.get("/g/guessed/").status_code == 404
    for path in ("/g/x/", "/welcome/x/", "/join/x/", "/password/new/x/", "/password/by-email/1/x/"):
        assert client.get(path).status_code == 429, path
    asked = [client.get("/api/v1/people/me/", headers={"Authorization": f"Bearer {t}"}) for t in ("x", token)]
    assert [each.status_code for each in asked] == [429, 200]
    assert client.get(f"/g/{link}/").status_code == 302


def test_one_link_cannot_make_sessions_without_end(new_event, client):
    link = new_event(["Ann"]).entries.get().seats.get().link
    use_up(limits.LINK_OPENINGS, link, leaving=1)
    assert [each.get(f"/g/{link}/").status_code for each in (client, Client(), client)] == [302, 429, 302]
    assert Session.objects.count() == 1


def test_reading_touches_no_throttle(match, cast, as_user):
    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    client, statements = as_user(cast.player), []
    with connection.execute_wrapper(note):  # on PostgreSQL, Django's own log lacks the text of some
        for path in ("/", f"/events/{match.event.code}/me/", f"/api/v1/matches/{match.pk}/"):
            assert client.get(path).status_code == 200
    assert statements
    assert [each for each in statements if "throttles" in each] == []


def test_the_manual_has_the_same_table():
    periods = {600: "10 minutes", 3600: "an hour", 86400: "a day"}
    manual = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text()
    table = manual.partition("## Throttles")[2].partition("\n## ")[0]
    assert re.findall(r"^\| (.+) \| (.+) \| ([\d,]+) \| (.+) \|$", table, re.MULTILINE) == [
        (each.what, each.of_each, f"{each.most:,}", periods[each.period.total_seconds()])
        for each in vars(limits).values()
        if isinstance(each, Limit)
    ]
