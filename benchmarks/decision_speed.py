"""In Chromium, on the corpus's whole issues: from an answer in review until the next item can be answered, and until
the lists are rebuilt.

python -m benchmarks.decision_speed
"""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.timing import SHARED, dragonsteeth
from tests.dashboard.served import chromium, served

ANSWERS = {"stopped": "Abandoned", "duplicate-person": "Apart"}
RUNS = 5


def seconds_to_answer(page: Page, button: str) -> tuple[float, float]:
    page.wait_for_selector("[data-test-script-state=notRunning]")
    time.sleep(1)  # as whoever reads the item does
    waiting = page.get_by_text(" · 1 of ").inner_text()
    start = time.perf_counter()
    page.get_by_role("button", name=button, exact=True).click()
    page.wait_for_function("waiting => !document.body.innerText.includes(waiting)", arg=waiting)
    page.wait_for_function("() => !document.body.classList.contains('busy')")
    shown = time.perf_counter() - start
    page.wait_for_selector("[data-test-script-state=notRunning]")
    return shown, time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SHARED / "corpus" / "whole", Path(folder, "raw", "whole"))
        print(f"Cold build: {dragonsteeth(Path(folder), 'build').seconds:.1f} s")
        with served(folder, "--custodian") as address, chromium() as browser:
            page = browser.new_page()
            for kind, button in ANSWERS.items():
                page.goto(f"{address}review?kind={kind}")
                runs = [seconds_to_answer(page, button) for _ in range(RUNS)]
                for what, times in zip(("next item", "new lists"), zip(*runs, strict=True), strict=True):
                    print(f"{kind}, {what}: {statistics.median(times):.2f} s; each:", *(f"{s:.2f}" for s in times))


if __name__ == "__main__":
    main()
