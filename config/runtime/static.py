"""Static files, served ahead of Django: its middleware would cost each a dozen thread hops."""

import hashlib
import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from django.core.files.base import ContentFile
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage, CompressedStaticFilesStorage

_HASHED_NAME = r"\.[0-9a-f]{12}\.\w+$"
# Django's own pattern for imports also matches the type imports in comments, and mangles them.
_IMPORT = r"""(?m)^(?P<matched>(?P<head>(?:import|export)\s[^;"]*?)"(?P<url>\.[^"]+)";)"""
# In `import("./board.js").Board`, the capital marks a type. Django compiles it to ignore case.
_LAZY_IMPORT = r"""(?P<matched>\bimport\("(?P<url>\.[^"]+)"\))(?!\.(?-i:[A-Z]))"""
_JSDOC = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)


def without_jsdoc(script: bytes) -> bytes:
    """Only whole lines are emptied, so an error's line and column are those of the source.

    ServeStatic's minifiers are not used: they break nested template strings and some selectors.
    """
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


class PlainStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def _save(self, name: str, content: Any) -> Any:
        return super()._save(name, _as_served(name, content))


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """A module's name covers all that it imports, so modules must not import in a circle."""

    max_post_process_passes = 20
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", ((_IMPORT, '%(head)s"%(url)s";'), (_LAZY_IMPORT, 'import("%(url)s")'))),
    )

    def _save(self, name: str, content: Any) -> Any:
        return super()._save(name, _as_served(name, content))


def _as_served(name: str, content: Any) -> Any:
    is_our_script = name.startswith("js/")
    return ContentFile(without_jsdoc(b"".join(content.chunks()))) if is_our_script else content


def with_static_files(pages: Any) -> Any:
    """The collected files or, with DEBUG, those in the packages, so that an edit shows at once."""
    hashed = settings.HASHED_STATIC and not settings.DEBUG
    # A file with a plain name can change under a running site, so it is looked up at each request.
    files = ServeStaticASGI(
        pages, max_age=0, autorefresh=not hashed, immutable_file_test=_HASHED_NAME
    )
    for folder in _source_folders() if settings.DEBUG else [settings.STATIC_ROOT]:
        files.add_files(folder, prefix=settings.STATIC_URL)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        path = scope["path"]
        is_file = path.startswith(settings.STATIC_URL) and path.isprintable() and len(path) < 200
        await (files if is_file else pages)(scope, receive, send)

    return application


def collect_if_changed() -> None:
    """Collecting rewrites files that another web process may be serving, so it is done once."""
    digest = hashlib.sha256()
    for folder in _source_folders():
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(bytes(path.relative_to(folder)) + path.read_bytes())
    stamp = settings.STATIC_ROOT / "collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        # Django would keep a copy that is newer than its source, even from another checkout.
        # Hashed names stay, because the pages of the version before still ask for them.
        clear = not settings.HASHED_STATIC
        call_command("collectstatic", clear=clear, interactive=False, verbosity=0)
        stamp.write_text(digest.hexdigest())


def _source_folders() -> list[Path]:
    return [Path(storage.path("")) for storage in AppDirectoriesFinder().storages.values()]
