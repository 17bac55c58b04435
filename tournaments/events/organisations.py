"""An organisation and its staff."""

from django.db import transaction

from foundation.accounts.actors import Actor, require_user
from foundation.accounts.models import User
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import lock_row
from tournaments.events.access import require_role
from tournaments.events.models import Membership, Organisation, Role


def run_by(user: User) -> list[Organisation]:
    mine = Organisation.objects.filter(memberships__user=user, memberships__role__in=Role.ORGANISER.and_above)
    return list(mine.order_by("pk"))


def powers_of(user: User) -> list[str]:
    """With the code, since anybody can found an organisation of the same name."""
    return [
        f"act as {role} of {each.organisation} ({each.organisation.code})"
        for each in Membership.objects.filter(user=user).select_related("organisation")
        for role in Role.values
        if each.role in Role(role).and_above
    ]


@transaction.atomic
def own_organisation(name: str, by: Actor) -> Organisation:
    """The one of that name that the user organises for, or else a new one."""
    user = require_user(by)
    lock_row(user)
    name = name or user.username
    if existing := next((each for each in run_by(user) if each.name.casefold() == name.casefold()), None):
        return existing
    organisation = Organisation.objects.create(name=name, founder=user, is_sample=user.is_sample)
    organisation.memberships.create(user=user, role=Role.OWNER)
    audit(by, "founded", organisation, name=name)
    return organisation


@transaction.atomic
def rename(*, organisation: Organisation, name: str, by: Actor) -> None:
    require_role(by, organisation, Role.OWNER)
    organisation.name = name
    organisation.save(update_fields=["name"])
    audit(by, "renamed", organisation, name=name)


@transaction.atomic
def set_role(*, organisation: Organisation, username: str, role: str, by: Actor) -> None:
    """An empty role takes the user off the staff."""
    require_role(by, organisation, Role.OWNER)
    lock_row(organisation)
    user = user_named(username)
    if role:
        organisation.memberships.update_or_create(user=user, defaults={"role": Role(role)})
    else:
        organisation.memberships.filter(user=user).delete()
    if not organisation.memberships.filter(role=Role.OWNER).exists():
        raise Refused(f"{organisation} needs an owner. Name another one first.")
    audit(by, "set a role", organisation, username=user.username, role=role)


def user_named(username: str) -> User:
    if user := User.objects.filter(username__iexact=username.strip(), is_active=True).first():
        return user
    raise Refused(f"Nobody has the username “{username}”.")
