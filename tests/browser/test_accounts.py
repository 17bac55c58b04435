"""Both ways to a new password, by clicking, on a site with a real mail server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.journey import PASSWORD, button, link, sign_in_as_owner, sign_up
from tests.browser.looks import assert_looks_right
from tests.mail_server import mail_server
from tests.site import eventually

pytestmark = pytest.mark.browser
PUBLIC = "http://cards.example.org"


def choose_password(page, password):
    page.get_by_label("New Password", exact=True).fill(password)
    page.get_by_label("New Password (again)").fill(password)
    button(page, "Set password")


def test_a_player_gets_a_new_password_from_the_owner_and_then_by_mail(site, new_page):
    with mail_server() as server:
        site.environment |= {"CARDSITE_URL": PUBLIC, "CARDSITE_EMAIL_URL": f"smtp://127.0.0.1:{server.port}"}
        site.serve()

        def mailed(start):
            def paths():
                text = "".join(each.get_content() for each in server.handler.received)
                return re.findall(rf"{PUBLIC}({start}\S+)", text)

            return eventually(paths)[0]

        owner, laptop = sign_in_as_owner(site, new_page), sign_up(site, new_page, "ada")
        link(laptop, "ada")
        link(laptop, "Add an address")
        laptop.get_by_label("E-mail address").fill("ada@example.org")
        laptop.get_by_label("Your password").fill(PASSWORD)
        button(laptop, "Save address")
        laptop.goto(mailed("/account/email/"))
        button(laptop, "Confirm address")

        link(owner, "owner")
        link(owner, "People")
        link(owner, "ada")
        assert_looks_right(owner, "person")
        button(owner, "Make a password link")
        assert_looks_right(owner, "password-link")
        laptop.reload()
        expect(laptop.get_by_text("owner has made a link")).to_be_visible()
        assert_looks_right(laptop, "account")
        phone = new_page(site.url)
        phone.goto(owner.get_by_label("Password link").input_value().removeprefix(PUBLIC))
        choose_password(phone, "ride-the-vanguard")
        expect(phone.get_by_text("Your new password is set")).to_be_visible()

        laptop.reload()
        link(laptop, "Forgotten your password?")
        assert_looks_right(laptop, "forgotten")
        laptop.get_by_label("E-mail address").fill("ada@example.org")
        button(laptop, "Send me a link")
        laptop.goto(mailed("/password/by-email/"))
        choose_password(laptop, "call-a-rear-guard")
        expect(laptop.get_by_role("link", name="ada", exact=True)).to_be_visible()
