"""What the archive lacks: the ends of games, games that are only mentioned, and issues. Each is a question."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import polars as pl

from dragonsteeth.archive.record import FINDING, Archive
from dragonsteeth.archive.seasons.installments import Row
from dragonsteeth.findings import Cause, cause
from dragonsteeth.findings.columns import CODE
from dragonsteeth.readers.claims import SCHEMAS, Claims
from dragonsteeth.readers.zines.file_names import issue_order

_SILENT_ISSUES = 3  # a game is often held over for one or two
_FILES_NAMED = 3


def omissions(archive: Archive, claims: Claims) -> pl.DataFrame:
    """Findings."""
    runs: dict[str, dict[tuple[int, ...], Row]] = defaultdict(dict)
    for issue in claims["issues"].drop_nulls(["zine", "issue"]).sort("source", descending=True).iter_rows(named=True):
        runs[issue["zine"]][issue_order(issue["issue"])] = issue
    reports = archive.reports.filter(pl.col("kind").is_in(["endgame", "season"])).drop_nulls(["zine", "issue"])
    with_games = {zine: runs[zine] for zine in reports["zine"].unique().sort()}
    found = [*_stopped(archive, reports, with_games), *_unrecorded(archive, claims), *_gaps(with_games)]
    rows = [row | {"severity": "warning", "cause": why._asdict()} for row, why in found]
    return pl.DataFrame(rows, FINDING).drop("message")


def _stopped(
    archive: Archive, reports: pl.DataFrame, runs: dict[str, dict[tuple[int, ...], Row]]
) -> Iterator[tuple[Row, Cause]]:
    running = reports.filter(archive.of_game("ending") == "running").to_dicts()
    running.sort(key=lambda row: (str(row["issued_on"]), issue_order(row["issue"]), row["line"]))
    for last in {row["game"]: row for row in running}.values():
        later = sum(number > issue_order(last["issue"]) for number in runs[last["zine"]])
        if later >= _SILENT_ISSUES:
            yield last, cause("game-stopped", zine=last["zine"], issue=last["issue"], later=later)


def _unrecorded(archive: Archive, claims: Claims) -> Iterator[tuple[Row, Cause]]:
    """A Miller number may be mentioned without its variant's code."""
    if claims["mentions"].is_empty():
        return
    bare = pl.col("number").str.replace(r"[a-z]+\d+$", "")
    known = archive.games.drop_nulls("number").select(pl.concat_list("number", bare).explode()).to_series()
    unknown = claims["mentions"].filter(~pl.col("number").is_in(known.implode())).sort("source", "line", "number")
    for mention in unknown.unique("number", keep="first", maintain_order=True).iter_rows(named=True):
        yield mention, cause("game-unrecorded", number=mention["number"])


def _gaps(runs: dict[str, dict[tuple[int, ...], Row]]) -> Iterator[tuple[Row, Cause]]:
    for zine, run in runs.items():
        whole = sorted(number[0] for number in run if len(number) == 1)
        gaps = [(before + 1, after - 1) for before, after in pairwise(whole) if after - before > 1]
        if gaps:
            missing = ", ".join(str(first) if first == last else f"{first} to {last}" for first, last in gaps)
            yield run[(gaps[0][1] + 1,)], cause("issues-missing", zine=zine, issues=missing)


def with_empty_files_as_one(claims: Claims) -> Claims:
    """One finding for all the files that hold nothing. A sheet keeps its own, since somebody meant it to be read."""
    is_empty = (CODE == "nothing-read") & ~pl.col("source").str.contains(r"(?i)\.(?:[ct]sv|xls.?|ods)(?:#|$)")
    empty = claims["findings"].filter(is_empty).sort("source")
    if empty.height < 2:
        return claims
    files = ", ".join(empty["source"].head(_FILES_NAMED)) + (" and others" if empty.height > _FILES_NAMED else "")
    why = cause("nothing-read-from-many", count=empty.height, files=files)
    one = {"severity": empty["severity"].max(), "source": empty["source"][0], "cause": why._asdict()}
    return claims | {
        "findings": pl.concat([claims["findings"].remove(is_empty), pl.DataFrame([one], SCHEMAS["findings"])])
    }
