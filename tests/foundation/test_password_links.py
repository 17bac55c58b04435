import re
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from foundation.accounts import passwords, services
from foundation.accounts.models import PasswordLink, User
from foundation.errors import Refused
from tournaments.events.organisations import set_role

NEW = {"password1": "ride-the-vanguard", "password2": "ride-the-vanguard"}


@pytest.fixture
def steward(db):
    return User.objects.create_user("steward", is_steward=True)


def link_for(user, by):
    return f"/password/new/{passwords.issue_link(user=user, by=by)[1]}/"


def test_a_link_sets_a_password_once_and_ends_sessions_and_tokens(cast, steward, as_user, client):
    cast.player.set_password("forgotten")
    cast.player.save()
    elsewhere, _ = as_user(cast.player), services.create_token(name="script", by=cast.player)
    shown = as_user(steward).post(f"/people/{cast.player.pk}/password-link/")
    assert ('aria-label="QR code"' in shown.text, "no-store" in shown["Cache-Control"]) == (True, True)
    link = re.search(r'value="http://testserver(/password/new/[^"]+)"', shown.text)[1]
    assert link.split("/")[-2] not in str(PasswordLink.objects.values().get())
    assert "steward has made a link" in elsewhere.get("/account/").text
    assert Client().get(link).status_code == 200
    assert "too common" in client.post(link, {"password1": "password", "password2": "password"}).text
    assert client.post(link, NEW).url == "/"
    history = re.findall(r'"grow">([^<]+) <small>by (\w+),', client.get("/account/").text)
    assert history == [("Chose a new password with the link", "player"), ("Made a password link", "steward")]
    assert elsewhere.get("/api/v1/people/me/").status_code == 401
    assert not cast.player.api_tokens.exists()
    assert Client().post(link, NEW).status_code == 404
    assert Client().post("/sign-in/", {"login": "player", "password": NEW["password1"]}).url == "/"


def test_the_command_ends_tokens_and_links_like_any_other_new_password(cast, monkeypatch):
    def change(name, *typed):
        answers = iter(typed)
        monkeypatch.setattr("getpass.getpass", lambda prompt: next(answers))
        call_command("changepassword", name)

    cast.player.set_password("leaked")
    cast.player.save()
    services.create_token(name="script", by=cast.player)
    link = link_for(cast.player, cast.owner)
    change("player", *NEW.values())
    assert (cast.player.api_tokens.count(), Client().get(link).status_code) == (0, 404)
    for given, fault in (
        (["nobody"], "no account"),
        (["player", "one thing", "another"], "differ"),
        (["player", "password", "password"], "too common"),
    ):
        with pytest.raises(CommandError, match=fault):
            change(*given)
    assert User.objects.get(username="player").check_password(NEW["password1"])


def test_of_two_who_have_opened_a_link_only_one_can_use_it(cast):
    link_for(cast.player, cast.owner)
    first, second = (passwords.open_link(user=cast.player) for _ in range(2))
    passwords.use_link(link=first, password="first")
    with pytest.raises(Refused):
        passwords.use_link(link=second, password="second")
    assert User.objects.get(username="player").check_password("first")


def test_running_a_players_event_gives_no_hold_on_their_account(match, cast):
    for by in (cast.organiser, cast.judge, cast.editor):
        with pytest.raises(PermissionDenied):
            link_for(cast.player, by)


def test_a_steward_reaches_no_account_with_a_power_that_they_lack(event, cast, steward):
    def reached():
        return {each.username for each in User.objects.all() if not passwords.objection(each, steward)}

    User.objects.create_user("colleague", is_steward=True)
    User.objects.create_user("learned", is_judge=True)
    User.objects.create_user("banned", is_active=False)
    players = {"player", "opponent", "outsider"}
    assert reached() == players
    with pytest.raises(Refused, match=r"organiser may .* and you may not"):
        link_for(cast.organiser, steward)
    set_role(organisation=event.organisation, username="steward", role="organiser", by=cast.organiser)
    steward.is_editor = True
    assert reached() == players | {"judge", "editor"}


ENDINGS = {
    "it is old": lambda c, s: PasswordLink.objects.update(created_at=timezone.now() - timedelta(minutes=10)),
    "it is replaced": lambda c, s: link_for(c.player, c.owner),
    "the player cancels it": lambda c, s: passwords.cancel_link(user=c.player, by=c.player),
    "the player has a new password": lambda c, s: passwords.save_new_password(c.player, "changed"),
    "the player is promoted": lambda c, s: services.set_editor(user=c.player, is_editor=True, by=c.owner),
    "the steward is removed": lambda c, s: services.set_steward(user=s, is_steward=False, by=c.owner),
    "the steward is suspended": lambda c, s: services.set_suspended(user=s, is_suspended=True, by=c.owner),
}


@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
def test_a_link_stops_working_when(cast, steward, client, end):
    link = link_for(cast.player, steward)
    assert client.get(link).status_code == 200
    end(cast, steward)
    assert client.post(link, NEW).status_code == 404


def test_the_api_makes_a_link_under_the_sites_address(cast, as_user, settings):
    settings.SITE_URL = "https://cards.example.org"
    made = as_user(cast.owner).post(f"/api/v1/people/{cast.player.pk}/password-link/").json()
    assert Client().post(made["url"].removeprefix(settings.SITE_URL), NEW).url == "/"
