"""The site's private key for Web Push: a P-256 number, as 32 bytes of URL-safe base64."""

import hmac
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path

from config.settings import environment as env

FILE = "push_key"
_CURVE_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
_FORM = "a P-256 private key, as 43 characters of URL-safe base64"


def find(folder: Path) -> str:
    """The variable, else the file that the first `serve` stored, else what it would store."""
    if key := env.text("WALLPASS_PUSH_KEY"):
        if not _is_valid(key):
            raise env.BadSetting("WALLPASS_PUSH_KEY", _FORM)
        return key
    return _stored(folder) or made_from(env.secret_key(folder))


def made_from(secret_key: str) -> str:
    """Not at random: processes that share only WALLPASS_SECRET_KEY must make the same one."""
    digest = hmac.digest(secret_key.encode(errors="surrogateescape"), b"wallpass push", "sha256")
    number = int.from_bytes(digest) % (_CURVE_ORDER - 1) + 1
    return urlsafe_b64encode(number.to_bytes(32)).decode().rstrip("=")


def keep(folder: Path, key: str) -> None:
    """Store it once, so that subscriptions outlive a new secret key. Hold `STARTING_LOCK`."""
    if not env.text("WALLPASS_PUSH_KEY") and not _stored(folder):
        env.store_key(folder / FILE, key)


def _stored(folder: Path) -> str:
    try:
        key = env.read_key(folder / FILE)
    except OSError:  # `serve` reports a folder that cannot be used.
        return ""
    if key and not _is_valid(key):
        raise env.BadSetting(str(folder / FILE), f"{_FORM}. Delete it, and a new key is made")
    return key


def _is_valid(key: str) -> bool:
    if not re.fullmatch(r"[A-Za-z0-9_-]{43}", key):
        return False
    return 0 < int.from_bytes(urlsafe_b64decode(f"{key}=")) < _CURVE_ORDER
