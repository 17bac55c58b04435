"""Every route, and who may use it. Each module here has three things:

- CHANGES and READS, lists of (request, who may make it, data). A `{name}` in them is filled from the world.
- `world(cast, known)`, which makes what they need and gives it by name. `known` is the world so far.

It may also have QUIET_CHANGES, which need leave no audit entry, and SECRETS, which says of a name in the
world who alone may find its value in an answer.

`judge` is on the staff of `organiser`, and `rival` runs another organisation. `guest` has no account, and
holds the private link that the world calls `guest_link`. A module comes after those that it names in NEEDS.
"""

EVERYONE = {
    "visitor",
    "guest",
    "outsider",
    "player",
    "opponent",
    "judge",
    "organiser",
    "rival",
    "editor",
    "owner",
}
USERS = EVERYONE - {"visitor", "guest"}
OWNER = {"owner"}
EDITORS = {"editor", "owner"}
ORGANISERS = {"organiser", "owner"}
JUDGES = ORGANISERS | {"judge"}
PLAYER = {"player"}
TABLE = {"player", "opponent"}


def gets(allowed, paths):
    return [(f"GET {path}", allowed, {}) for path in paths.split()]
