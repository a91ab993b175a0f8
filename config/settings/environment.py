"""Reading settings from the environment and the data folder."""

import os
import re
import secrets
import sys
from pathlib import Path

import platformdirs
from filelock import FileLock

# In the data folder. Whoever makes the key, migrates or restores holds it.
STARTING_LOCK = "starting.lock"


class BadSetting(SystemExit):
    """Ends the process with one line. Django would swallow its own error while listing commands."""

    def __init__(self, name: str, wanted: str) -> None:
        super().__init__(f"{name} must be {wanted}.")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str, default: bool = False) -> bool:
    value = text(name, str(default)).lower()
    if value not in {"1", "true", "yes", "on", "0", "false", "no", "off"}:
        raise BadSetting(name, "1 or 0")
    return value in {"1", "true", "yes", "on"}


def number(name: str, default: int, least: int = 1) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise BadSetting(name, f"a whole number, {least} or more")
    return int(value)


def choice(name: str, default: str, *options: str) -> str:
    value = text(name, default).lower()
    if value not in options:
        raise BadSetting(name, f"{', '.join(options[:-1])} or {options[-1]}")
    return value


def origin(name: str) -> str:
    """As a browser writes it in an Origin header."""
    value = text(name).rstrip("/").lower()
    if value and not re.fullmatch(r"https?://([a-z0-9._-]+|\[[0-9a-f:.]+\])(:\d+)?", value):
        raise BadSetting(name, "an address with no path, such as https://play.example.org")
    return value.removesuffix(":443" if value.startswith("https:") else ":80")


def data_dir() -> Path:
    default = platformdirs.user_data_dir("wallpass", appauthor=False)
    return Path(text("WALLPASS_DATA_DIR", default)).expanduser().absolute()


def secret_key(folder: Path) -> str:
    return text("WALLPASS_SECRET_KEY") or stored_secret_key(folder)


def stored_secret_key(folder: Path) -> str:
    """The key kept in the folder, made if there is none. Empty if the folder cannot be used.

    Commands that sign nothing, such as `engine`, then still run; `serve` reports the folder.
    """
    path = folder / "secret_key"
    try:
        if not read_key(path):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Of processes that start together, all end up with the first one's key.
            with FileLock(folder / STARTING_LOCK):
                if not read_key(path):
                    _make_key(path)
        return read_key(path)
    except OSError:
        return ""


def store_key(path: Path, key: str) -> None:
    """The file appears whole or not at all, for its owner alone. Hold `STARTING_LOCK`."""
    draft = path.with_suffix(".new")
    draft.touch(0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def read_key(path: Path) -> str:
    try:
        key = path.read_text("utf-8").strip()
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise BadSetting(str(path), "text. Delete it, and a new key is made") from None
    return key if key.strip("\0") else ""  # A power cut can leave a file full of zeros.


def _make_key(path: Path) -> None:
    was_empty = path.exists()
    store_key(path, secrets.token_urlsafe(50))
    if was_empty:
        news = f"{path} was empty, so a new key was made. Accounts must sign in again."
        print(news, file=sys.stderr)
