"""Standings read from a third of the events in standings.zip, against model-labelled rows.

The events are those whose file name, less its page, has a SHA-256 divisible by three. The reader was written without
them. A label is a digest of a row's rank, name and score, so that the corpus stays out of this repository.
"""

import hashlib
import re
import tempfile
import tomllib
import zipfile
from collections import Counter
from pathlib import Path

from benchmarks.printed_accuracy import CORPUS
from dragonsteeth.archive.printed import printed_tables
from dragonsteeth.documents.document import RawFile
from dragonsteeth.readers.dispatch import read_files

LABELS = Path(__file__).with_name("standings_labels.toml")


def digest(rank: int | None, name: str | None, score: float | None) -> str:
    """Case, punctuation and the order of a name's words do not count."""
    letters = "".join(sorted(re.findall(r"[^\W_]+", (name or "").casefold())))
    return hashlib.sha256(f"{rank} {letters} {score}".encode()).hexdigest()[:6]


def compare(corpus: Path) -> tuple[int, int, int]:
    """The rows labelled, those read right, and those read that match no label."""
    pages = tomllib.loads(LABELS.read_text(encoding="utf-8"))
    labelled = Counter((page, row) for page, rows in pages.items() for row in rows.split())
    with zipfile.ZipFile(corpus / "standings.zip") as archive, tempfile.TemporaryDirectory() as cache:
        claims = read_files([RawFile(page, archive.read(page)) for page in pages], Path(cache))
    rows = printed_tables(claims)["published_standings"].select("source", "rank", "player", "score").rows()
    read = Counter((page, digest(*row)) for page, *row in rows)
    return labelled.total(), (labelled & read).total(), (read - labelled).total()


if __name__ == "__main__":
    labelled, right, false = compare(CORPUS)
    print(f"{right} of {labelled} rows right ({right / labelled:.1%}); {false} false ({false / (right + false):.1%})")
