"""Logs go to standard error: as text for a person, or as JSON lines once deployed."""

from config.settings import environment as _env
from config.settings.security import IS_DEPLOYED

LOG_FORMAT = _env.choice("WALLPASS_LOG_FORMAT", "json" if IS_DEPLOYED else "text", "text", "json")
_level = _env.choice(
    "WALLPASS_LOG_LEVEL", "info" if IS_DEPLOYED else "warning", "debug", "info", "warning", "error"
).upper()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "config.runtime.logs.JsonFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": _level},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # A bad request is answered with a 400, and is not the server's fault.
        "django.security": {"level": "CRITICAL"},
        "daphne": {"level": "WARNING"},
        "fontTools": {"level": "ERROR"},
        "wallpass.status": {"level": "INFO"},
    },
}
