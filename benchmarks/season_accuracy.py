"""How well season reports are read and joined: `python -m benchmarks.season_accuracy`."""

import csv
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from dragonsteeth.archive.seasons import join_seasons
from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.forms import open_documents
from dragonsteeth.hobby.names import surname_key
from dragonsteeth.readers.claims import Claims, claims_from_reports
from dragonsteeth.readers.zines.issue import Issues
from dragonsteeth.readers.zines.mastheads import identify_issue
from dragonsteeth.readers.zines.seasons import read_season_reports

SHARED = Path(__file__).resolve().parents[2] / "shared"
RUNNING = ("1980AY", "1989IB", "1989IQ", "2024BA", "2024BB", "2025BA", "2025BE")


def read(paths: Iterable[Path], cache: Path) -> Claims:
    documents = [found for path in paths for found in open_documents(RawFile(path.name, path.read_bytes()), cache)]
    return claims_from_reports(read_season_reports(Issues([identify_issue(document) for document in documents])))


def games(claims: Claims) -> pl.DataFrame:
    return claims["reports"].filter(pl.col("report") == pl.col("account"))


def of_games(claims: Claims, table: str) -> pl.DataFrame:
    """The rows of a table, each with its game's number."""
    numbers = (
        claims["reports"].select("report", "account").join(games(claims).select("account", "number"), on="account")
    )
    return claims[table].join(numbers, on="report").with_columns(pl.col("power").cast(pl.String))


def compared_counts(claims: Claims, ledger: list[dict[str, str]]) -> pl.DataFrame:
    cells = [
        (row["game"], row["power"], int(year), int(n))
        for row in ledger
        for year, n in row.items()
        if year.isdigit() and n
    ]
    answers = pl.DataFrame(cells, ["number", "power", "year", "answer"], orient="row").cast({"year": pl.Int16})
    return answers.join(of_games(claims, "counts"), on=["number", "power", "year"], how="left")


def compared_players(claims: Claims, ledger: list[dict[str, str]]) -> pl.DataFrame:
    """Each player read, with whether the ledger has that surname for that power and the same reason for leaving."""
    answers = pl.DataFrame(ledger).select(
        "power", "exit", number="game", surname=surname_key(pl.col("player")), known=True
    )
    read = of_games(claims, "tenures").drop_nulls("player").join(answers, on="number", how="semi")
    read = read.with_columns(surname=surname_key(pl.col("player")))
    return read.join(
        answers.unique(["number", "power", "surname"], keep="first"), on=["number", "power", "surname"], how="left"
    )


def _seats(claims: Claims) -> set[tuple[object, ...]]:
    return set(
        of_games(claims, "tenures")
        .drop_nulls("player")
        .group_by("account")
        .agg(pl.col("player").sort().str.join("; "))
        .select("player")
        .rows()
    )


def measure(shared: Path = SHARED) -> dict[str, str]:
    with (shared / "answers/postal_games.csv").open(encoding="utf-8") as file:
        ledger = list(csv.DictReader(file))
    pages = sorted((shared / "corpus/zines").glob("*.html"))
    with tempfile.TemporaryDirectory() as folder:
        cache = Path(folder)
        ocr = join_seasons(read(sorted((shared / "corpus/ocr").iterdir()), cache))
        started = time.process_time()
        unjoined = read(pages, cache)
        seconds = time.process_time() - started
        without_summary = join_seasons(read([page for page in pages if page.stem != "abyss315"], cache))
        twins = ("zines/ishkibibble_33.pdf", "ocr/ishkibibble-33.txt")
        from_pdf, from_ocr = (_seats(join_seasons(read([shared / "corpus" / twin], cache))) for twin in twins)
    zines = join_seasons(unjoined)
    running = games(ocr).filter(ending="running").select("number")
    seated = of_games(ocr, "tenures").drop_nulls("player").join(running, on="number")["number"].value_counts()
    late = compared_counts(without_summary, ledger).filter(pl.col("number") == "2001F", pl.col("year") >= 1902)
    counts, players = compared_counts(zines, ledger).drop_nulls("centers"), compared_players(zines, ledger)
    exits = players.filter(pl.col("exit_reason") != "replaced", "known")
    figures = {
        "Running games of the OCR'd zines": f"{sum(n in seated['number'] for n in RUNNING)} of {len(RUNNING)}",
        "2001F's counts from 1902, without its summary": _share(late, pl.col("centers") == pl.col("answer")),
        "Games of ishkibibble 33 alike in PDF and OCR": f"{len(from_pdf & from_ocr)} of {len(from_pdf | from_ocr)}",
        "Counts read that equal the ledger's": _share(counts, pl.col("centers") == pl.col("answer")),
        "Players read whom the ledger has for that power": _share(players, pl.col("known")),
        "Drops and resignations that equal the ledger's": _share(exits, pl.col("exit_reason") == pl.col("exit")),
        "HTML to season reports, MB a CPU second": f"{sum(page.stat().st_size for page in pages) / seconds / 1e6:.1f}",
    }
    for label, figure in figures.items():
        print(f"{label}: {figure}")
    return figures


def _share(rows: pl.DataFrame, agrees: pl.Expr) -> str:
    return f"{rows.filter(agrees).height} of {rows.height}"


if __name__ == "__main__":
    measure()
