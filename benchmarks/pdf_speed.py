"""Cold builds of PDFs beside `pdftotext -layout`, and of scans beside Tesseract alone on every core.

python -m benchmarks.pdf_speed [--issues N] [--scans N] [--keep FOLDER]

The PDFs are the corpus's own, and HTML issues printed by Chromium. The scans are pages of both, slightly askew.
The times are those of the run with the median ratio.
"""

import argparse
import os
import random
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image
from playwright.sync_api import sync_playwright

import dragonsteeth
from benchmarks import timing
from dragonsteeth.documents.document import decode

RUNS = 3
WHOLE = timing.SHARED / "corpus" / "whole"
MAP = ("ishkibibble_36.pdf", 6)
GAMES = "SELECT game_id, ending, rated, sum(points) FROM games LEFT JOIN game_points USING (game_id) GROUP BY ALL"


class Cost(NamedTuple):
    wall: float
    cpu: float


def cost(work: Callable[[], object]) -> Cost:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    wall, used = time.perf_counter(), cpu()
    work()
    return Cost(time.perf_counter() - wall, cpu() - used)


def cold_build(data: Path) -> Cost:
    shutil.rmtree(data / "warehouse", ignore_errors=True)
    return cost(lambda: timing.dragonsteeth(data, "build"))


def print_issues(count: int, pages: Path, printed: Path) -> None:
    """A run of issues, so that games go on through them."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(java_script_enabled=False, offline=True)
        tab.route("**/*", lambda route: route.abort())
        for issue in sorted(WHOLE.glob("abyss*"))[:count]:
            shutil.copyfile(issue, pages / issue.name)
            tab.set_content(decode(issue.read_bytes()))
            tab.pdf(path=printed / f"{issue.stem}.pdf", margin=dict.fromkeys(("left", "top", "right", "bottom"), "2cm"))


def scan(pdf: Path, number: int, chance: random.Random) -> Image.Image:
    page = pdfium.PdfDocument(pdf)[number].render(300 / 72, grayscale=True).to_pil()
    askew = page.rotate(chance.uniform(-0.8, 0.8), Image.Resampling.BILINEAR, fillcolor="white")
    return askew.point(lambda shade: 255 * (shade > 150)).convert("1")


def save_scans(pages: list[Image.Image], data: Path) -> None:
    """One PDF for the build, and an image a page for Tesseract, which reads no PDF."""
    pages[0].save(data / "raw" / "scans.pdf", save_all=True, append_images=pages[1:], resolution=300)
    for number, page in enumerate(pages):
        page.save(data / f"{number}.png", dpi=(300, 300))


def make_inputs(folder: Path, issues: int, scans: int) -> None:
    for name in ("html", "printed", "text", "scans", "maps"):
        (folder / name / "raw").mkdir(parents=True)
    print_issues(issues, folder / "html" / "raw", folder / "printed" / "raw")
    pdfs = [*sorted(WHOLE.glob("*.pdf")), *sorted((folder / "printed" / "raw").iterdir())]
    for pdf in pdfs:
        shutil.copyfile(pdf, folder / "text" / "raw" / pdf.name)
    chance = random.Random(1)
    save_scans([scan(pdf, 1, chance) for pdf in chance.sample(pdfs, scans)], folder / "scans")
    blank = Image.new("1", (2550, 3300), 1)
    save_scans([page for _ in range(5) for page in (blank, scan(WHOLE / MAP[0], MAP[1], chance))], folder / "maps")


def pdftotext(data: Path) -> None:
    for pdf in (data / "raw").iterdir():
        subprocess.run(["pdftotext", "-q", "-layout", pdf, os.devnull], check=True)


def tesseract(data: Path) -> None:
    def read(page: Path) -> None:
        one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
        subprocess.run(["tesseract", page, "-", "--psm", "6"], env=one_thread, capture_output=True, check=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(read, data.glob("*.png")))


def compare(title: str, data: Path, alone: Callable[[Path], None]) -> None:
    pages = sum(len(pdfium.PdfDocument(pdf)) for pdf in (data / "raw").iterdir())
    runs = sorted(((cost(lambda: alone(data)), cold_build(data)) for _ in range(RUNS)), key=_ratio)
    theirs, ours = runs[RUNS // 2]
    print(
        f"{title}, {pages} pages: build {ours.wall:.1f} s, {alone.__name__} {theirs.wall:.1f} s "
        f"({theirs.cpu:.1f} s of CPU), ratios",
        *(f"{_ratio(run):.2f}" for run in runs),
    )


def _ratio(run: tuple[Cost, Cost]) -> float:
    return run[1].wall / run[0].wall


def games(data: Path) -> set[tuple[object, ...]]:
    dragonsteeth.build(data)
    with dragonsteeth.connect(data) as warehouse:
        return set(warehouse.sql(GAMES).fetchall())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--issues", type=int, default=24)
    parser.add_argument("--scans", type=int, default=20)
    parser.add_argument("--keep", type=Path, help="make the inputs there, or use those already there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        if not (folder / "maps").is_dir():
            make_inputs(folder, options.issues, options.scans)
        compare("All PDFs with a text layer", folder / "text", pdftotext)
        compare("The printed issues alone", folder / "printed", pdftotext)
        printed, html = games(folder / "printed"), games(folder / "html")
        print(f"Of {len(html)} games in the HTML issues, {len(html & printed)} are the same in their prints.")
        for differing in sorted(html ^ printed, key=str):
            print("  only in", "HTML:" if differing in html else "print:", *differing)
        compare("Scans", folder / "scans", tesseract)
        compare("Blank pages and maps", folder / "maps", tesseract)


if __name__ == "__main__":
    main()
