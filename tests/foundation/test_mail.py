"""Addresses and forgotten passwords, with a real mail server."""

import re
import socket
from datetime import timedelta

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.test import Client
from django.utils import timezone

from foundation.accounts import mail
from foundation.accounts.models import EmailLink, User
from foundation.accounts.services import create_token
from tests.data import without_tokens
from tests.mail_server import Mailbox, mail_server

SITE, PASSWORD = "https://cards.example.org", "stand-up-the-vanguard"
NEW = {"password1": "ride-the-vanguard", "password2": "ride-the-vanguard"}


class Inbox(Mailbox):
    def take(self):
        mail.outbox.join()
        taken, self.received = self.received, []
        return taken

    def link(self, to):
        [message] = self.take()
        assert message["To"] == to
        return re.search(rf"^{SITE}(/\S+)", message.get_content(), re.MULTILINE)[1]


@pytest.fixture
def inbox(db, settings, monkeypatch):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.SENDS_EMAIL, settings.SITE_URL = True, SITE
    monkeypatch.setattr(mail, "PAUSES", (0, 0))
    monkeypatch.setattr(mail.transaction, "on_commit", lambda act: act())  # a test never commits
    with mail_server(Inbox) as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server.handler
        mail.outbox.join()


@pytest.fixture
def ada(db):
    return User.objects.create_user("ada", "ada@example.org", PASSWORD)


def sign_up(client, name, email):
    return client.post("/sign-up/", {"username": name, "email": email, **NEW})


def forget(email, **options):
    return Client().post("/password/", {"email": email}, **options)


def test_an_address_counts_once_its_own_account_has_confirmed_it(inbox, client, cast, as_user):
    sign_up(client, "bo", "Bo@Example.org")
    link = inbox.link("bo@example.org")
    forget("bo@example.org")
    assert inbox.take() == []
    assert Client().post(link).url.startswith("/sign-in/")
    assert as_user(cast.outsider).post(link).status_code == 404
    assert client.get(link).status_code == 200
    assert User.objects.get(username="bo").email == ""
    assert "Your address is <strong>bo@example.org" in client.post(link, follow=True).text
    assert client.post(link).status_code == 404


def test_an_address_is_optional_and_its_link_grows_old(inbox, client):
    assert sign_up(Client(), "cy", "").url == "/"
    assert "valid email address" in sign_up(client, "bo", "bo@example.org\nBcc: eve@example.org").text
    sign_up(client, "bo", "bo@example.org")
    EmailLink.objects.update(created_at=timezone.now() - timedelta(days=3))
    assert client.post(inbox.link("bo@example.org")).status_code == 404


def test_a_forgotten_password_is_replaced_once_and_ends_sessions_and_tokens(inbox, ada, client, as_user):
    elsewhere, _ = as_user(ada), create_token(name="script", by=ada)
    forget("ADA@example.org")
    link = inbox.link("ada@example.org")
    form = client.get(link).url
    assert link.split("/")[-2] not in form
    assert "by e-mail" in client.post(form, NEW, follow=True).client.get("/account/").text
    assert User.objects.get().check_password(NEW["password1"])
    assert [each["Subject"] for each in inbox.take()] == ["Your Cardsite password has changed"]
    assert elsewhere.get("/api/v1/people/me/").status_code == 401
    assert not ada.api_tokens.exists()
    assert Client().get(link).status_code == 404


def test_an_owners_address_may_have_capitals_as_it_was_typed_on_the_sites_machine(inbox):
    User.objects.create_superuser("ada", "Ada@example.org", PASSWORD)
    forget("Ada@example.org")
    assert inbox.link("Ada@example.org").startswith("/password/by-email/")


def test_a_link_works_for_an_hour(inbox, ada, client, monkeypatch):
    forget(ada.email)
    link, sent = inbox.link(ada.email), PasswordResetTokenGenerator()._now()
    for minutes, status in ((59, 302), (61, 404)):
        later = sent + timedelta(minutes=minutes)
        monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self, later=later: later)
        assert client.get(link).status_code == status


def test_nothing_tells_whether_an_address_is_in_use(inbox, ada):
    def answers(email):
        return [(each.status_code, each.get("Location")) for each in (forget(email) for _ in range(4))]

    assert (
        answers(ada.email) == answers("nobody@example.org") == [(302, "/password/?sent")] * 3 + [(429, None)]
    )
    assert [each["To"] for each in inbox.take()] == [ada.email] * 3
    assert sign_up(Client(), "eve", ada.email).url == "/"


def test_a_suspended_account_gets_no_link(inbox, ada):
    User.objects.update(is_active=False)
    assert forget(ada.email).status_code == 302
    assert inbox.take() == []


def test_the_host_header_has_no_say_in_a_link(inbox, ada, settings):
    settings.ALLOWED_HOSTS = ["*"]
    forget(ada.email, headers={"Host": "evil.example", "X-Forwarded-Host": "evil.example"})
    [message] = inbox.take()
    assert f"{SITE}/password/by-email/" in message.get_content()
    assert "evil" not in str(message)


def test_changing_the_address_takes_the_password_and_voids_links_to_the_old(inbox, ada, as_user):
    client = as_user(ada)
    forget(ada.email)
    old_link = inbox.link(ada.email)
    assert (
        "not your password"
        in client.post("/account/email/", {"email": "a@example.org", "password": "x"}).text
    )
    client.post("/account/email/", {"email": "a@example.org", "password": PASSWORD})
    client.post(inbox.link("a@example.org"))
    assert [each["To"] for each in inbox.take()] == ["ada@example.org"]
    assert Client().get(old_link).status_code == 404
    client.post("/account/email/", {"email": "", "password": PASSWORD})
    inbox.take()
    for each in ("ada@example.org", "a@example.org"):
        forget(each)
    assert inbox.take() == []


def test_nobody_can_be_flooded_and_signing_up_still_works(inbox):
    for number in range(7):
        sign_up(Client(), f"eve{number}", "victim@example.org")
    assert (len(inbox.take()), User.objects.count()) == (5, 7)


def test_a_busy_server_is_tried_again_and_a_refusal_is_logged(inbox, ada, caplog):
    inbox.refusals = ["554 Never", "451 Later", "451 Later"]
    for _ in range(2):
        forget(ada.email)
    assert inbox.link(ada.email)
    assert caplog.text.count("could not be sent") == 1


def test_a_page_waits_for_no_mail_server(inbox, ada, settings, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 600
        assert forget(ada.email).status_code == 302
        line, _ = silent.accept()
        assert mail.outbox.unfinished_tasks == 1  # it is still waiting for the greeting
    line.close()  # and now the server is down
    assert inbox.take() == []
    assert "could not be sent" in caplog.text
    assert "by-email" not in caplog.text


def test_without_a_mail_server_no_page_offers_mail(db, client, as_user):
    bo = User.objects.create_user("bo")
    pages = [client.get(path) for path in ("/sign-in/", "/sign-up/", "/password/")]
    for page in (*pages, as_user(bo).get("/account/")):
        assert not re.search("e-?mail", without_tokens(page), re.IGNORECASE)
    assert "ask the site's owner" in pages[0].text
    assert forget("bo@example.org").url == "/password/"
    assert as_user(bo).get("/account/email/").status_code == 404
    sign_up(client, "cy", "cy@example.org")
    assert User.objects.get(username="cy").email == ""
