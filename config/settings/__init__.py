"""Django's settings, from the environment. docs/running/settings.md lists the variables."""

from pathlib import Path

import django_stubs_ext

from config.settings import environment as env
from config.settings.accounts import *  # noqa: F403
from config.settings.database import *  # noqa: F403
from config.settings.logs import *  # noqa: F403
from config.settings.push import *  # noqa: F403
from config.settings.redis import *  # noqa: F403
from config.settings.security import *  # noqa: F403
from config.settings.security import IS_DEPLOYED

django_stubs_ext.monkeypatch()

DATA_DIR = env.data_dir()
SECRET_KEY = env.text("WALLPASS_SECRET_KEY") or env.stored_secret_key(DATA_DIR)
DEBUG = env.flag("WALLPASS_DEBUG")
# Where other devices on the network reach a site opened as localhost. `serve` fills it in.
NETWORK_URL = ""

MASTER_THINK_MS = env.number("WALLPASS_MASTER_THINK_MS", 1000)
ABANDON_SECONDS = env.number("WALLPASS_ABANDON_SECONDS", 120)
NO_CLOCK_ABANDON_SECONDS = env.number(
    "WALLPASS_NO_CLOCK_ABANDON_SECONDS", env.number("WALLPASS_ABANDON_SECONDS", 7 * 24 * 3600)
)

INSTALLED_APPS = [
    "config",
    "frontend",
    "games",
    "rooms",
    "rooms.accounts",
    "rooms.ratings",
    "rooms.archive",
    "rooms.review",
    "rooms.analysis",
    "rooms.practice",
    "rooms.lobby",
    "rooms.tutorial",
    "rooms.notices",
    "rooms.chat",
    "rooms.moderation",
    "rooms.tournaments",
    "rooms.watching",
    "puzzles",
    "allauth",
    "allauth.account",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "config.middleware.request_log",
    "config.middleware.ContentSecurityPolicy",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "config.middleware.RejectMalformedHeaders",
    "config.middleware.LocalRedirects",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "rooms.accounts.middleware.browser_token_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "config.middleware.MethodNotAllowedPage",
    "config.middleware.RateLimitResponse",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "rooms.accounts.context_processors.preferences",
            ]
        },
    }
]
AUTH_USER_MODEL = "accounts.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("pt-br", "Português")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [Path(__file__).parents[2] / "frontend" / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
HASHED_STATIC = env.flag("WALLPASS_HASHED_STATIC", IS_DEPLOYED)
if HASHED_STATIC:
    STATIC_ROOT = DATA_DIR / "static"
    _storage = "config.runtime.static.HashedStorage"
else:
    STATIC_ROOT = DATA_DIR / "static-unhashed"
    _storage = "config.runtime.static.PlainStorage"
# Brotli is installed for the font. Used on every static file, it would hold up the first start.
SERVESTATIC_USE_BROTLI = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": _storage},
}

# Functions that each web process calls over and over, and the seconds between calls.
SWEEPS = {
    "config.runtime.garbage.sweep": 1,
    "puzzles.services.jobs.sweep": 5,
    "puzzles.services.daily.fix_days_under_way": 60,
    "puzzles.services.restock.sweep": 300,
    "rooms.accounts.deletion.sweep": 2,
    "rooms.archive.services.batches.sweep": 5,
    "rooms.notices.services.mail.sweep": 10,
    "rooms.notices.services.push.sweep": 2,
    "rooms.notices.services.reminders.sweep": 5,
    "rooms.practice.services.missed_wins.sweep": 5,
    "rooms.review.services.jobs.sweep": 5,
    "rooms.tournaments.services.rounds.sweep": 0.5,
    "rooms.services.outages.record_uptime": 1,
    "rooms.services.overdue.sweep": 1,
    "rooms.services.overdue.sweep_offers": 2,
    "rooms.services.master_status.sweep": 1,
    "rooms.services.presence.sweep": 3,
    "rooms.services.expiry.sweep": 3600,
    "rooms.realtime.connection_counts.sweep": 2,
}
