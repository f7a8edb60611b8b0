"""How fast zines are read: beside the baseline, and as a file or a line doubles in length.

python -m benchmarks.zine_speed [--issues N]
"""

import argparse
import gc
import statistics
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks.reports.samples import sample
from benchmarks.timing import SHARED, baseline_seconds
from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.inputs import list_inputs
from dragonsteeth.readers.dispatch import read_files
from dragonsteeth.readers.intake import read_raw
from dragonsteeth.workspace import Workspace

RUNS = 7
CORPUS = SHARED / "corpus"
SIZES = (100_000, 200_000, 400_000, 800_000)  # characters
SEASON = "Teapot 1990B\nFall 1903\n" + "".join(
    f"{power} (Ann Ash): A Par H\n" for power in ("ITALY", "FRANCE", "TURKEY")
)
REPORT = sample(0).clean
REPEATED = {
    "file of end-game reports": REPORT,
    "file of season reports": SEASON,
    "file of chart rows": "Austria 4 5 6 7 8\n",
    "file of table rows in HTML": "<table><tr><td>Austria<td>4<td>5<td>6<td>7</table>\n",
    "line of end-game reports": REPORT.replace("\n", " "),
    "line of season reports": SEASON.replace("\n", " "),
    "line of counts": "Austria 4 5 6 7 8 ",
    "line of years": "01 02 03 04 ",
    "line of notes": "Ann Ode (Italy) dropped in Fall 1903 and ",
    "line of one word": "Austria",
}


def seconds_to_take_in(data: Path) -> float:
    """Listing, hashing, reading in the worker processes and caching, as a build does."""
    workspace, start = Workspace(data), time.perf_counter()
    read_raw(workspace, list_inputs(workspace.raw), "benchmark", True, lambda share: None)
    return time.perf_counter() - start


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def baseline_rate() -> float:
    unpacked = 0
    for path in (CORPUS / "judge").glob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            unpacked += sum(member.file_size for member in archive.infolist())
    return unpacked / 1e6 / baseline_seconds(CORPUS / "judge")


def measure_text(data: Path, originals: list[Path], issues: int) -> None:
    files = [
        RawFile(f"{place // len(originals)}/{path.name}", path.read_bytes() + b"\n" * (place // len(originals)))
        for place, path in enumerate(islice(cycle(originals), issues))
    ]
    for source, content, *_ in files:
        (data / "raw" / source).parent.mkdir(parents=True, exist_ok=True)
        (data / "raw" / source).write_bytes(content)
    megabytes = sum(len(file.content) for file in files) / 1e6
    runs = [(baseline_rate(), megabytes / seconds_to_take_in(data)) for _ in range(RUNS)]
    baseline, rate = map(statistics.median, zip(*runs, strict=True))
    print(f"{data.name.capitalize()}: {issues:,} issues, {megabytes:.0f} MB")
    print(f"  {rate:.1f} MB/s, {rate / baseline:.2f} x baseline ({baseline:.1f})")
    print("  each run:", *(f"{ours / theirs:.2f}" for theirs, ours in runs))
    once = files[: len(originals)]
    read_files([RawFile("zine", REPORT.encode())], data / "cache")  # so that imports are not timed
    seconds = cpu_seconds(lambda: read_files(once, data / "cache"))
    print(f"{len(once)} issues in one process: {sum(len(f.content) for f in once) / 1e6 / seconds:.1f} MB a CPU second")


def measure_doubling(cache: Path) -> None:
    print("CPU seconds at", ", ".join(f"{size:,}" for size in SIZES), "characters")
    for shape, piece in REPEATED.items():
        # The report above makes the readers look closely at what follows it.
        texts = [("" if "HTML" in shape else REPORT) + piece * (size // len(piece)) for size in SIZES]
        times = [cpu_seconds(partial(read_files, [RawFile("zine", text.encode())], cache)) for text in texts]
        growth = (times[-1] / times[0]) ** (1 / (len(SIZES) - 1))
        print(f"  {shape:28}", *(f"{seconds:6.2f}" for seconds in times), f" x {growth:.1f} a doubling", flush=True)


def measure(issues: int) -> None:
    gc.set_threshold(200_000)  # as the command line does
    with tempfile.TemporaryDirectory() as folder:
        if issues:
            reports = sorted([*CORPUS.glob("zines/*.html"), *CORPUS.glob("ocr/*.txt")])
            measure_text(Path(folder, "reports"), reports, issues)
            measure_text(Path(folder, "whole"), sorted(CORPUS.glob("whole/*.htm*")), issues // 3)
        measure_doubling(Path(folder, "cache"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--issues", type=int, default=2000, help="0 for the doublings alone")
    measure(**vars(parser.parse_args()))
