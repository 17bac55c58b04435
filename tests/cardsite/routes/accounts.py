"""Accounts and their tokens, links and roles. The `editor` is a steward too."""

from foundation.accounts import passwords
from foundation.accounts.models import EmailLink, User
from foundation.accounts.services import create_token
from tests.cardsite.routes import EDITORS, EVERYONE, OWNER, PLAYER, USERS, gets

STEWARDS = EDITORS
PASSWORD = "a long secret"
TWICE = {"password1": PASSWORD, "password2": PASSWORD}

CHANGES = [
    ("POST /account/password/set/", USERS, TWICE),
    ("POST /account/email/", PLAYER, {"email": ""}),
    ("POST /password/new/{password_link}/", EVERYONE, TWICE),
    ("POST /account/", USERS, {"name": "script"}),
    ("POST /account/tokens/{token}/revoke/", PLAYER, {}),
    ("POST /account/email/{email_link}/", PLAYER, {}),
    ("POST /people/{user}/editor/", OWNER, {"is_editor": ""}),
    ("POST /people/{user}/steward/", OWNER, {"is_steward": ""}),
    ("POST /people/{user}/suspension/", OWNER, {"is_suspended": ""}),
    ("POST /people/{user}/password-link/", STEWARDS, {}),
    ("POST /people/{user}/password-link/cancel/", STEWARDS | {"outsider"}, {}),
    ("POST /people/{organiser_account}/password-link/", OWNER, {}),
    ("POST /api/v1/tokens/", USERS, {"name": "script"}),
    ("DELETE /api/v1/tokens/{token}/", PLAYER, {}),
    ("PUT /api/v1/people/{user}/editor/", OWNER, {"is_editor": True}),
    ("PUT /api/v1/people/{user}/steward/", OWNER, {"is_steward": True}),
    ("PUT /api/v1/people/{user}/suspension/", OWNER, {"is_suspended": True}),
    ("POST /api/v1/people/{user}/password-link/", STEWARDS, {}),
    ("POST /api/v1/people/{organiser_account}/password-link/", OWNER, {}),
    ("DELETE /api/v1/people/{user}/password-link/", STEWARDS | {"outsider"}, {}),
]
QUIET_CHANGES = [
    ("POST /sign-in/", EVERYONE - USERS, {"login": "regular", "password": PASSWORD}),
    ("POST /sign-up/", EVERYONE - USERS, {"username": "newcomer", **TWICE}),
]
READS = [
    *gets(EVERYONE, "/account/inactive/ /password/ /password/new/{password_link}/"),
    *gets(EVERYONE - USERS, "/sign-in/ /sign-up/"),
    *gets(USERS, "/sign-out/ /account/ /account/password/set/ /api/v1/people/me/ /api/v1/tokens/"),
    *gets(PLAYER, "/account/email/ /account/email/{email_link}/"),  # who alone has an address
    *gets(STEWARDS, "/people/ /people/?q=out&only=staff /people/{user}/ /api/v1/people/?q=out"),
    *gets(set(), "/welcome/guessed/ /password/new/guessed/ /password/by-email/1/guessed/"),
    ("GET /account/password/", set(), {}),  # the cast have no passwords, so they are sent to set one
]


def world(cast, known):
    cast.editor.is_steward = True
    cast.editor.save()
    User.objects.create_user("regular", password=PASSWORD)
    User.objects.filter(pk=cast.player.pk).update(email="old@example.org")
    return {
        "user": cast.outsider.pk,
        "organiser_account": cast.organiser.pk,
        "token": create_token(name="<b>Token", by=cast.player)[0].pk,
        "password_link": passwords.issue_link(user=cast.outsider, by=cast.owner)[1],
        "email_link": EmailLink(user=cast.player, email="new@example.org").issue(),
    }
