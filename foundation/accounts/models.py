import hashlib
import secrets
from datetime import datetime, timedelta
from typing import ClassVar

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    """The site's owner is the superuser. `email` holds an address only once it has been confirmed."""

    username = models.CharField(max_length=30, unique=True, validators=[AbstractUser.username_validator])
    is_editor = models.BooleanField(default=False, help_text="May import cards.")
    is_judge = models.BooleanField(default=False, help_text="May answer questions and publish rulings.")
    is_steward = models.BooleanField(default=False, help_text="May give players a link to a new password.")
    is_sample = models.BooleanField(default=False, editable=False)

    @property
    def edits_cards(self) -> bool:
        return self.is_editor or self.is_superuser

    @property
    def judges_rules(self) -> bool:
        return self.is_judge or self.is_superuser

    @property
    def resets_passwords(self) -> bool:
        return self.is_steward or self.is_superuser


class Secret(models.Model):
    """A credential that is shown once. Only its hash is stored."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()

    def issue(self) -> str:
        secret = secrets.token_urlsafe(32)
        self.digest = self.digest_of(secret)
        self.save()
        return secret


class SignInLink(Secret):
    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")

    def __str__(self) -> str:
        return f"sign-in link of {self.user}"


class BriefSecret(Secret):
    lifetime: ClassVar[timedelta]

    class Meta:
        abstract = True

    @property
    def expires_at(self) -> datetime:
        return self.created_at + self.lifetime

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class PasswordLink(BriefSecret):
    """Lets somebody who has forgotten their password choose another. A steward shows it to them."""

    lifetime = timedelta(minutes=10)

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    issued_by = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"password link of {self.user}"


class EmailLink(BriefSecret):
    """Sent to an address that has yet to be confirmed."""

    lifetime = timedelta(days=3)

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    email = models.EmailField()

    def __str__(self) -> str:
        return self.email


class ApiToken(Secret):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    last_used_on = models.DateField(null=True, editable=False, help_text="A day, to spare a write each call.")

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name
