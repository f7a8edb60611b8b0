"""The pages of one file as they are read. Those that need OCR get it on every core, and are kept as soon as done."""

import hashlib
import json
import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Self

import polars as pl

from dragonsteeth.documents.layout import Page, Word
from dragonsteeth.documents.pace import page_done
from dragonsteeth.hobby.contacts import without_contacts

_CACHE_FOLDER = "scans-4"  # a new number whenever the same page would give another text
_CORES = os.cpu_count() or 1


class RecognisedPages:
    def __init__(self, cache: Path, content: bytes, count: int) -> None:
        self._folder = cache / _CACHE_FOLDER / hashlib.sha256(content).hexdigest()[:32]
        self._was_begun = self._folder.is_dir()
        self._bytes_a_page = len(content) / max(count, 1)
        self._pages: dict[int, Page] = {}
        self._pool = ThreadPoolExecutor(_CORES)
        self._pending: deque[Future[dict[int, Page]]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def add(self, number: int, page: Page) -> None:
        self._pages[number] = page
        page_done(self._bytes_a_page)

    def recall(self, number: int) -> bool:
        """Whether an earlier build recognised the page. An entry has its own hash, so a damaged one is only a miss."""
        with suppress(OSError, ValueError, TypeError):
            digest, _, entry = self._entry(number).read_bytes().partition(b"\n") if self._was_begun else (b"",) * 3
            if digest == _digest(entry):
                lines, *facts = json.loads(entry)
                self.add(number, Page([Word(*line) for line in lines], *facts))
        return number in self._pages

    def recognise(self, numbers: Sequence[int], work: Callable[[], list[Page]]) -> None:
        """In another thread. Waits while every core is busy, so that only a few images are in memory."""
        self._pending.append(self._pool.submit(lambda: self._keep(numbers, work())))
        if len(self._pending) > _CORES:
            self._collect()

    def all(self) -> list[Page]:
        while self._pending:
            self._collect()
        return [page for _, page in sorted(self._pages.items())]

    def _collect(self) -> None:
        for number, page in self._pending.popleft().result().items():
            self.add(number, page)

    def _keep(self, numbers: Sequence[int], pages: list[Page]) -> dict[int, Page]:
        kept = dict(zip(numbers, map(_without_contacts, pages), strict=True))
        for number, page in kept.items():
            entry = json.dumps(page).encode()
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._entry(number).write_bytes(_digest(entry) + b"\n" + entry)
        return kept

    def _entry(self, number: int) -> Path:
        return self._folder / f"{number}.page"


def _without_contacts(page: Page) -> Page:
    texts = pl.Series([line.text for line in page.lines], dtype=pl.String)
    safe = pl.select(without_contacts(pl.lit(texts))).to_series()
    return page._replace(lines=[line._replace(text=text) for line, text in zip(page.lines, safe, strict=True)])


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
