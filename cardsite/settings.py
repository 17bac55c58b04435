"""Settings come from the environment; `docs/reference/settings.md` lists the variables."""

import logging

import django_stubs_ext
import tzlocal

from cardsite import databases
from cardsite import environment as env
from cardsite.home import home_folder, secret_key

django_stubs_ext.monkeypatch()  # lets Django's classes take type arguments at run time

HOME = home_folder()
SECRET_KEY = env.read("CARDSITE_SECRET_KEY", str, "") or secret_key(HOME)
DEBUG = env.read("CARDSITE_DEBUG", env.switch, False)
TIME_ZONE = env.read("CARDSITE_TIME_ZONE", env.time_zone, "") or tzlocal.get_localzone_name() or "UTC"
WEB_PROCESSES = env.read("CARDSITE_WEB_PROCESSES", env.number(1, 64), 1)
CARD_LISTS_MIRROR = env.read("CARDSITE_CARD_LISTS_MIRROR", env.web_address, "")
SHOW_CARD_IMAGES = env.read("CARDSITE_CARD_IMAGES", env.switch, False)
LANGUAGE_CODE = "en-gb"

SITE_URL = env.read("CARDSITE_URL", env.origin, "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.read("CARDSITE_ALLOWED_HOSTS", env.host_names, ())]
ALLOWED_HOSTS += [env.host_of(SITE_URL)] if SITE_URL else []
LISTENS_EVERYWHERE = env.read("GRANIAN_HOST", str, "") in ("0.0.0.0", "::")  # `serve` sets it
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
PROXIES = env.read("CARDSITE_PROXIES", env.number(0, 9), 0)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None
USES_HTTPS = SITE_URL.startswith("https://")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = USES_HTTPS
SECURE_SSL_HOST = SITE_URL.removeprefix("https://") if USES_HTTPS else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if USES_HTTPS else 0
# Browsers ignore this over plain HTTP, and complain of it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None if LISTENS_EVERYWHERE and not USES_HTTPS else "same-origin"
# HSTS for subdomains, and its preloading, would bind other sites of the domain, and are slow to take back.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

_MAIL = env.read("CARDSITE_EMAIL_URL", env.mail_server, env.MailServer())
SENDS_EMAIL = bool(_MAIL.host)
if SENDS_EMAIL and not SITE_URL:
    raise env.BadSetting("CARDSITE_URL must be set with CARDSITE_EMAIL_URL, for the links in e-mails.")
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if SENDS_EMAIL else 'dummy'}.EmailBackend"
EMAIL_HOST, EMAIL_PORT = _MAIL.host, _MAIL.port
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _MAIL.user, _MAIL.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _MAIL.scheme == "smtp+tls", _MAIL.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.read(
    "CARDSITE_EMAIL_FROM", env.sender, f"Cardsite <cardsite@{env.host_of(SITE_URL) or 'localhost'}>"
)

INSTALLED_APPS = [
    "cardsite",
    "tournaments.leagues",
    "tournaments.disputes",
    "tournaments.lab",
    "tournaments.simulations",
    "tournaments.scorepads",
    "tournaments.online",
    "tournaments.play",
    "tournaments.events",
    "decks.builder",
    "decks.rulings",
    "decks.formats",
    "decks.cards",
    "decks.games.vanguard",
    "decks.games.buddyfight",
    "decks.games.farmilliar",
    "foundation.jobs",
    "foundation.audit",
    "foundation.accounts",
    "foundation.throttles",
    "foundation.ui",
    "allauth",
    "allauth.account",
    "django_htmx",
    "drf_spectacular",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "foundation.ui.middleware.content_security_policy",
    "cardsite.middleware.answer_health_probes",
    "cardsite.middleware.see_through_proxies",
    "foundation.screening.screen_requests",
    "django.middleware.security.SecurityMiddleware",
    "foundation.ui.polls.answer_idle_polls",
    "cardsite.logs.log_requests",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "decks.builder.middleware.visitors_keep_their_decks",
    "foundation.accounts.links.browsers_keep_their_links",
    "foundation.throttles.requests.Throttles",
    "foundation.ui.middleware.SignInWhenRefused",
]

