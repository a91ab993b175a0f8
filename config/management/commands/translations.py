import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

_ROOT = Path(__file__).parents[3]


class Command(BaseCommand):
    help = "Update and compile the message catalogues, and list what is left to translate."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="only list; change no file")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        if not shutil.which("xgettext"):
            raise CommandError("xgettext is missing: install gettext (apt-get install gettext).")
        try:
            from config.translation import extracting
            from config.translation.catalogues import Catalogue
        except ModuleNotFoundError as error:
            raise CommandError(f"{error.name} is missing: run `make setup`.") from None

        marked = [*extracting.marked_strings(_ROOT), *extracting.shipped_puzzle_texts()]
        locales, faults = Path(settings.LOCALE_PATHS[0]), list[str]()
        for language, _name in settings.LANGUAGES:
            if language == settings.LANGUAGE_CODE:
                continue
            if not check:
                Catalogue(locales, language, marked).update()
            faults += Catalogue(locales, language, marked).faults()
        if faults:
            advice = f"Fill in the .po files under {locales}, then run `make translations`."
            raise CommandError("\n".join([advice, *faults]))
        self.stdout.write(f"All {len(marked)} strings are translated and compiled.")
