"""In Chromium, from an answer on the review page until the next item stands there, on the corpus's whole issues.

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


def seconds_to_answer(page: Page, button: str) -> float:
    page.wait_for_selector("[data-test-script-state=notRunning]")
    time.sleep(1)  # as whoever reads the item does
    waiting = page.get_by_text(" · 1 of ").inner_text()
    start = time.perf_counter()
    page.get_by_role("button", name=button, exact=True).click()
    page.wait_for_function("waiting => !document.body.innerText.includes(waiting)", arg=waiting)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SHARED / "corpus" / "whole", Path(folder, "raw", "whole"))
        print(f"Cold build: {dragonsteeth(Path(folder), 'build').seconds:.1f} s")
        with served(folder, "--custodian") as address, chromium() as browser:
            page = browser.new_page()
            for kind, button in ANSWERS.items():
                page.goto(f"{address}review?kind={kind}")
                runs = [seconds_to_answer(page, button) for _ in range(RUNS)]
                print(f"{kind}: {statistics.median(runs):.2f} s; each:", *(f"{seconds:.2f}" for seconds in runs))


if __name__ == "__main__":
    main()
