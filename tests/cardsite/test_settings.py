"""Settings from the environment, and what follows from them."""

import json
import logging
import os
import runpy

import pytest

from cardsite.checks import check_hosting
from cardsite.environment import BadSetting
from cardsite.logs import HideAddresses
from tests.site import Site

PUBLIC = {"CARDSITE_URL": "https://cards.example.org", "CARDSITE_PROXIES": "1"}
# Neither is connected to.
SERVICES = {
    "DATABASE_URL": "postgres://cardsite@127.0.0.1:1/cards",
    "CELERY_BROKER_URL": "redis://127.0.0.1:1",
}


@pytest.fixture
def read(monkeypatch):
    def settings_from(**variables):
        monkeypatch.setattr(os, "environ", {"CARDSITE_HOME": os.environ["CARDSITE_HOME"]} | variables)
        return runpy.run_module("cardsite.settings", alter_sys=False)

    return settings_from


@pytest.fixture
def configure(read, settings):
    def use(**variables):
        usual, given = read(), read(**variables)
        for name in {*filter(str.isupper, given)} - {"DATABASES", "LOGGING"}:
            if given[name] != usual[name] or name.startswith("EMBEDDED"):
                setattr(settings, name, given[name])

    return use


pytestmark = pytest.mark.filterwarnings("ignore:'cardsite.settings' found in sys.modules")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CARDSITE_URL", "cards.example.org"),
        ("CARDSITE_URL", "https://example.org/cards/"),
        ("CARDSITE_URL", "https://example.org:http"),
        ("CARDSITE_URL", "https://"),
        ("CARDSITE_URL", '"https://example.org"'),
        ("CARDSITE_ALLOWED_HOSTS", "https://example.org"),
        ("CARDSITE_PROXIES", "yes"),
        ("CARDSITE_WEB_PROCESSES", "0"),
        ("CARDSITE_DEBUG", "maybe"),
        ("CARDSITE_TIME_ZONE", "Europe"),
        ("CARDSITE_TIME_ZONE", "Mars/Olympus"),
        ("CARDSITE_LOG_LEVEL", "loud"),
        ("CARDSITE_CARD_LISTS_MIRROR", "example.org"),
        ("CARDSITE_EMAIL_URL", "imap://me:hunter2@example.org"),
        ("CARDSITE_EMAIL_URL", "smtps://me:hunter2/x@example.org"),
        ("CARDSITE_EMAIL_FROM", "Our League"),
        ("CARDSITE_EMAIL_FROM", "a@example.org\nBcc: b@example.org"),
        ("DATABASE_URL", "mysql://me:hunter2@example.org/cards"),
        ("DATABASE_URL", "postgres://me:hunter2#x@example.org/cards"),
        ("DATABASE_URL", "postgres://me:hunter2@example.org"),
        ("CELERY_BROKER_URL", "example.org:6379"),
        ("CELERY_BROKER_URL", "redis://:hunter2@example.org/cards"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_never_repeated(read, name, value):
    with pytest.raises(BadSetting, match=rf"^{name} must be [^\n]+\.$") as refusal:
        read(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_bad_value_ends_a_command_with_one_line(tmp_path):
    done = Site(tmp_path).run("serve", CARDSITE_PROXIES="many")
    assert (done.returncode, done.stderr) == (2, "CARDSITE_PROXIES must be a number from 0 to 9.\n")


@pytest.mark.parametrize(
    ("variables", "cause"),
    [({"CARDSITE_PROXIES": "many"}, "must be a number from 0 to 9"), ({}, "file is not a database")],
)
def test_a_script_hears_in_json_why_a_command_could_not_begin(tmp_path, variables, cause):
    (tmp_path / "cardsite.sqlite3").write_text("A shopping list\n" * 100)
    done = Site(tmp_path).run("backup", "site.backup", "--json", **variables)
    assert done.returncode == 2
    assert cause in json.loads(done.stdout)["error"]


def test_a_secret_key_that_cannot_be_opened_ends_a_command_with_one_line(tmp_path):
    (key := tmp_path / "secret-key").mkdir()  # which not even root can open
    done = Site(tmp_path).run("check")
    assert (done.returncode, done.stderr) == (2, f"{key} cannot be opened for writing: Is a directory.\n")


@pytest.mark.parametrize(
    ("url", "demand"),
    [
        ("rediss://127.0.0.1:1/0", "CERT_REQUIRED"),
        ("rediss://127.0.0.1:1/0?ssl_cert_reqs=none", "CERT_NONE"),
        ("redis://127.0.0.1:1/0", "no TLS"),
    ],
)
def test_the_certificate_of_redis_is_checked(tmp_path, url, demand):
    script = "from cardsite.celery import app; tls = app.connection_for_write().ssl"
    script += "; print(tls['ssl_cert_reqs'].name if tls else 'no TLS')"
    done = Site(tmp_path).run("shell", "--no-imports", "-c", script, **SERVICES | {"CELERY_BROKER_URL": url})
    assert (done.stdout, done.stderr) == (f"{demand}\n", "")


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        (" HTTPS://Cards.Example.org:443/ ", "https://cards.example.org", "cards.example.org"),
        ("https://bücher.example:8443", "https://xn--bcher-kva.example:8443", "xn--bcher-kva.example"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000", "[fd00::1]"),
    ],
)
def test_the_address_is_read_as_a_browser_writes_it(read, given, origin, host):
    settings = read(CARDSITE_URL=given)
    assert (settings["CSRF_TRUSTED_ORIGINS"], settings["ALLOWED_HOSTS"][-1]) == ([origin], host)


def test_a_secret_key_is_taken_as_it_is(read):
    assert read(CARDSITE_SECRET_KEY="$tarts-like-a-variable")["SECRET_KEY"] == "$tarts-like-a-variable"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail", (25, False, False, "", "")),
        ("smtp+tls://me%40example.org:a+b%2F@mail", (587, True, False, "me@example.org", "a+b/")),
        ("smtps://me@example.org:007@mail:2465", (2465, False, True, "me@example.org", "007")),
    ],
)
def test_the_mail_server(read, url, expected):
    settings = read(CARDSITE_EMAIL_URL=url, **PUBLIC)
    names = ("PORT", "USE_TLS", "USE_SSL", "HOST_USER", "HOST_PASSWORD")
    assert tuple(settings[f"EMAIL_{name}"] for name in names) == expected
    assert (settings["SENDS_EMAIL"], read()["SENDS_EMAIL"]) == (True, False)
    with pytest.raises(BadSetting, match="CARDSITE_URL must be set"):
        read(CARDSITE_EMAIL_URL=url)


