"""Sessions on a site with another secret key. A backup does not hold the key."""

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

_SIGN_IN = (SESSION_KEY, BACKEND_SESSION_KEY, HASH_SESSION_KEY)


class _Unchecked(signing.Signer):
    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def sign_sessions_again() -> None:
    """Guests keep their links and visitors their decks.

    Accounts sign in again: without the old key, a session that a change of password ended looks like any.
    """
    store = SessionStore()
    for key, signed in Session.objects.values_list("pk", "session_data").iterator():
        try:
            signing.loads(signed, salt=store.key_salt)
        except signing.BadSignature:
            try:
                data = _Unchecked().unsign_object(signed)
            except ValueError:  # it was of no use to the old site either
                continue
            kept = {name: value for name, value in data.items() if name not in _SIGN_IN}
            Session.objects.filter(pk=key).update(session_data=store.encode(kept))
