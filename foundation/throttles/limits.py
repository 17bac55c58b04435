"""Every throttle. `docs/reference/limits.md` has the same table, and a test compares the two.

A venue's 1,000 players share one network address, so a limit by address has room for all of them at once.
What somebody in that room could use up to harm the others is counted by account or by browser instead.
"""

from datetime import timedelta
from typing import Final, NamedTuple

_TEN_MINUTES, _HOUR, _DAY = timedelta(minutes=10), timedelta(hours=1), timedelta(days=1)


class Limit(NamedTuple):
    """`most` can be used at once, and comes back evenly over `period`."""

    what: str
    of_each: str
    most: int
    period: timedelta


SIGN_INS: Final = Limit("tries to sign in", "network", 5_000, _HOUR)
FAMILIAR_SIGN_INS: Final = Limit("tries to sign in", "account, from browsers that it has used", 10, _HOUR)
WRONG_PASSWORDS: Final = Limit("wrong passwords", "account and network", 10, _TEN_MINUTES)
WRONG_PASSWORDS_ANYWHERE: Final = Limit("wrong passwords", "account", 100, _HOUR)
PASSWORD_PROOFS: Final = Limit("tries of your password", "account", 10, _TEN_MINUTES)
SIGN_UPS: Final = Limit("new accounts", "network", 2_000, _DAY)
RESET_REQUESTS: Final = Limit("requests for a new password", "network", 300, _HOUR)
RESET_MAILS: Final = Limit("requests for a new password", "e-mail address", 3, _HOUR)
CONFIRMATIONS: Final = Limit("e-mails to confirm an address", "account", 10, _DAY)
CONFIRMATION_MAILS: Final = Limit("e-mails to confirm an address", "e-mail address", 5, _DAY)
PASSWORD_LINKS: Final = Limit("password links", "steward", 60, _HOUR)
WRONG_SECRETS: Final = Limit("unknown links or tokens", "network", 300, _TEN_MINUTES)
LINK_OPENINGS: Final = Limit("uses of this link", "private link", 100, _HOUR)
GUEST_ENTRIES: Final = Limit("entries by guests", "network", 3_000, _HOUR)
UPLOADS: Final = Limit("uploads", "account", 300, _HOUR)
VISITORS_UPLOADS: Final = Limit("uploads", "network, without an account", 2_000, _HOUR)
EXPORTS: Final = Limit("downloads of your data", "account", 10, _HOUR)
JOBS: Final = Limit("jobs", "account", 600, _HOUR)
VISITORS_JOBS: Final = Limit("jobs for visitors", "site", 1_000, _HOUR)
CHANGES: Final = Limit("changes", "account", 6_000, _HOUR)
GUESTS_CHANGES: Final = Limit("changes", "guest's browser", 1_000, _HOUR)
VISITORS_CHANGES: Final = Limit("changes", "network, from new browsers", 10_000, _HOUR)

LARGEST_FORM: Final = 100_000  # a request of more bytes is an upload, with or without a file
BYTES_AN_UPLOAD: Final = 1_000_000  # each further such amount counts as another

# Routes, by name. Whatever is not listed here is counted as a change, unless it is a GET.
UNCOUNTED: Final = frozenset(
    {
        # They have limits of their own, which a stranger in the room cannot use up.
        *("account_login", "account_logout", "password-link"),
        # They change nothing, and are sent as somebody types.
        *("deck-check", "api:deck-check", "card-try"),
        # A game or a pad can hold only so many, and its clock must not run out meanwhile.
        *("table-move", "table-passing", "table-chat", "pad-taps"),
        *("api:table-move", "api:table-passing", "api:table-say", "api:pad-taps"),
    }
)
ENTRANCES: Final = frozenset({"event-sign-up", "team-invitation"})
# Those whose address holds a secret, and which answer 404 to a wrong one.
PRIVATE_LINKS: Final = frozenset(
    {"guest-link", "team-invitation", "password-link", "email-link", "account_reset_password_from_key"}
)
