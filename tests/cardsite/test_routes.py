"""Every route, as each kind of user. A route that is missing from `routes` fails the test."""

import re
from urllib.parse import quote, urlsplit

import pytest
from django.core.management import call_command
from django.urls import URLResolver, get_resolver, resolve

from tests.cardsite.routes import EVERYONE, USERS
from tests.cardsite.routes.accounts import PASSWORD
from tests.cardsite.world import PARTS, ROUTES, fields_read, routes_of

each_part = pytest.mark.parametrize("part", PARTS.values(), ids=PARTS)
ELSEWHERE = "elsewhere.invalid"


def answers_to(world, line, allowed, data):
    """By role. In the API, a token gets what its owner's session does, whether that is much or nothing."""
    answers = {role: world.ask(role, line, data) for role in EVERYONE}
    if " /api/" in line:
        for role in (max(some) for some in (USERS & allowed, USERS - allowed) if some):
            by_token, by_session = world.ask(role, line, data, by_token=True), answers[role]
            assert by_token.response.status_code == by_session.response.status_code, (line, role)
            assert by_token.written ^ by_session.written <= {"accounts_apitoken"}, (line, role)
    return answers


def roles(answers, that):
    return {role for role, answer in answers.items() if that(answer)}


@each_part
def test_who_may_read(world, part):
    for line, allowed, data in part.READS:
        answers = answers_to(world, line, allowed, data)
        assert roles(answers, lambda answer: answer.response.status_code == 200) == allowed, line
        assert roles(answers, lambda answer: answer.changed) == set(), line
        may_write = set() if line.startswith("GET") else allowed
        assert roles(answers, lambda answer: answer.written) <= may_write, line
        for role, answer in answers.items():
            assert_safe(answer.response)
            assert secrets_in(answer.response, role, world, line) == set(), (line, role)


@each_part
def test_who_may_change(world, part):
    quiet = getattr(part, "QUIET_CHANGES", ())
    for route in (*part.CHANGES, *quiet):
        line, allowed, data = route
        answers = answers_to(world, line, allowed, data)
        assert route in quiet or roles(answers, lambda answer: answer.changed) == allowed, line
        assert roles(answers, lambda answer: answer.written) == allowed, line
        assert all(answers[role].response.status_code < 400 for role in allowed), line
        for role, answer in answers.items():
            assert secrets_in(answer.response, role, world, line, data) == set(), (line, role)


def secrets_in(response, role, world, *asked):
    """Those that are not this role's to know. What the request itself named may come back."""
    said = response.getvalue().decode(errors="replace") + response.get("Location", "")
    return {
        name
        for part in PARTS.values()
        for name, knowers in getattr(part, "SECRETS", {}).items()
        if role not in knowers and f"{{{name}}}" not in str(asked) and world.known[name] in said
    }


@pytest.mark.parametrize(
    ("name", "role", "path"),
    [
        ("guest_link", "judge", "/api/v1/seats/{guest_seat}/"),
        ("private_deck", "player", "/decks/"),
        ("penalty_reason", "player", "/api/v1/penalties/{api_penalty}/"),
        ("statement_text", "opponent", "/cases/{decided_case}/"),
        ("chat_line", "player", "/api/v1/tables/{tag_table}/"),
        ("e_mail_address", "player", "/account/"),
    ],
)
def test_a_secret_would_be_noticed_where_it_shows(world, name, role, path):
    assert name in secrets_in(world.ask(role, f"GET {path}", {}).response, "visitor", world)


def assert_safe(response):
    assert response.status_code in (200, 302, 401, 403, 404)
    assert "default-src 'none'; script-src 'self'; style-src 'self'" in response["Content-Security-Policy"]
    if response["Content-Type"].startswith("text/html"):
        assert not re.search(
            r"<b>(Cup|Deck|Eve|Token|Card|Format)|<script(?![^>]* src=)|<style| style=| on\w+=", response.text
        )


