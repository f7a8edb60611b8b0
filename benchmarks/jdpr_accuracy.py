"""Our JDPR against Massey's own figures in `data.all`, and whether the summaries beside it double any game.

python -m benchmarks.jdpr_accuracy [SHARED]
"""

import re
import shutil
import statistics
import sys
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

import dragonsteeth
from benchmarks.timing import SHARED

ESTABLISHED = 7  # games


def measure(shared: Path = SHARED, with_summaries: bool = True) -> dict[str, float]:
    data = shared / "corpus" / "today" / "jdpr-data.zip"
    lines = zipfile.ZipFile(data).read("data.all").decode("latin-1").split("\n")
    with tempfile.TemporaryDirectory() as folder:
        (raw := Path(folder, "raw")).mkdir()
        shutil.copyfile(data, raw / data.name)
        dragonsteeth.build(folder)
        figures = _agreement(folder, lines)
        if with_summaries:
            for year in (shared / "corpus" / "judge").iterdir():
                shutil.copyfile(year, raw / year.name)
            dragonsteeth.build(folder)
            figures |= _doubles(folder, lines)
    return figures


def _agreement(folder: str, lines: list[str]) -> dict[str, float]:
    """Each of Massey's players is found by the line that a tenure cites."""
    query = """SELECT line, score FROM tenures JOIN career_ratings USING (person_id) WHERE system = 'jdpr'"""
    with dragonsteeth.connect(folder) as warehouse:
        ours = {lines[line - 1][:6]: score for line, score in warehouse.sql(query).fetchall()}
    rows = [row for line in lines if (row := re.match(r"(\d{6}) .*? \d+ \S+(?: +[\d.]+){4} +\S+ +(\S+) +(\d+) ", line))]
    his = {row[1]: (float(row[2]), int(row[3]) + 1) for row in rows}
    pairs = [(ours.get(who, 1000), rating) for who, (rating, games) in his.items() if games >= ESTABLISHED]
    return {
        "players of 7 games or more": len(pairs),
        "correlation": statistics.correlation(*zip(*pairs, strict=True)),
        "median difference": statistics.median(abs(one - other) for one, other in pairs),
    }


def _doubles(folder: str, lines: list[str]) -> dict[str, float]:
    """A game's id in `data.all` is the name of its summary's file. The product tries that too."""
    with dragonsteeth.connect(folder) as warehouse:
        sources = warehouse.sql("SELECT game_id, kind, source, line FROM game_sources").fetchall()
    accounts = defaultdict(list)
    for game_id, kind, source, line in sources:
        accounts[lines[line - 1].split()[1] if kind == "jdpr" else Path(source).stem].append(game_id)
    in_both = [games for games in accounts.values() if len(games) > 1]
    return {"games in both": len(in_both), "of those, there twice": sum(len(set(games)) > 1 for games in in_both)}


if __name__ == "__main__":
    for figure, value in measure(*map(Path, sys.argv[1:2])).items():
        print(f"{figure:28}{round(value, 4)}")
