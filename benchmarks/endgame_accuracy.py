"""How well end-game reports are read, through the real build: the corpus, then generated reports and their scans.

python -m benchmarks.endgame_accuracy [--reports N] [--scans N] [--seed FIRST] [--shared DIR]
"""

import argparse
import csv
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import Any

import duckdb

from benchmarks.reports.pages import print_page
from benchmarks.reports.samples import Sample, sample
from dragonsteeth.demo.games import ledger_rows

Tables = dict[str, dict[str, list[tuple[Any, ...]]]]  # rows by table and game

QUERIES = {
    "points": "select game_id, power, round(points, 6) from game_points",
    "scored": "select game_id, player, round(points, 2) from game_points",
    "counts": "select game_id, power, year, centers from center_counts",
    "players": "select game_id, power, seq, player, left_season, exit_reason from tenures",
    "results": "select game_id, power, result from positions",
    "findings": "select game_id, severity from findings where severity <> 'note'",
    "rated": "select game_id, source from games where rated",
    "by_source": "select source, game_id from games",
}
IN_THE_ZINES = ("1993J", "1993AI", "1993AQ", "1995W", "1995HQ", "1995IH", "1999D", "2001F")


def built(fill: Callable[[Path], object]) -> Tables:
    with tempfile.TemporaryDirectory() as data:
        (raw := Path(data, "raw")).mkdir()
        fill(raw)
        subprocess.run(
            [sys.executable, "-m", "dragonsteeth", "build", "--data", data], check=True, stdout=subprocess.DEVNULL
        )
        with duckdb.connect(Path(data, "warehouse", "dragonsteeth.duckdb"), read_only=True) as warehouse:
            return {
                name: _by_game(warehouse.sql(f"{query} order by all").fetchall()) for name, query in QUERIES.items()
            }


def _by_game(rows: Iterable[tuple[Any, ...]]) -> dict[str, list[tuple[Any, ...]]]:
    games = defaultdict(list)
    for game, *values in rows:
        games[game].append(tuple(values))
    return games


def built_from(files: Iterable[Path]) -> Tables:
    return built(lambda raw: [shutil.copyfile(file, raw / file.name) for file in files])


def measure_corpus(shared: Path) -> None:
    ocr = built_from((shared / "corpus/ocr").iterdir())
    print(f"corpus/ocr: 1978IM scores {sorted(row[1] for row in ocr['points']['1978IM'])}; rated: {list(ocr['rated'])}")
    zines, answers = built_from((shared / "corpus/zines").iterdir()), built_from([shared / "answers/postal_games.csv"])
    for table in ("counts", "players", "results", "points"):
        differing = [game for game in IN_THE_ZINES if zines[table][game] != answers[table][game]]
        print(f"corpus/zines: {table} equal the answers in {len(IN_THE_ZINES) - len(differing)} of 8 games", *differing)
    print(f"corpus/zines: rated: {', '.join(zines['rated'])}")
    excerpts = built_from((shared / "corpus/excerpts").iterdir())["by_source"]
    print(f"corpus/excerpts: {sum(map(len, excerpts.values()))} games in {len(excerpts)} files")


def write_ledger(samples: list[Sample], raw: Path) -> None:
    rows = [row for each in samples for row in ledger_rows(each.game)]
    with (raw / "games.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(max(rows, key=len)))
        writer.writeheader()
        writer.writerows(rows)


def verdict(game: str | None, read: Tables, true_points: list[tuple[Any, ...]]) -> str:
    if read["points"][game or ""] == true_points:
        return "true points"
    if not read["points"][game or ""]:
        return "held" if game else "not read"
    return "wrong with a finding" if read["findings"][game or ""] else "WRONG WITHOUT A FINDING"


def score(
    title: str, samples: list[Sample], truth: Tables, suffix: str, write: Callable[[Sample, Path], object]
) -> None:
    read = built(lambda raw: [write(each, raw / f"{each.game.number}{suffix}") for each in samples])
    games = {each.game.number: read["by_source"][each.game.number + suffix] or [(None,)] for each in samples}
    verdicts = Counter(verdict(found[0][0], read, truth["points"][number]) for number, found in games.items())
    print(f"{len(samples)} {title}: {verdicts['true points'] / len(samples):.1%} right; {dict(verdicts.most_common())}")


def measure_generated(first_seed: int, reports: int, scans: int) -> None:
    samples = [sample(seed) for seed in range(first_seed, first_seed + reports)]
    truth = built(lambda raw: write_ledger(samples, raw))
    score("clean reports", samples, truth, ".txt", lambda each, path: path.write_text(each.clean, "utf-8"))
    score("damaged reports", samples, truth, ".txt", lambda each, path: path.write_text(each.damaged, "utf-8"))
    if scans and shutil.which("tesseract"):
        score(
            "scanned pages",
            samples[:scans],
            truth,
            ".png",
            lambda each, path: print_page(each.clean, path, Random(path.name)),
        )


def measure(shared: Path = Path("../shared"), first_seed: int = 500_000, reports: int = 1000, scans: int = 20) -> None:
    if (shared / "corpus").is_dir():
        measure_corpus(shared)
    if reports:
        measure_generated(first_seed, reports, scans)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--seed", type=int, default=500_000, dest="first_seed")
    parser.add_argument("--reports", type=int, default=1000)
    parser.add_argument("--scans", type=int, default=20)
    measure(**vars(parser.parse_args()))
