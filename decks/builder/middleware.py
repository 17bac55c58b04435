from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from decks.builder.hooks import AFTER_SIGN_IN
from decks.builder.services import KEEP_VISITORS_DECKS_FOR, adopt_decks
from foundation.accounts.actors import Actor, Visitor, links_of, user_of
from foundation.ui.middleware import Handler
from foundation.wording import counted, short_code

_KEY = "visitor"


def builder_of(request: HttpRequest) -> Actor:
    """Whoever is about to save a deck. Somebody without an account gets a key to it in their session."""
    if request.user.is_anonymous and _KEY not in request.session:
        request.session[_KEY] = short_code() + short_code()
        request.session.set_expiry(int(KEEP_VISITORS_DECKS_FOR.total_seconds()))
    return user_of(request.user) or Visitor(request.session[_KEY], links_of(request.user))


def visitors_keep_their_decks(get_response: Handler) -> Handler:
    """A session outlasts signing in or up, so the first page after that hands its decks to the account."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if key := request.session.get(_KEY):
            if user := user_of(request.user):
                if kept := adopt_decks(of=Visitor(key), by=user):
                    messages.success(
                        request, f"Your account now has the {counted(kept, 'deck')} that you built."
                    )
                for hand_over in AFTER_SIGN_IN:
                    hand_over(Visitor(key), user)
                del request.session[_KEY]
            else:
                request.user = Visitor(key)
                request.session.modified |= request.method == "POST"  # which renews it, as its decks are
        return get_response(request)

    return middleware
