from django.db import transaction
from django.db.models import QuerySet

from foundation.accounts.actors import Actor, require_owner, require_user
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


def people(*, by: Actor) -> QuerySet[User]:
    require_owner(by)
    return User.objects.filter(is_sample=False).order_by("username")


@transaction.atomic
def set_editor(*, user: User, is_editor: bool, by: Actor) -> None:
    require_owner(by)
    user.is_editor = is_editor
    user.save(update_fields=["is_editor"])
    audit(by, "made an editor" if is_editor else "removed an editor", user)


@transaction.atomic
def set_judge(*, user: User, is_judge: bool, by: Actor) -> None:
    require_owner(by)
    user.is_judge = is_judge
    user.save(update_fields=["is_judge"])
    audit(by, "made a rules judge" if is_judge else "removed a rules judge", user)


@transaction.atomic
def create_token(*, name: str, by: Actor) -> tuple[ApiToken, str]:
    token = ApiToken(user=require_user(by), name=name)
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
