"""Reading settings from the environment and the data folder."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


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


def stored_secret_key(folder: Path) -> str:
    """The key kept in the folder, made on first use. Empty if the folder cannot be used.

    Commands that sign nothing, such as `engine`, then still run; `serve` reports the folder.
    """
    path = folder / "secret_key"
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _create_once(path, secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError:
        return ""


def _create_once(path: Path, content: str) -> None:
    """Of processes that start together, all end up reading the same whole file."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except OSError:  # Another process won, or the file system has no hard links.
            with suppress(FileExistsError), path.open("x") as file:
                file.write(content)