@each_part
def test_no_change_can_be_ridden_from_another_site(world, part):
    """Neither without the CSRF token, nor by a link that holds the form's fields."""
    for line, allowed, data in routes_of(part):
        method, path = line.split()
        if method != "GET" and allowed:
            role = min(allowed & USERS or allowed)
            forged = world.ask(role, line, data, enforce_csrf_checks=True)
            assert (forged.response.status_code, forged.written) == (403, set()), line
            fields = "&".join(f"{name}={value}" for name, value in data.items() if is_word(value, world))
            linked = world.ask(role, f"GET {path}{'&' if '?' in path else '?'}{quote(fields, '={}&')}", {})
            assert linked.written == set(), line


def is_word(value, world):
    return isinstance(value := world.fill(value), str | int) and not re.search(r"\s", str(value))


@each_part
def test_no_page_leads_to_another_site(world, part):
    for line, allowed, data in routes_of(part):
        if " /api/" not in line and (line.startswith("POST") or "visitor" not in allowed):
            for role in {"visitor", min(allowed or USERS)}:
                lure = f"//{ELSEWHERE}/"
                asked, sent = f"{line}{'&' if '?' in line else '?'}next={lure}", {"next": lure, "back": lure}
                response = world.ask(role, asked, data | sent, headers={"Referer": lure}).response
                assert ELSEWHERE not in urlsplit(response.get("Location", "")).netloc, line
                assert f'href="{lure}'.encode() not in response.getvalue(), line


@pytest.mark.parametrize("lure", ["//{}/", "https://{}/", "/\\{}/", "///{}/", "/\t/{}/", "https:{}"])
def test_signing_in_leads_only_to_this_site(world, lure):
    sent = {"login": "regular", "password": PASSWORD, "next": lure.format(ELSEWHERE)}
    assert world.ask("visitor", "POST /sign-in/", sent).response["Location"] == "/"


def test_a_button_that_is_told_of_no_real_page_leads_home(world):
    answer = world.ask("organiser", "POST /events/{running}/simulations/{order}/stop/", {"back": "word"})
    assert (answer.changed, answer.response["Location"]) == (True, "/")


@each_part
def test_nonsense_is_never_a_server_error(world, part):
    for line, allowed, data in routes_of(part):
        for nonsense in (None, "", "\0", "9" * 30, ["x"], -1) if data else ():
            for field in data:
                given = {k: v for k, v in (data | {field: nonsense}).items() if v is not None}
                assert world.ask(min(allowed), line, given).response.status_code < 500
        for nonsense in ("9" * 30, "%00", "x") if "{" in line else ():
            answer = world.ask("owner", re.sub(r"\{\w+\}", nonsense, line), data)
            assert answer.response.status_code in (400, 404), line


def operations(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from operations(pattern.url_patterns)
        elif api_view := getattr(pattern.callback, "cls", None):
            methods = getattr(pattern.callback, "actions", None) or [
                m for m in api_view.http_method_names if hasattr(api_view, m)
            ]
            yield from (
                (pattern.callback, pattern.name, m.upper()) for m in methods if m not in ("head", "options")
            )
        else:
            yield pattern.callback, pattern.name, "page"


def match_of(line, world):
    return resolve(world.filled(line, {})[1].partition("?")[0])


def test_no_route_is_missing(world):
    known = {
        (match_of(line, world).func, line.split()[0] if " /api/" in line else "page") for line, _, _ in ROUTES
    }
    assert [
        (name, method)
        for view, name, method in operations(get_resolver().url_patterns)
        if (view, method) not in known
    ] == []


def test_a_page_that_both_shows_and_takes_a_form_has_a_line_for_each(world):
    pages = {
        (match_of(line, world).url_name, line.split()[0]): (line.split()[1], min(allowed & USERS or allowed))
        for line, allowed, _ in ROUTES
        if allowed and " /api/" not in line
    }
    missing = []
    for (name, _), (path, role) in pages.items():
        if (name, "GET") not in pages and world.ask(role, f"GET {path}", {}).response.status_code == 200:
            missing.append(f"GET {path}")
        if (name, "POST") not in pages:
            with fields_read() as shown:
                world.ask(role, f"GET {path}", {})
            with fields_read() as taken:
                answer = world.ask(role, f"POST {path}", {})
            if taken - shown or answer.written:
                missing.append(f"POST {path}")
    assert not missing, "\n".join(missing)


def test_the_openapi_document_is_valid_and_needs_no_guesses(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/matches/{id}/simulation/" in (tmp_path / "schema.yml").read_text()


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
