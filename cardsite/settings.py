"""Settings come from the environment; `docs/hosting.md` lists the variables."""

import django_stubs_ext
import environ
import tzlocal

from cardsite.home import home_folder, secret_key

django_stubs_ext.monkeypatch()  # lets Django's classes take type arguments at run time
env = environ.Env()

HOME = home_folder()
SECRET_KEY = env.str("CARDSITE_SECRET_KEY", "") or secret_key(HOME)
DEBUG = env.bool("CARDSITE_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("CARDSITE_ALLOWED_HOSTS", default=[])]
TIME_ZONE = env.str("CARDSITE_TIME_ZONE", "") or tzlocal.get_localzone_name() or "UTC"
WEB_PROCESSES = env.int("CARDSITE_WEB_PROCESSES", 1)
CARD_LISTS_MIRROR = env.str("CARDSITE_CARD_LISTS_MIRROR", "").rstrip("/")
SHOW_CARD_IMAGES = env.bool("CARDSITE_CARD_IMAGES", False)
LANGUAGE_CODE = "en-gb"

INSTALLED_APPS = [
    "cardsite",
    "tournaments.leagues",
    "tournaments.simulations",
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
    "foundation.ui.middleware.refuse_nul_in_addresses",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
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
            ]
        },
    }
]

# Static files are served from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
DATA_UPLOAD_MAX_NUMBER_FILES = 500

EMBEDDED_DATABASE = None if env.str("DATABASE_URL", "") else HOME / "cardsite.sqlite3"
_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": EMBEDDED_DATABASE,
    # A deferred transaction that begins to write fails at once if another does; an immediate one waits.
    "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode = WAL"},
}
DATABASES = {"default": (_SQLITE if EMBEDDED_DATABASE else env.db("DATABASE_URL"))}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# In the database, so that every process counts the same failed sign-ins.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "cardsite_cache"}}

EMBEDDED_BROKER = None if env.str("CELERY_BROKER_URL", "") else HOME / "broker.sqlite3"
BROKER_URL = f"sqla+sqlite:///{EMBEDDED_BROKER}" if EMBEDDED_BROKER else env.str("CELERY_BROKER_URL")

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
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "foundation.accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    # Finer permissions are the services' own, and so the same as the pages'.
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "foundation.api.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "foundation.api.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Cardsite",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "JobState": "foundation.jobs.models.Job.State",
        "EventState": "tournaments.events.models.Event.State",
        "BestOf": "tournaments.events.models.Event.BestOf",
        "CallKind": "tournaments.events.models.Call.Kind",
        "EntryStatus": "tournaments.events.models.Entry.Status",
        "PenaltyKind": "tournaments.events.models.Penalty.Kind",
        "SeasonKind": "tournaments.leagues.models.Season.Kind",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A refused or missing page is no news to the host.
    "loggers": {"django": {"handlers": []}, "django.request": {"level": "ERROR"}},
}
