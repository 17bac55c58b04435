import hashlib
import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """The site's owner is the superuser."""

    username = models.CharField(max_length=30, unique=True, validators=[AbstractUser.username_validator])
    is_editor = models.BooleanField(default=False, help_text="May import cards.")
    is_judge = models.BooleanField(default=False, help_text="May answer questions and publish rulings.")
    is_sample = models.BooleanField(default=False, editable=False)

    @property
    def edits_cards(self) -> bool:
        return self.is_editor or self.is_superuser

    @property
    def judges_rules(self) -> bool:
        return self.is_judge or self.is_superuser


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


class ApiToken(Secret):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name