ROOT_URLCONF = "cardsite.urls"
FORM_RENDERER = "foundation.ui.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "cardsite.context.engine_build",
            ]
        },
    }
]

# Static files are served from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "foundation.ui.assets.VersionedStorage"},
}
DATA_UPLOAD_MAX_NUMBER_FILES = 500

_POSTGRESQL = env.read("DATABASE_URL", env.postgresql, None)
_SQLITE = HOME / "cardsite.sqlite3"
EMBEDDED_DATABASE = None if _POSTGRESQL else _SQLITE
DATABASES = {"default": databases.postgresql(_POSTGRESQL) if _POSTGRESQL else databases.sqlite(_SQLITE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_REDIS = env.read("CELERY_BROKER_URL", env.redis, "")
EMBEDDED_BROKER = None if _REDIS else HOME / "broker.sqlite3"
BROKER_URL = _REDIS or f"sqla+sqlite:///{EMBEDDED_BROKER}"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "foundation.accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_SIGNUP_ENABLED = env.read("CARDSITE_SIGN_UP", env.switch, True)
ACCOUNT_EMAIL_VERIFICATION = "none"  # foundation.accounts.addresses does it
ACCOUNT_RATE_LIMITS = False  # 30 sign-ins a minute from one address would lock a venue out
# allauth's own would copy the address into a table of its own, where it would outlast a change.
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "django.contrib.auth.tokens.PasswordResetTokenGenerator"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
PASSWORD_RESET_TIMEOUT = 3600
ACCOUNT_SESSION_REMEMBER = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "foundation.accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    # Finer permissions are the services' own, and so the same as the pages'.
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": [
        "foundation.bodies.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "foundation.bodies.Negotiation",
    "DEFAULT_THROTTLE_CLASSES": ["foundation.throttles.requests.ApiThrottle"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "foundation.api.Pages",
    "DEFAULT_SCHEMA_CLASS": "foundation.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "foundation.api.handle_exception",
    "NUM_PROXIES": 0,  # REMOTE_ADDR is already the visitor's. Unset, this would believe X-Forwarded-For
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Cardsite",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "foundation.openapi.with_errors",
    ],
    "ENUM_NAME_OVERRIDES": {
        "JobState": "foundation.jobs.models.Job.State",
        "EventState": "tournaments.events.models.Event.State",
        "BestOf": "tournaments.events.models.Event.BestOf",
        "CallKind": "tournaments.events.models.Call.Kind",
        "EntryStatus": "tournaments.events.models.Entry.Status",
        "PenaltyKind": "tournaments.events.models.Penalty.Kind",
        "SeasonKind": "tournaments.leagues.models.Season.Kind",
        "CaseTopic": "tournaments.disputes.models.Case.Topic",
        "DecisionKind": "tournaments.disputes.models.Decision.Kind",
        "EvidenceKind": "tournaments.disputes.models.Evidence.Kind",
        "FindingKind": "tournaments.disputes.models.Finding.Kind",
        "SiteState": "cardsite.status.api.STATES",
        "TapKind": "tournaments.scorepads.models.Tap.Kind",
    },
}

_LOG_LEVEL = env.read("CARDSITE_LOG_LEVEL", env.log_level, logging.WARNING)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"secrets": {"()": "cardsite.logs.HideAddresses"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["secrets"]}},
    "root": {"handlers": ["stderr"], "level": _LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": max(_LOG_LEVEL, logging.INFO)},
        # A refused or missing page is no news to the host, and nor is each of the scheduler's messages.
        "django.request": {"level": "ERROR"},
        "celery": {"level": max(_LOG_LEVEL, logging.WARNING)},
    },
}