@pytest.mark.parametrize(
    ("variables", "found"),
    [
        ({}, []),
        (PUBLIC | SERVICES, []),
        ({"CARDSITE_URL": "https://cards.example.org"}, ["cardsite.E001"]),
        (PUBLIC | {"CARDSITE_DEBUG": "1"}, ["cardsite.E002"]),
        ({"CARDSITE_PROXIES": "1"}, ["cardsite.W001"]),
        ({"DATABASE_URL": SERVICES["DATABASE_URL"]}, ["cardsite.W002"]),
        ({"CELERY_BROKER_URL": SERVICES["CELERY_BROKER_URL"]}, ["cardsite.W003"]),
        (PUBLIC | {"CARDSITE_EMAIL_URL": "smtp://me:secret@mail"}, ["cardsite.W004"]),
    ],
)
def test_set_ups_that_will_go_wrong(configure, variables, found):
    configure(**variables)
    assert [message.id for message in check_hosting()] == found


def test_djangos_deployment_check_is_clean(tmp_path):
    done = Site(tmp_path).run("check", "--deploy", "--fail-level", "WARNING", **PUBLIC, **SERVICES)
    assert (done.returncode, done.stdout) == (0, "System check identified no issues (2 silenced).\n"), (
        done.stderr
    )


def test_a_public_site_keeps_to_https_but_for_its_health(db, client, configure):
    configure(**PUBLIC)
    plain = {"Host": "cards.example.org"}
    assert client.get("/decks/?q=a", headers=plain).url == "https://cards.example.org/decks/?q=a"
    page = client.get("/sign-in/", headers=plain | {"X-Forwarded-Proto": "https"})
    assert (page["Strict-Transport-Security"], page.cookies["csrftoken"]["secure"]) == (
        "max-age=31536000",
        True,
    )
    assert client.get("/", headers={"Host": "example.com", "X-Forwarded-Proto": "https"}).status_code == 400
    assert client.get("/healthz", headers={"Host": "10.0.0.7:8000"}).content == b"ok"


@pytest.mark.parametrize(
    ("proxies", "forwarded", "visitor"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 2001:db8::2,192.0.2.3", "2001:db8::2"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "unknown", "127.0.0.1"),
    ],
)
def test_only_what_a_trusted_proxy_wrote_is_believed(db, client, configure, proxies, forwarded, visitor):
    configure(CARDSITE_PROXIES=str(proxies))
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    request = client.get("/sign-in/", headers=headers).wsgi_request
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (visitor, proxies > 0)


def test_the_log_holds_no_secret_address(db, client, caplog):
    caplog.set_level(logging.INFO)
    caplog.handler.addFilter(hiding := HideAddresses())
    client.handler.enforce_csrf_checks = True
    try:
        client.get("/welcome/s3cret/?next=s3cret")
        client.get("/welcome/s3cret")
        client.post("/welcome/s3cret/")
    finally:
        caplog.handler.removeFilter(hiding)
    assert "127.0.0.1 GET /welcome/<secret>/ " in caplog.text
    assert "Forbidden (CSRF cookie not set.): /welcome/<secret>/" in caplog.text
    assert "s3cret" not in caplog.text
