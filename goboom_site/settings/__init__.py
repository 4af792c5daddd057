"""The Django settings.

One program in two sizes: embedded with no settings, or on PostgreSQL and Redis.
"""

import logging
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from goboom_site.settings import data_folder
from goboom_site.settings import environment as env

# Lets `ModelForm[Player]` and its like be written as the type checker wants them.
django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parents[1]
DATA_DIR = env.setting("GOBOOM_DATA_DIR", env.folder, user_data_path("goboom", appauthor=False))
REDIS_URL = env.setting("REDIS_URL", env.redis, "")
PACE = env.setting("GOBOOM_PACE", env.pace, 1.0)
REVIEWS_AT_ONCE = env.setting("GOBOOM_REVIEWS_AT_ONCE", env.count, 1)
LIMITS_FACTOR = env.setting("GOBOOM_LIMITS_FACTOR", env.count, 1)
METRICS_TOKEN = env.setting("GOBOOM_METRICS_TOKEN", env.secret(20), "")
DEBUG = env.setting("GOBOOM_DEBUG", env.flag, False)

# On the internet nothing is guessed or generated, and everything goes by HTTPS.
PRODUCTION = env.setting("GOBOOM_PRODUCTION", env.flag, False)
if PRODUCTION:
    env.required("SECRET_KEY", env.secret(50), "the output of 'openssl rand -hex 32'")
    env.required("DATABASE_URL", env.postgresql, "postgresql://user:password@host/name")
    env.required("REDIS_URL", env.redis, "redis://host:6379/0")
    env.required("GOBOOM_PUBLIC_URL", env.https_origin, "the site's https:// address")
    env.required("GOBOOM_TRUSTED_PROXIES", env.networks, "the address of the HTTPS proxy")
    if DEBUG:
        raise ImproperlyConfigured("The setting GOBOOM_DEBUG is wrong: it would show hidden cards.")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

KEY_IS_GIVEN = bool(env.setting("SECRET_KEY", str, ""))
SECRET_KEY = env.setting("SECRET_KEY", str, "") or data_folder.secret_key(DATA_DIR)
TRUSTED_PROXIES: list[str] = env.setting("GOBOOM_TRUSTED_PROXIES", env.networks, [])
PROXY_PROBES = env.setting("GOBOOM_PROXY_PROBES", env.flag, False)
ALLOWED_HOSTS: list[str] = env.setting("ALLOWED_HOSTS", env.hosts, [])
ALLOWED_HOSTS += ["localhost", "127.0.0.1", "[::1]"]
PUBLIC_URL = env.setting("GOBOOM_PUBLIC_URL", env.origin, "")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
ALLOWED_HOSTS += [env.host_of(url) for url in CSRF_TRUSTED_ORIGINS]
SHARED_ORIGIN = ""  # `serve` puts its address on the network here

INSTALLED_APPS = [
    "goboom_site",
    "tournaments",
    "games",
    "accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "ninja",  # so that the API's docs page comes from this site
]
MIDDLEWARE = [
    "goboom_site.monitoring.middleware.timing_middleware",
    "django.middleware.security.SecurityMiddleware",
    "games.views.short_cut.move_middleware",
    "goboom_site.server.middleware.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "goboom_site.server.static_files.StaticFilesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "goboom_site.server.middleware.time_zone_middleware",
    "goboom_site.server.middleware.ProbeFriendlyCommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.views.daily.SpoilerMiddleware",
    "goboom_site.server.middleware.RateLimitMiddleware",
    "goboom_site.server.middleware.DatabaseUnavailableMiddleware",
]
ROOT_URLCONF = "goboom_site.urls"

# Pages

FORM_RENDERER = "goboom_site.pages.form_renderer.FormRenderer"
# The wheel carries the templates inside this package; a checkout has them beside it.
_templates = next(
    filter(Path.is_dir, (PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"))
)
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.signing_in.sessions.player_context",
            ]
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_templates],
        "OPTIONS": {"environment": "games.templatetags.jinja.environment"},
    },
]
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "goboom_site.server.static_files.HashedStorage"},
}
WHITENOISE_USE_FINDERS = True  # for the plain names, since nothing is collected on disk
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
# For an entrant list, with room to say that it is too big. `asgi` holds other bodies to less.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2400 * 1024

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["accounts.signing_in.LimitedGuesses"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "accounts.signing_in.passwords.MaximumLengthValidator"},
]
PASSWORD_HASHERS = ["goboom_site.server.hasher.ChildProcessHasher"]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.signing_in.session_store"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # a guest's matches last as long as the session

_mail: dict[str, Any] = env.setting("EMAIL_URL", env.mail_server, {})
CAN_SEND_MAIL = bool(_mail)
vars().update(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.setting("DEFAULT_FROM_EMAIL", env.sender, "Go Boom <goboom@localhost>")
PUSH_SERVICES: list[str] = env.setting("GOBOOM_PUSH_SERVICES", env.services, [])

# Database

_database: dict[str, Any] = env.setting("DATABASE_URL", env.postgresql, {})
if _database:
    # No pool: each of a fixed few threads keeps a connection, and renews it at once when it dies.
    _database |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    _database["OPTIONS"] = {
        "application_name": "goboom",
        "connect_timeout": 5,
        **_database.get("OPTIONS", {}),
    }
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "goboom.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that turns into a write fails at once instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # A club's laptop can lose power. Only macOS heeds fullfsync, and is not safe without.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOG_STYLE = env.setting("GOBOOM_LOG", env.log_style, "json" if PRODUCTION else "plain")
if LOG_STYLE == "json":
    logging.captureWarnings(True)  # or they would be lines of another shape
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "goboom_site.monitoring.logs.PlainFormatter"},
        "json": {"()": "goboom_site.monitoring.logs.JsonFormatter"},
    },
    "filters": {"skip_unavailable": {"()": "goboom_site.monitoring.logs.SkipUnavailable"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": LOG_STYLE}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {
            "level": "ERROR",
            "filters": ["skip_unavailable"],
        },  # a refused move is no news
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # its page names the cure
        "goboom_site": {"level": "INFO" if LOG_STYLE == "json" else "WARNING"},
    },
}
