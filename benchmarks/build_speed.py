"""The build beside the baseline, on the judge archive and on its tenfold copy. Each figure is the median of 3 runs.

python -m benchmarks.build_speed
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import dragonsteeth as library
from benchmarks.timing import SHARED, Timing, baseline_seconds, dragonsteeth

RUNS = 3
JUDGE = SHARED / "corpus" / "judge"


def make_archive(data: Path, copies: int) -> None:
    if copies == 1:
        shutil.copytree(JUDGE, data / "raw", copy_function=shutil.copyfile)
        (data / "raw").chmod(0o755)
    else:
        subprocess.run([sys.executable, SHARED / "bench" / "enlarge.py", JUDGE, data / "raw", str(copies)], check=True)


def add_a_quarter(data: Path, games: int) -> Path:
    quarter = data / "raw" / "quarter"
    quarter.mkdir()
    with zipfile.ZipFile(JUDGE / "02sum.zip") as year:
        for name in year.namelist()[:games]:
            (quarter / name).write_bytes(year.read(name).replace(b"Summary of game '", b"Summary of game 'new"))
    return quarter


def contents(data: Path) -> list[object]:
    """For each stored table, a checksum of its rows in any order."""
    with library.connect(data) as warehouse:
        tables = warehouse.execute("SELECT schema_name || '.' || table_name FROM duckdb_tables() ORDER BY 1").fetchall()
        return [warehouse.execute(f"SELECT count(*), sum(hash(t)) FROM {name} t").fetchall() for (name,) in tables]


def one_round(data: Path, copies: int) -> dict[str, Timing]:
    shutil.rmtree(data / "warehouse", ignore_errors=True)
    timings = {"baseline, reading only": Timing(baseline_seconds(data / "raw"), 0)}
    timings["cold build"] = dragonsteeth(data, "build")
    timings["rerun, nothing changed"] = dragonsteeth(data, "build")
    quarter = add_a_quarter(data, 60 * copies)
    timings["rerun, 0.9% new files"] = dragonsteeth(data, "build")
    rerun = contents(data)
    dragonsteeth(data, "build", "--fresh")
    if contents(data) != rerun:
        sys.exit("The rerun and the fresh build differ.")
    shutil.rmtree(quarter)
    return timings


def measure() -> None:
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            make_archive(Path(folder), copies)
            rounds = [one_round(Path(folder), copies) for _ in range(RUNS)]
        medians = {task: statistics.median(each[task].seconds for each in rounds) for task in rounds[0]}
        print(f"The judge archive x {copies}")
        for task, seconds in medians.items():
            memory = max(each[task].megabytes for each in rounds)
            share = seconds / medians["baseline, reading only"]
            print(f"  {task:24}{seconds:6.2f} s {share:5.2f} x baseline" + (f"{memory:7,.0f} MB" if memory else ""))


if __name__ == "__main__":
    measure()
