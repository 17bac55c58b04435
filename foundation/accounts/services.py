from django.db import transaction
from django.db.models import Case, QuerySet, When
from django.db.models.functions import Lower

from foundation.accounts.actors import Actor, require_owner, require_steward, require_user
from foundation.accounts.models import ApiToken, SignInLink, User
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import take_lock

OWNER_NAME = "owner"
MAX_TOKENS = 20


@transaction.atomic
def issue_owner_link() -> str | None:
    """A secret that signs the owner in once, or None if they have a password. Earlier links stop working."""
    take_lock("owner")
    owners = list(User.objects.filter(is_superuser=True, is_active=True).order_by("pk"))
    SignInLink.objects.filter(user__in=owners).delete()
    if any(owner.has_usable_password() for owner in owners):
        return None
    owner = owners[0] if owners else User.objects.create_superuser(free_username(OWNER_NAME))
    return SignInLink(user=owner).issue()


@transaction.atomic
def add_account(user: User) -> None:
    """The form has found the name free, but hashing the password has left time for another to take it."""
    take_lock("usernames")
    if User.objects.filter(username__iexact=user.username).exists():
        raise Refused(f"Somebody has just taken the name {user}. If that was you, sign in.")
    user.save()


def free_username(wanted: str) -> str:
    name, number = wanted, 1
    while User.objects.filter(username__iexact=name).exists():
        number += 1
        name = f"{wanted}{number}"
    return name


@transaction.atomic
def redeem_link(*, secret: str) -> User:
    links = SignInLink.objects.select_for_update().filter(digest=SignInLink.digest_of(secret))
    link = links.first()
    if link is None or link.user.has_usable_password():
        raise Refused("This link has been used or replaced. Sign in, or restart the site to get a new one.")
    links.delete()
    audit(link.user, "used a sign-in link", link.user)
    return link.user


def people(*, by: Actor, words: str = "") -> QuerySet[User]:
    """Those whose name holds `words`, with the one whose name that is first."""
    require_steward(by)
    found = User.objects.filter(is_sample=False, username__icontains=words)
    return found.order_by(Case(When(username__iexact=words, then=0), default=1), Lower("username"), "pk")


def set_editor(*, user: User, is_editor: bool, by: Actor) -> None:
    _set_role(user, "is_editor", is_editor, called="an editor", by=by)


def set_judge(*, user: User, is_judge: bool, by: Actor) -> None:
    _set_role(user, "is_judge", is_judge, called="a rules judge", by=by)


def set_steward(*, user: User, is_steward: bool, by: Actor) -> None:
    _set_role(user, "is_steward", is_steward, called="a steward", by=by)


@transaction.atomic
def _set_role(user: User, field: str, has_it: bool, *, called: str, by: Actor) -> None:
    require_owner(by)
    setattr(user, field, has_it)
    user.save(update_fields=[field])
    audit(by, f"made {called}" if has_it else f"removed {called}", user)


@transaction.atomic
def set_suspended(*, user: User, is_suspended: bool, by: Actor) -> None:
    """Meanwhile the account's password, sessions and tokens open nothing. What it has made stays."""
    require_owner(by)
    if user.is_superuser:
        raise Refused("The site's owner cannot be suspended.")
    user.is_active = not is_suspended
    user.save(update_fields=["is_active"])
    audit(by, "suspended" if is_suspended else "reinstated", user)


@transaction.atomic
def create_token(*, name: str, by: Actor) -> tuple[ApiToken, str]:
    token = ApiToken(user=require_user(by), name=name)
    take_lock(f"tokens of {token.user.pk}")
    if token.user.api_tokens.count() >= MAX_TOKENS:
        raise Refused(f"An account can have {MAX_TOKENS} tokens. Revoke one first.")
    secret = token.issue()
    audit(by, "created a token", token)
    return token, secret


def tokens_of(actor: Actor) -> QuerySet[ApiToken]:
    return require_user(actor).api_tokens.all()


@transaction.atomic
def revoke_token(*, token: ApiToken, by: Actor) -> None:
    audit(by, "revoked a token", token)
    tokens_of(by).filter(pk=token.pk).delete()
