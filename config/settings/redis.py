"""The channel layer, the cache and Celery: on Redis, or else in the memory of `serve`."""

from typing import Any

from config.settings import environment as _env

REDIS_URL = _env.text("REDIS_URL")
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    from redis.connection import parse_url

    try:
        _redis_database = parse_url(REDIS_URL).get("db", 0)  # type: ignore[no-untyped-call]
    except ValueError:
        raise _env.BadSetting("REDIS_URL", "like redis://host:6379/0") from None
    # The list-based Redis layer drops idle sockets and loses its groups when Redis restarts.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # Pub/sub ignores the database number, which is all that tells one site from another.
            "CONFIG": {"hosts": [REDIS_URL], "prefix": f"wallpass.{_redis_database}"},
        }
    }
    CACHES = {
        "default": {"BACKEND": "rooms.common.cache.RedisOrMemoryCache", "LOCATION": REDIS_URL}
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "max_retries": 0,
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
        # An acknowledgement that Redis misses would take up one of the worker's slots for ever.
        "ack_emulation": False,
    }
    CELERY_WORKER_CONSUMER = "config.runtime.celery_consumer:FastReconnectConsumer"
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1
else:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            # The process has one channel, which is in its group for as long as it runs.
            "CONFIG": {"capacity": 10_000, "group_expiry": 10**9},
        }
    }
    # It holds the rate limits' counts. At the default size, new names would push old ones out.
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0

MASTER_SLOTS = _env.number("WALLPASS_MASTER_SLOTS", 2)
# Each queue has a worker of its own, so a long solve delays neither a hint nor Master.
WORKER_SLOTS = {"master": MASTER_SLOTS, "reviews": 1, "hints": 2, "puzzles": 1, "notices": 3}
CELERY_TASK_QUEUES = {name: {"routing_key": name} for name in WORKER_SLOTS}
CELERY_TASK_DEFAULT_QUEUE = "puzzles"
CELERY_TASK_IGNORE_RESULT = True
# The sweeps queue again whatever a broker loses, so nobody waits for one that is down.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 120
