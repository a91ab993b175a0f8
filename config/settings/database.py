"""The database that DATABASE_URL names, or else SQLite in the data folder."""

from typing import Any

import dj_database_url

from config.settings import environment as _env

_database: dict[str, Any]
if _env.text("DATABASE_URL"):
    try:
        _database = dict(dj_database_url.parse(_env.text("DATABASE_URL")))
    except ValueError:
        raise _env.BadSetting("DATABASE_URL", "like postgres://user:password@host/name") from None
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": _env.data_dir() / "wallpass.sqlite3",
    }
if _database["ENGINE"].endswith("sqlite3"):
    # On SQLite's defaults, concurrent writers fail instead of waiting their turn.
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    # Only the queries of rooms/common/statements.py are ever prepared.
    _prepares = _env.flag("WALLPASS_PREPARED_STATEMENTS", default=True)
    _database.setdefault("OPTIONS", {}).setdefault("prepare_threshold", 1 if _prepares else None)
    _database["OPTIONS"]["pool"] = {
        "min_size": 1,
        "max_size": 16,
        "timeout": 10,
        # The pause between tries doubles until this is over, and then starts afresh.
        "reconnect_timeout": 10,
    }
DATABASES = {"default": _database}
