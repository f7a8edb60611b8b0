"""Games scored a second under nine systems together, beside the games a second that the baseline reads.

python -m benchmarks.scoring_speed [DATA]

DATA is a built folder of judge summaries. Without it, the tenfold judge archive is made and built.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import dragonsteeth as library
from benchmarks.build_speed import make_archive
from benchmarks.timing import baseline_seconds, dragonsteeth
from dragonsteeth.hobby.scoring import SYSTEMS

TARGET = 40
NINE = f"FROM game_scores WHERE system IN {SYSTEMS[3:]}"


def measure(data: Path) -> None:
    with library.connect(data) as warehouse:
        [(read,)] = warehouse.execute("SELECT count(*) FROM game_sources").fetchall()
        [(scored,)] = warehouse.execute(f"SELECT count(*) / (9 * 7) {NINE}").fetchall()
        runs = []
        for _ in range(5):
            start = time.perf_counter()
            warehouse.execute(f"SELECT sum(score) {NINE}").fetchall()
            runs.append(time.perf_counter() - start)
    scoring, reading = scored / statistics.median(runs), read / baseline_seconds(data / "raw")
    print(f"Scored {scored:,.0f} games' worth at {scoring:,.0f} a second; the baseline reads {reading:,.0f} a second.")
    print(f"That is {scoring / reading:.1f} times as many; the target is {TARGET}.")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            make_archive(Path(folder), 10)
            dragonsteeth(Path(folder), "build")
            measure(Path(folder))
