import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from foundation.accounts.models import User
from foundation.accounts.passwords import save_new_password
from foundation.commands import UNUSABLE


class Command(BaseCommand):
    """In place of Django's, which would leave the account's tokens and links working."""

    help = "Give an account a new password, which ends its sessions, tokens and links."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="The account's username.")

    def handle(self, *args: str, name: str, **options: Any) -> None:
        user = User.objects.filter(username=name).first()
        if user is None:
            raise CommandError(f"There is no account named {name}.", returncode=UNUSABLE)
        password = getpass.getpass("New password: ")
        if password != getpass.getpass("New password (again): "):
            raise CommandError("The two passwords differ.", returncode=UNUSABLE)
        try:
            validate_password(password, user)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages), returncode=UNUSABLE) from None
        user.set_password(password)
        save_new_password(user, "got a new password on the site's machine")
        self.stdout.write(f"{user} has the new password.")
