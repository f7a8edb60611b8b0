"""What a change gains and loses, in claims and in public tables: `python -m benchmarks.gains [OLD [NEW]]`.

OLD is HEAD and NEW the working tree, unless commits are named. The exit status is 1 if they differ.
Each commit's dump, and every recognised page, is kept in the temporary folder for the next run.
"""

import argparse
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
import polars as pl
from filelock import FileLock

PROJECT = Path(__file__).parents[1]
SHARED = PROJECT.parent / "shared"
STORE = Path(tempfile.gettempdir()) / "dragonsteeth-gains"

SETS = {
    "fixtures": [
        SHARED / "cases/zines",
        SHARED / "cases/safety",
        *(PROJECT / "tests/endgame" / folder for folder in ("editors", "issues")),
    ],
    "demo": [],
    "zines": [SHARED / "corpus" / folder for folder in ("zines", "ocr", "excerpts")],
    "whole": [SHARED / "corpus/whole"],
    "articles": [SHARED / "corpus/articles.zip"],
    "standings": [SHARED / "corpus/standings.zip"],
    "today": [SHARED / "corpus/today"],
    "judge": [SHARED / "corpus/judge"],
}
_OF_THE_BUILD = {"build", "claims.origins"}
_Dump = dict[str, pl.DataFrame]


def dump(commit: str | None, name: str) -> _Dump:
    """The claims and tables that a commit, or else the working tree, makes of one set of files."""
    STORE.mkdir(exist_ok=True)
    code = _checked_out(commit) if commit else PROJECT / "pipeline"
    data = STORE / f"{name}-{hashlib.sha256(bytes(code)).hexdigest()[:12]}"
    with FileLock(f"{data}.lock"):
        if not commit or not (data / "warehouse/dragonsteeth.duckdb").exists():
            _build(code, name, data)
        return _claims(data) | _tables(data)


def _checked_out(commit: str) -> Path:
    tree = subprocess.check_output(["git", "rev-parse", f"{commit}:pipeline"], cwd=PROJECT, text=True).strip()
    with FileLock(STORE / f"{tree}.lock"):
        if not (STORE / tree).exists():
            packed = subprocess.check_output(["git", "archive", tree], cwd=PROJECT)
            with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
                archive.extractall(STORE / tree)
    return STORE / tree


def _build(code: Path, name: str, data: Path) -> None:
    def run(*arguments: str) -> None:
        command = [sys.executable, "-m", "dragonsteeth", *arguments, "--data", str(data)]
        done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(code)}, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)

    shutil.rmtree(data if name == "demo" else data / "raw", ignore_errors=True)
    if name == "demo":
        run("demo", "--no-serve")
        return
    (data / "raw").mkdir(parents=True)
    for path in filter(Path.exists, SETS[name]):
        (shutil.copytree if path.is_dir() else shutil.copy)(path, data / "raw" / path.name)
    _copy_pages(STORE / "pages", data / "warehouse/cache")
    run("build")
    _copy_pages(data / "warehouse/cache", STORE / "pages")


def _copy_pages(cache: Path, to: Path) -> None:
    for folder in cache.glob("*/"):
        shutil.copytree(folder, to / folder.name, dirs_exist_ok=True)


def _claims(data: Path) -> _Dump:
    """From the build's cache, with each report known by its file and line, since its number means nothing."""
    parts: dict[str, list[pl.DataFrame]] = {}
    for path in data.glob("warehouse/cache/*.claims"):
        with zipfile.ZipFile(path) as shard:
            tables = {table: pl.read_ipc(shard.read(table)) for table in shard.namelist()}
        places = tables["reports"].select("report", of=pl.format("{}:{}", "source", "line"))
        for table, frame in tables.items():
            placed = places.join(frame, on="report", how="right").drop("report") if "report" in frame else frame
            parts.setdefault(f"claims.{table}", []).append(placed)
    return {table: pl.concat(frames, how="diagonal_relaxed") for table, frames in parts.items()}


def _tables(data: Path) -> _Dump:
    with duckdb.connect(data / "warehouse/dragonsteeth.duckdb", read_only=True) as warehouse:
        public = "SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema()"
        names = [name for (name,) in warehouse.sql(public).fetchall()]
        return {name: _as_texts(warehouse.table(name)) for name in names}


def _as_texts(table: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """The last digits of a sum hang on the order in which threads finish."""
    types = dict(zip(table.columns, table.types, strict=True))
    columns = {name: f'round("{name}", 9)' if kind == "DOUBLE" else f'"{name}"' for name, kind in types.items()}
    return table.select(", ".join(f'{column}::VARCHAR AS "{name}"' for name, column in columns.items())).pl()


def differences(old: _Dump, new: _Dump, ignored: set[str], shown: int) -> Iterator[str]:
    for table in sorted((old.keys() | new.keys()) - _OF_THE_BUILD):
        if table not in old or table not in new:
            yield f"{table}: {'added' if table in new else 'removed'}"
            continue
        if changed := set(old[table].columns) ^ set(new[table].columns):
            yield f"{table}: only one side has {', '.join(sorted(changed))}"
        columns = [column for column in new[table].columns if column not in changed | ignored]
        before, after = (
            Counter(map(_worded, side[table].select(columns).iter_rows(named=True))) for side in (old, new)
        )
        if before != after:
            yield f"{table}: {(after - before).total()} gained, {(before - after).total()} lost, {after.total()} in all"
            rows = sorted([*((row, "-") for row in before - after), *((row, "+") for row in after - before)])
            yield from (f"  {sign} {row}" for row, sign in rows[:shown])


def _worded(row: dict[str, Any]) -> str:
    return " ".join(f"{column}={value}" for column, value in row.items() if value is not None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", nargs="?", default="HEAD")
    parser.add_argument("new", nargs="?")
    parser.add_argument("--on", nargs="+", choices=SETS, default=["fixtures", "demo", "zines", "whole"])
    parser.add_argument("--tables", nargs="+", default=[""], help="those that begin so, such as `claims` or `games`")
    parser.add_argument("--ignore", nargs="+", default=[], metavar="COLUMN")
    parser.add_argument("--rows", type=int, default=10, help="how many to print of each table")
    asked = parser.parse_args()
    differ = False
    for name in asked.on:
        old, new = (
            {table: frame for table, frame in dump(commit, name).items() if table.startswith(tuple(asked.tables))}
            for commit in (asked.old, asked.new)
        )
        lines = list(differences(old, new, set(asked.ignore), asked.rows))
        print(f"== {name}", *lines or ["No difference."], sep="\n", flush=True)
        differ |= bool(lines)
    return differ


if __name__ == "__main__":
    sys.exit(main())
