"""Printed tables, each stored once however many sources give it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

import polars as pl

from dragonsteeth.findings import Finding, cause
from dragonsteeth.hobby.names import name_key
from dragonsteeth.readers.claims import Claims, claims_from_reports
from dragonsteeth.readers.printed.table import COUNTS, DRAWS_BY_SIZE, TABLE_KEY

_Row = dict[str, Any]

_COPY_KEY = ["report", *(column for column in TABLE_KEY if column not in ("source", "continues"))]
_PAGE = r"(?i)(?:[ _-]*(?:page|part|pg)[ _-]*\d+|[ _-]p?\d\d?)?\.\w+$"  # of `con2003Page2.html`, `con2003-2.html`
_PROVENANCE = ("year", "rank", "score", "zine", "issue", "repair", "source", "line")
# For each kind: what its title and its names are called, and its other columns.
_LAYOUTS = {
    "ratings": ({"title": "list", "name": "player"}, ("games", "wins")),
    "country_ratings": ({"title": "list"}, ("power", "games", "wins", "draws", *DRAWS_BY_SIZE)),
    "best_by_country": ({"title": "list", "name": "player"}, ("power", "games", "wins")),
    "polls": ({"title": "poll", "name": "entry"}, ("category", "votes")),
    "standings": ({"title": "tournament", "name": "player"}, ()),
}


@dataclass(eq=False)
class _Copy:
    """One source's copy of a table."""

    rows: list[_Row]

    def __getitem__(self, column: str) -> Any:
        return self.rows[0][column]

    def marks(self) -> set[tuple[object, ...]]:
        return {(row["kind"], row["power"], row["rank"], row["key"], row["score"]) for row in self.rows}


def printed_tables(claims: Claims) -> dict[str, pl.DataFrame]:
    """Warehouse tables by name, and `findings` (severity, source, line, cause)."""
    if "printed_rows" not in claims:
        return {}
    claimed = _with_pages_joined(claims["printed_rows"]).with_columns(key=name_key(pl.col("name")))
    kept, repeats = _without_repeats(_copies(claimed))
    extra = [row for repeat, original in repeats for row in _further_rows(repeat, original)]
    rows = _told_apart(pl.DataFrame([*(row for copy in kept for row in copy.rows), *extra], schema=claimed.schema))
    dropped = pl.DataFrame([repeat.rows[0] for repeat, _ in repeats if not repeat["entered"]], schema=claimed.schema)
    if extra:
        dropped = dropped.filter(~pl.col("source").is_in([row["source"] for row in extra]))
    doubts = claims["printed_doubts"].join(dropped, on=list(TABLE_KEY), how="anti", nulls_equal=True)
    compared = claims_from_reports(found for pair in repeats for found in _compare(*pair))["findings"].drop("report")
    findings = pl.concat([doubts.select(compared.columns), compared]).sort("source", "line", maintain_order=True)
    return {f"published_{kind}": _published(rows, kind) for kind in _LAYOUTS} | {"findings": findings}


def _with_pages_joined(rows: pl.DataFrame) -> pl.DataFrame:
    """Each row with the `report` that it is part of: its source, or for a later page that of the first."""
    rows = rows.with_columns(report=pl.col("source").str.replace(_PAGE, "").str.to_lowercase())
    is_first = ~pl.col("continues") & (pl.col("kind") == "standings")
    described = ("title", "year", "zine", "issue", "source")
    firsts = rows.filter(is_first).sort("source", "line").group_by("report").agg(pl.last(*described).name.suffix("_1"))
    goes_on = pl.col("continues") & pl.col("source_1").is_not_null()
    taken = {name: pl.when(goes_on).then(f"{name}_1").otherwise(name) for name in described}
    joined = rows.join(firsts, "report", "left", maintain_order="left").with_columns(
        report=taken.pop("source"), **taken
    )
    return joined.select(rows.columns)


def _told_apart(rows: pl.DataFrame) -> pl.DataFrame:
    """Two pages may give one name and year to different events."""
    event, of_pages = ("title", "year"), pl.col("zine").is_null() & ~pl.col("entered")
    standings = rows.filter(of_pages, kind="standings").select(*event, "report").unique()
    numbers = standings.with_columns(number=pl.col("report").rank("dense").over(event)).filter(pl.col("number") > 1)
    numbered = rows.join(numbers, [*event, "report"], "left", nulls_equal=True, maintain_order="left")
    return numbered.with_columns(title=pl.coalesce(pl.format("{} ({})", "title", "number"), "title"))


