"""Exporting and deleting."""

from foundation.accounts.models import User
from tests.cardsite.routes import ORGANISERS, OWNER, PLAYER, USERS, gets

NEEDS = ("site", "leagues")

CHANGES = [
    ("POST /account/delete/", {"outsider"}, {"confirmation": "outsider"}),
    ("POST /people/{leaver}/delete/", OWNER, {"confirmation": "leaver"}),
    ("POST /api/v1/people/{leaver}/deletion/", OWNER, {"confirmation": "leaver"}),
    ("POST /players/{kim}/anonymise/", ORGANISERS, {"confirmed": "yes"}),
    ("POST /api/v1/players/{kim}/anonymise/", ORGANISERS, {}),
]
READS = [
    *gets(USERS, "/account/export/ /api/v1/people/me/export/ /account/delete/"),
    *gets(OWNER, "/people/{leaver}/delete/"),
    *gets(OWNER | PLAYER, "/api/v1/people/{player_id}/deletion/"),
]


def world(cast, known):
    return {"player_id": cast.player.pk, "leaver": User.objects.create_user("leaver").pk}
