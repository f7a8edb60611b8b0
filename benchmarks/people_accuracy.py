"""How well people are identified, with no decision made, against the `person` ids of the JDPR's compiler.

python -m benchmarks.people_accuracy [SHARED]
"""

import shutil
import sys
import tempfile
from pathlib import Path
from time import process_time

import polars as pl

from dragonsteeth.archive.assembly import assemble
from dragonsteeth.archive.people.suggestions import suggest_merges
from dragonsteeth.archive.record import Archive
from dragonsteeth.documents.inputs import list_inputs
from dragonsteeth.hobby.names import name_key
from dragonsteeth.readers.intake import read_raw
from dragonsteeth.workspace import Workspace

SHARED = Path(__file__).parents[2] / "shared"


def measure(shared: Path = SHARED) -> dict[str, float]:
    """Precision and recall over the pairs of starting seats, and what names alone would give."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        workspace.raw.mkdir()
        for year in (shared / "corpus" / "judge").iterdir():
            shutil.copyfile(year, workspace.raw / year.name)
        claims = read_raw(workspace, list_inputs(workspace.raw), "benchmark", True, lambda _: None)
        assembled = assemble(claims, workspace)
        started = process_time()
        suggestions = suggest_merges(workspace, assembled.people)
        suggesting = process_time() - started
    seats = _starting_seats(assembled.archive, shared)
    return {
        "starting seats": seats.height,
        **_agreement(seats, "person_id", ""),
        **_agreement(seats, "name", " of names alone"),
        "people": assembled.people.height,
        "suggestions": suggestions.height,
        "CPU seconds to suggest": suggesting,
    }


def _starting_seats(archive: Archive, shared: Path) -> pl.DataFrame:
    answers = pl.read_csv(shared / "answers" / "judge_results.csv").select("file", "power", "seq", truth="person")
    files = archive.reports.select("game", file=pl.col("source").str.split("/").list.last())
    starters = archive.tenures.filter(seq=1).select(
        "game", "person_id", pl.col("power").cast(pl.String), name=name_key(pl.col("player"))
    )
    seats = starters.join(files, on="game").join(answers.filter(seq=1), on=["file", "power"])
    return seats.drop_nulls("truth").sort("file").unique(["game", "power"], keep="first")


def _agreement(seats: pl.DataFrame, guess: str, label: str) -> dict[str, float]:
    right = _pairs(seats, guess, "truth")
    return {f"precision{label}": right / _pairs(seats, guess), f"recall{label}": right / _pairs(seats, "truth")}


def _pairs(seats: pl.DataFrame, *alike: str) -> int:
    sizes = seats.drop_nulls(alike).group_by(alike).len()["len"].cast(pl.Int64)
    return int((sizes * (sizes - 1) // 2).sum())


if __name__ == "__main__":
    for figure, value in measure(*map(Path, sys.argv[1:2])).items():
        print(f"{figure:26}{round(value, 4)}")
