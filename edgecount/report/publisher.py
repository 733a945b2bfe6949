"""Keeps a folder of reports up to date: an index, and a page for each embryo."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from edgecount.files import replacing
from edgecount.log import Database, queries
from edgecount.report.html import write_embryos, write_index
from edgecount.report.ranges import load_ranges
from edgecount.report.view import View
from edgecount.settings import Settings

INDEX = "index.html"
_LEDGER = ".edgecount.json"  # the pages that are ours, and what each was made from
_PAGE = re.compile(r"[\w-]*-[0-9a-f]{10}\.html")


class Publisher:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder = folder
        self._settings = settings
        self._ranges = load_ranges(settings.ranges)
        self._basis = repr((version("edgecount"), self._ranges, settings.anonymous, settings.db))
        self._published: object = None
        self.failure: OSError | None = None

    def refresh(self, db: Database, stopped: Callable[[], bool] = lambda: False) -> None:
        """A share that is away stops no counting, and is tried again the next time."""
        try:
            state = queries.revisions(db)
            if state != self._published or not (self._folder / INDEX).exists():
                self._publish(db, stopped)
            self._published, self.failure = state, None
        except OSError as error:
            self.failure = error

    def _publish(self, db: Database, stopped: Callable[[], bool]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        view = View(db, (), self._ranges, self._settings.anonymous)
        embryos, ledger = view.in_order_of_need(), self._ledger()
        links = {embryo.id: page_name(embryo.name) for embryo in embryos}
        for page in ledger.keys() - links.values():
            (self._folder / page).unlink(missing_ok=True)
        # First, so that a page is known to be ours even if the run is cut short.
        ledger = {page: ledger.get(page, "") for page in links.values()}
        self._save(ledger)
        for embryo in embryos:
            page = links[embryo.id]
            made_from = _digest(f"{self._basis}{embryo.revision}{embryo.label}")
            if not stopped() and (ledger[page] != made_from or not (self._folder / page).exists()):
                with replacing(self._folder / page) as file:
                    write_embryos(view, [embryo], file, self._settings.named_log, INDEX)
                ledger[page] = made_from
        with replacing(self._folder / INDEX) as file:
            write_index(view, embryos, file, links)
        self._save(ledger)

    def _ledger(self) -> dict[str, str]:
        with suppress(FileNotFoundError, ValueError, TypeError):
            listed = dict(json.loads((self._folder / _LEDGER).read_bytes()))
            return {page: basis for page, basis in listed.items() if _PAGE.fullmatch(page)}
        return {}

    def _save(self, ledger: dict[str, str]) -> None:
        with replacing(self._folder / _LEDGER) as file:
            file.write(json.dumps(ledger).encode())


def page_name(embryo: str) -> str:
    """Readable, and safe on any share. The digest tells apart names that look alike."""
    readable = re.sub(r"\W+", "-", embryo).strip("-")[:50]
    return f"{readable or 'embryo'}-{_digest(embryo)}.html"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
