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


def test_a_token_acts_as_its_user_until_it_is_revoked(cast, client):
    token, secret = services.create_token(name="script", by=cast.player)
    headers = {"Authorization": f"Bearer {secret}"}
    assert secret not in str(ApiToken.objects.values().get())
    assert client.get("/api/v1/people/me/", headers=headers).json()["username"] == "player"
    assert client.delete(f"/api/v1/tokens/{token.pk}/", headers=headers).status_code == 204
    assert client.get("/api/v1/people/me/", headers=headers).status_code == 401


def test_a_tokens_use_is_written_once_a_day(cast, client, django_assert_num_queries):
    headers = {"Authorization": f"Bearer {services.create_token(name='script', by=cast.player)[1]}"}
    ApiToken.objects.update(last_used_on="2020-01-01")
    [token] = client.get("/api/v1/tokens/", headers=headers).json()["results"]
    assert token["last_used_on"] > "2020-01-01"
    with django_assert_num_queries(1):
        client.get("/api/v1/people/me/", headers=headers)


def test_a_new_password_ends_other_sessions_and_tokens_but_a_first_one_keeps_them(cast, as_user):
    here, _ = as_user(cast.player), services.create_token(name="script", by=cast.player)
    here.post("/account/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    assert ApiToken.objects.exists()
    there = as_user(User.objects.get(username="player"))
    here.post(
        "/account/password/",
        {"oldpassword": PASSWORD, "password1": "a" + PASSWORD, "password2": "a" + PASSWORD},
    )
    assert [each.get("/api/v1/people/me/").status_code for each in (here, there)] == [200, 401]
    assert not ApiToken.objects.exists()


def test_a_suspended_account_opens_to_nothing_until_it_is_reinstated(cast, client, as_user):
    ada = User.objects.create_user("ada", password=PASSWORD)
    session, headers = as_user(ada), {"Authorization": f"Bearer {services.create_token(name='a', by=ada)[1]}"}
    as_user(cast.owner).post(f"/people/{ada.pk}/suspension/", {"is_suspended": ""})
    assert session.get("/api/v1/people/me/").status_code == 401
    assert client.get("/api/v1/people/me/", headers=headers).status_code == 401
    assert client.post("/sign-in/", {"login": "ada", "password": PASSWORD}).url == "/account/inactive/"
    as_user(cast.owner).post(f"/people/{ada.pk}/suspension/")
    assert client.post("/sign-in/", {"login": "ada", "password": PASSWORD}).url == "/"
    with pytest.raises(Refused):
        services.set_suspended(user=cast.owner, is_suspended=True, by=cast.owner)


def test_one_account_is_found_among_thousands(cast, as_user, django_assert_max_num_queries):
    User.objects.bulk_create(
        User(username=f"Ann{number:04}", is_active=number != 77) for number in range(3000)
    )
    User.objects.create_user("nn")
    client = as_user(cast.owner)

    def found(**query):
        with django_assert_max_num_queries(4):
            return [each.username for each in client.get("/people/", query).context["page"]]

    assert found(q="NN")[:2] == ["nn", "Ann0000"]
    assert found(only="suspended") == ["Ann0077"]
    assert found(only="staff") == ["editor", "owner"]


def test_a_host_can_close_sign_up(db, client, settings):
    settings.ACCOUNT_SIGNUP_ENABLED = False
    refused = client.post("/sign-up/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD})
    assert "closed sign-up" in refused.text
    assert not User.objects.exists()
    assert "/sign-up/" not in client.get("/sign-in/").text


def test_of_two_who_sign_up_under_one_name_at_once_the_second_is_told(db, client, monkeypatch):
    monkeypatch.setattr(User, "set_password", lambda user, password: User.objects.create(username="ADA"))
    told = client.post("/sign-up/", {"username": "ada", "password1": PASSWORD, "password2": PASSWORD})
    assert "just taken the name ada" in told.text
    assert User.objects.get().username == "ADA"
