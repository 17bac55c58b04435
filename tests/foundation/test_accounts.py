import pytest

from foundation.accounts import services
from foundation.accounts.models import ApiToken, User
from foundation.errors import Refused

PASSWORD = "stand-up-the-vanguard"


def test_the_owners_link_works_once_and_only_the_latest_does(db, client):
    stale, fresh = services.issue_owner_link(), services.issue_owner_link()
    assert client.get(f"/welcome/{stale}/").url == "/sign-in/"
    assert client.head(f"/welcome/{fresh}/").status_code == 405
    assert client.get(f"/welcome/{fresh}/").url == "/account/password/set/"
    assert client.get("/api/v1/people/me/").json()["is_owner"]
    with pytest.raises(Refused):
        services.redeem_link(secret=fresh)


def test_there_is_no_link_once_the_owner_has_a_password(db, client):
    client.get(f"/welcome/{services.issue_owner_link()}/")
    unused = services.issue_owner_link()
    client.post("/account/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    with pytest.raises(Refused):
        services.redeem_link(secret=unused)
    assert services.issue_owner_link() is None
    client.logout()
    assert client.post("/sign-in/", {"login": "Owner", "password": PASSWORD}).url == "/"


def test_a_player_named_owner_does_not_become_the_owner(db):
    User.objects.create_user("Owner")
    assert services.redeem_link(secret=services.issue_owner_link()).username == "owner2"


def test_guessing_passwords_is_throttled(db, client):
    User.objects.create_user("ada", password=PASSWORD)
    for _ in range(5):
        client.post("/sign-in/", {"login": "ada", "password": "wrong"})
    assert b"Too many failed" in client.post("/sign-in/", {"login": "ada", "password": PASSWORD}).content


def test_a_token_acts_as_its_user_until_it_is_revoked(cast, client):
    token, secret = services.create_token(name="script", by=cast.player)
    headers = {"Authorization": f"Bearer {secret}"}
    assert secret not in str(ApiToken.objects.values().get())
    assert client.get("/api/v1/people/me/", headers=headers).json()["username"] == "player"
    assert client.delete(f"/api/v1/tokens/{token.pk}/", headers=headers).status_code == 204
    assert client.get("/api/v1/people/me/", headers=headers).status_code == 401
