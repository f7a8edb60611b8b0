"""Each page of the dashboard in Chromium, on the demo and on the tenfold judge archive.

python -m benchmarks.page_speed [DEMO TENFOLD]

Without two built workspaces it makes its own. A page is timed from the click on its link until it is painted, charts
included. The first visit is to a running server that has no answer for the page yet; warm is the next visit.
"""

import os
import statistics
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from playwright.sync_api import Browser, Page

import dragonsteeth as library
from benchmarks.build_speed import make_archive
from benchmarks.timing import dragonsteeth
from dragonsteeth.workspace import Workspace
from tests.dashboard.served import chromium, served

RUNS = 5
TIMEOUT = 60  # seconds for one page
MOST_TIMES_THE_DEMO = 1.5
MOST_SECONDS_WARM = 1
ADDRESSES = (
    *("", "?q=ann", "ratings", "ratings?quarter={quarter}", "ratings?system=jdpr"),
    *(f"ratings?view={view}" for view in ("best", "moves", "systems", "printed")),
    *("players", "players?name=smyth", "games?game=dragn", "player?id={player}&quarter={quarter}"),
    *(
        "player?id={player}&system=jdpr",
        "player?id={player}",
        "player?id={player}&view=opponents",
        "games",
        "game?id={game}",
    ),
    *("source?file={file}&line={line}", "countries"),
    *(f"countries?view={view}" for view in ("compare", "growth", "draws", "openings", "dropouts", "scores")),
    *("polls", "tournaments", "zines", "method", "method?view=quality"),
)
# The hardest cases: the busiest player, and a quarter late enough to take in nearly every game.
SUBJECTS = """
    SELECT (SELECT person_id FROM tenures WHERE person_id IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1),
        game_id, source, line, (year(ended_on) - 1) || '-Q4'
    FROM games WHERE rated ORDER BY ended_on DESC, game_id LIMIT 1
"""
# As assets/browsing.js follows a link. A page that ends in an error has no footer.
FOLLOW = """async ([address, seconds]) => {
    const frame = () => new Promise(requestAnimationFrame);
    const all = (selector) => [...document.querySelectorAll(selector)];
    const app = document.querySelector("[data-test-script-state]");
    let started = false;
    const watcher = new MutationObserver(() => (started = true));
    watcher.observe(app, { attributeFilter: ["data-test-script-state"] });
    const drawn = () => all("[data-testid=stPlotlyChart]").every((chart) => chart.querySelector(".main-svg"));
    // A quick run can end within one frame, and so never show as running.
    const before = app.textContent;
    const replaced = () => all("footer").length && app.textContent !== before;
    const start = performance.now();
    history.pushState({}, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
    while (!((started || replaced()) && app.dataset.testScriptState === "notRunning" && drawn())) {
        if (performance.now() - start > 1000 * seconds) throw new Error(`${address} took over ${seconds} s`);
        await frame();
    }
    await frame();
    watcher.disconnect();
    if (!all("footer").length) throw new Error(`${address} did not finish: ${app.innerText}`);
    return (performance.now() - start) / 1000;
}"""


class Seconds(NamedTuple):
    first: float
    warm: float


def subjects(data: Path) -> dict[str, str]:
    with library.connect(data) as warehouse:
        [values] = warehouse.execute(SUBJECTS).fetchall()
    return {name: quote(str(v)) for name, v in zip(("player", "game", "file", "line", "quarter"), values, strict=True)}


def visit(page: Page, address: str) -> float:
    """From a page that asks nothing, so that none of what is drawn is left from the visit before."""
    page.evaluate(FOLLOW, ["./method?view=decisions", TIMEOUT])
    return float(page.evaluate(FOLLOW, [f"./{address}", TIMEOUT]))


def first_and_warm(page: Page, data: Path, address: str) -> Seconds:
    os.utime(Workspace(data).warehouse)  # as after a rebuild, the dashboard forgets its answers
    return Seconds(visit(page, address), visit(page, address))


def opened(browser: Browser, site: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(site)
    page.wait_for_selector("footer")
    page.wait_for_selector("[data-test-script-state=notRunning]")
    return page


def time_pages(workspaces: list[Path]) -> list[dict[str, Seconds]]:
    """The workspaces take turns at each page, so that a busy spell on the machine slows both alike."""
    runs: defaultdict[tuple[Path, str], list[Seconds]] = defaultdict(list)
    named = {data: subjects(data) for data in workspaces}
    with ExitStack() as running:
        browser = running.enter_context(chromium())
        pages = {data: opened(browser, running.enter_context(served(data))) for data in workspaces}
        for _, address, data in product(range(RUNS), ADDRESSES, workspaces):
            runs[data, address].append(first_and_warm(pages[data], data, address.format(**named[data])))
    return [{address: median(runs[data, address]) for address in ADDRESSES} for data in workspaces]


def median(runs: list[Seconds]) -> Seconds:
    return Seconds(*map(statistics.median, zip(*runs, strict=True)))


def report(demo: dict[str, Seconds], tenfold: dict[str, Seconds]) -> None:
    print(f"{f'Seconds, the median of {RUNS}':38}{'First visit':^24}{'Warm':^24}")
    print(f"{'':38}" + f"{'demo':>8}{'tenfold':>8}{'ratio':>8}" * 2)
    for address in ADDRESSES:
        pairs = zip(demo[address], tenfold[address], strict=True)
        print(f"/{address:37}" + "".join(f"{small:8.2f}{large:8.2f}{large / small:8.1f}" for small, large in pairs))
    for place, when in enumerate(("on a first visit", "warm")):
        met = sum(tenfold[each][place] <= MOST_TIMES_THE_DEMO * demo[each][place] for each in ADDRESSES)
        print(f"At most {MOST_TIMES_THE_DEMO} times the demo, {when}: {met} of {len(ADDRESSES)} pages")
    met = sum(seconds.warm < MOST_SECONDS_WARM for seconds in tenfold.values())
    print(f"Under {MOST_SECONDS_WARM} s on tenfold, warm: {met} of {len(ADDRESSES)} pages")


def make_workspaces(folder: Path) -> list[Path]:
    demo, tenfold = folder / "demo", folder / "tenfold"
    dragonsteeth(demo, "demo", "--no-serve")
    make_archive(tenfold, 10)
    dragonsteeth(tenfold, "publish", "Earlier")  # the demo has editions, and movers are worked out from them
    return [demo, tenfold]


def measure(built: list[Path]) -> None:
    if len(built) not in (0, 2):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        report(*time_pages(built or make_workspaces(Path(folder))))


if __name__ == "__main__":
    measure([Path(folder) for folder in sys.argv[1:]])