def _copies(rows: pl.DataFrame) -> list[_Copy]:
    """The best first: entered, then the fullest, the least repaired and the earliest."""
    by_table: defaultdict[tuple[object, ...], list[_Row]] = defaultdict(list)
    for row in rows.sort(*_COPY_KEY, "continues", "source", maintain_order=True).iter_rows(named=True):
        by_table[tuple(row[column] for column in _COPY_KEY)].append(row)

    def merit(copy: _Copy) -> tuple[bool, int, int, int]:
        return not copy["entered"], -len(copy.rows), sum(bool(row["repair"]) for row in copy.rows), copy["year"] or 9999

    return sorted(map(_Copy, by_table.values()), key=merit)


def _without_repeats(copies: list[_Copy]) -> tuple[list[_Copy], list[tuple[_Copy, _Copy]]]:
    """The copies to keep, and each of the others with the one that it repeats."""
    kept, repeats = [], []
    holders: defaultdict[tuple[object, ...], list[_Copy]] = defaultdict(list)
    for copy in copies:
        shared = Counter(other for mark in sorted(copy.marks(), key=str) for other in holders[mark])
        if original := next((other for other, count in shared.most_common() if _repeats(copy, other, count)), None):
            repeats.append((copy, original))
            continue
        kept.append(copy)
        for mark in copy.marks():
            holders[mark].append(copy)
    return kept, repeats


def _repeats(copy: _Copy, other: _Copy, shared_rows: int) -> bool:
    """Two readings of one page may differ a good deal. A later issue's list is a reprint only if nothing moved."""
    share = shared_rows / min(len(copy.marks()), len(other.marks()))
    same_year, same_issue = (
        copy[fact] == other[fact] or None in (copy[fact], other[fact]) for fact in ("year", "issue")
    )
    scored = any(row["score"] for row in copy.rows)
    if copy["report"] == other["report"]:
        return False
    if _are_of_one_page(copy, other, same_year and same_issue):
        return share >= 0.5 and (scored or copy["title"] == other["title"] or share >= 0.8)
    return share == 1 and (same_year or (scored and not copy["entered"]))


def _are_of_one_page(copy: _Copy, other: _Copy, nothing_against: bool) -> bool:
    one_issue = copy["issue"] is not None and copy["issue"] == other["issue"]
    return one_issue or (nothing_against and other["entered"] != copy["entered"])


def _further_rows(repeat: _Copy, original: _Copy) -> list[_Row]:
    """The places that only the repeat has, as when just the top of a list was entered."""
    places = {(row["power"], row["rank"]) for row in original.rows}
    names = {(row["power"], row["key"]) for row in original.rows}
    described = {column: original[column] for column in ("title", "year", "category", "report")}
    return [
        row | described
        for row in repeat.rows
        if (row["power"], row["rank"]) not in places and (row["power"], row["key"]) not in names
    ]


def _compare(repeat: _Copy, original: _Copy) -> list[Finding]:
    """A note that the table is stored from elsewhere, and a warning for each figure on which the two differ."""
    title, source = repeat["title"], repeat["source"]
    findings = [
        Finding("note", source, repeat["line"], cause("printed-again", title=title, other_source=original["source"]))
    ]
    named = {(row["power"], row["key"]): row for row in original.rows if row["key"] or row["power"]}
    for row in repeat.rows:
        stored = named.get((row["power"], row["key"]), row)
        for column in ("rank", "score", *COUNTS):
            if None not in (row[column], stored[column]) and row[column] != stored[column]:
                fields = {
                    "who": row["name"] or row["power"],
                    "here": f"{row[column]:g}",
                    "there": f"{stored[column]:g}",
                }
                fields |= {"title": title, "column": column, "other_source": stored["source"], "at": stored["line"]}
                findings.append(Finding("warning", source, row["line"], cause("printed-copies-differ", **fields)))
    return findings


def _published(rows: pl.DataFrame, kind: str) -> pl.DataFrame:
    renamed, others = _LAYOUTS[kind]
    order = ["title", "year", "category", "zine", "issue", *(["power"] if kind == "best_by_country" else []), "rank"]
    of_kind = rows.filter(pl.col("kind") == kind).sort(*order, "source", "line", nulls_last=True, maintain_order=True)
    return of_kind.select(*renamed, *others, *_PROVENANCE).rename(renamed)
