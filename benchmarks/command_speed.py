"""Every other command, on a small and a large input. Each figure is one whole run of the command.

python -m benchmarks.command_speed
"""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import dragonsteeth as library
from benchmarks.build_speed import make_archive
from benchmarks.spreadsheets import graded_poll, write_ledger
from benchmarks.timing import Timing, dragonsteeth

SHIPPED = Path(__file__).parents[1] / "data" / "raw"
QUERIES = ("build --help", "ratings", "ratings --as-of 2000", "ratings --system jdpr", "countries", "best", "findings")
QUERIES += ("polls", "printed", "tournament", "compare", "review", "people suggest", "publish", "changes", "edition")
LEADER = "SELECT person_id, game_id FROM game_points ORDER BY points DESC, game_id LIMIT 1"


def write_poll(raw: Path, ballots: int) -> None:
    for name, text in graded_poll(ballots).items():
        (raw / name).write_text(text)


def build_of(write: Callable[[Path, int], None], name: str, size: int) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        (raw := Path(folder, "raw")).mkdir()
        write(raw / name, size)
        return dragonsteeth(Path(folder), "build")


def commands(data: Path) -> Iterator[tuple[str, Timing]]:
    dragonsteeth(data, "build")
    start = time.perf_counter()
    with library.connect(data) as warehouse:
        [(person, game)] = warehouse.execute(LEADER).fetchall()
    yield "connect() and a query", Timing(time.perf_counter() - start, 0)
    for command, subject in (("player", person), ("game", game), ("scores", game)):
        yield command, dragonsteeth(data, command, subject)
    for query in QUERIES:
        yield query, dragonsteeth(data, *query.split())
    for form in ("parquet", "csv", "ledger"):
        yield f"export --format {form}", dragonsteeth(data, "export", data / form, "--format", form)


def report(task: str, small: Timing, large: Timing) -> None:
    print(f"{task:46}{small.seconds:6.2f} s{large.seconds:7.2f} s{large.megabytes:7,.0f} MB", flush=True)


def main() -> None:
    for name in ("ledger.csv", "ledger.xlsx"):
        report(f"build 100 and 100,000 games, {name}", *map(partial(build_of, write_ledger, name), (100, 100_000)))
    report("build 100 and 10,000 ballots", *map(partial(build_of, write_poll, ""), (100, 10_000)))
    print("On the shipped games, and on the tenfold judge archive")
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        make_archive(Path(large), 10)
        for data in (small, large):
            shutil.copytree(SHIPPED, Path(data, "raw"), dirs_exist_ok=True)
        for (task, quick), (_, slow) in zip(commands(Path(small)), commands(Path(large)), strict=True):
            report(task, quick, slow)


if __name__ == "__main__":
    main()
