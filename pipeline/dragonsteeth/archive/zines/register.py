"""The register of zines: one title for each, and one entry for each issue, however many files hold it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

import polars as pl

from dragonsteeth.decisions.zines import ZineCorrection, read_zine_corrections
from dragonsteeth.findings import Finding, cause
from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.hobby.precision import as_known, precision_of
from dragonsteeth.readers.claims import SCHEMAS, Claims, claims_from_reports
from dragonsteeth.readers.zines.file_names import filed_as, issue_order, says_nothing
from dragonsteeth.workspace import Workspace

_Row = dict[str, Any]
_FACTS = ("zine", "issue", "issued_on", "issued_precision")


def with_register(claims: Claims, workspace: Workspace) -> Claims:
    """The claims under the register's titles, numbers and dates, with its tables `issues` and `zines`."""
    read, corrections = claims["issues"].sort("source", "line").to_dicts(), read_zine_corrections(workspace)
    if not read and not corrections:
        return claims
    reporting = set(claims["reports"].filter(pl.col("kind").is_in(["endgame", "season"]))["source"])
    titled = _without_web_pages(_under_one_title(read), reporting)
    issues = _dated_by_copies(_corrected(titled, corrections))
    changes = [
        {"source": old["source"], "issue": old["issue"], **{f"new_{fact}": new[fact] for fact in _FACTS}}
        for old, new in zip(read, issues, strict=True)
        if old != new
    ]
    schema = {"source": pl.String, "issue": pl.String} | {f"new_{fact}": SCHEMAS["issues"][fact] for fact in _FACTS}
    changed = pl.DataFrame(changes, schema).unique(["source", "issue"], keep="first", maintain_order=True)
    restated = {table: _restated(rows, changed) for table, rows in claims.items() if changes and "issue" in rows}
    kind = pl.when(pl.col("zine").is_null()).then(pl.lit("text")).otherwise(pl.lit("zine"))
    is_prose = pl.col("kind").is_in(["zine", "text"])
    documents = restated.get("documents", claims["documents"]).with_columns(
        kind=pl.when(is_prose).then(kind).otherwise("kind")
    )
    unapplied = claims_from_reports(_unapplied(corrections, [*titled, *issues]))["findings"]
    return (claims | restated) | {
        "documents": documents,
        "issues": pl.DataFrame(issues, SCHEMAS["issues"]),
        "zines": _zines(titled, issues, corrections),
        "findings": pl.concat([claims["findings"], unapplied]),
    }


def register_tables(claims: Claims) -> dict[str, pl.DataFrame]:
    if "zines" not in claims:
        return {}
    rows = claims["issues"].drop_nulls("zine")
    order = sorted(rows["issue"].drop_nulls().unique(), key=lambda number: (issue_order(number), number))
    place = pl.col("issue").replace_strict(order, range(len(order)), default=None, return_dtype=pl.Int32)
    issues = (
        rows.sort("source", "line")
        .group_by("zine", "issue", pl.when(pl.col("issue").is_null()).then("source").alias("file"), maintain_order=True)
        .agg(pl.col("issued_on", "issued_precision", "source", "line").first(), copies=pl.len())
        .sort("zine", place, "issued_on", "source")
        .with_columns(
            issued=as_known(pl.col("issued_on"), pl.col("issued_precision")),
            issue_order=pl.int_range(1, pl.len() + 1).over("zine"),
        )
    )
    return {"issues": issues, "zines": claims["zines"]}


def _folded(title: str | None) -> str:
    return re.sub(r"^the\b|[\W_]", "", (title or "").lower())


def _under_one_title(issues: list[_Row]) -> list[_Row]:
    """Files named alike are one zine, if most of their mastheads agree. So are titles but for `The` and spacing."""
    runs: dict[object, Counter[str]] = defaultdict(Counter)
    for issue in issues:
        if (run := _run_of(issue["source"])) and issue["zine"] and _folded(issue["zine"]) != run[1]:
            runs[run][issue["zine"]] += 1
    agreed = {run: zine for run, seen in runs.items() for zine, n in seen.items() if n > 1 and 2 * n > seen.total()}
    titles = [agreed.get(_run_of(issue["source"])) or issue["zine"] for issue in issues]
    usual = {_folded(title): title for title, _ in Counter(titles).most_common()[::-1] if title}
    return [issue | {"zine": usual.get(_folded(title))} for issue, title in zip(issues, titles, strict=True)]


def _without_web_pages(issues: list[_Row], reporting: set[str]) -> list[_Row]:
    """`tactics2.html` is no issue of a zine, unless a file of that title has a masthead or a game."""
    zines = {issue["zine"] for issue in issues if issue["has_masthead"] or issue["source"] in reporting}
    are_pages = (issue["zine"] not in zines and ".htm" in issue["source"].lower() for issue in issues)
    return [
        issue | {"zine": None, "issue": None} if is_page else issue
        for issue, is_page in zip(issues, are_pages, strict=True)
    ]


def _run_of(source: str) -> tuple[object, str] | None:
    title, _ = filed_as(source)
    return (PurePosixPath(source).parent, _folded(title)) if title and not says_nothing(title) else None


def _corrected(issues: list[_Row], corrections: Sequence[ZineCorrection]) -> list[_Row]:
    issues = [dict(issue) for issue in issues]
    firsts = {issue["source"]: issue for issue in reversed(issues)}
    for correction in corrections:
        for issue in issues if correction.title else ():
            if correction.source == issue["source"] or _folded(correction.zine) == _folded(issue["zine"]) != "":
                issue["zine"] = correction.title
        if first := firsts.get(correction.source):
            day = parse_date(correction.issued) if correction.issued else None
            first |= {"issued_on": day, "issued_precision": precision_of(day)} if day else {}
            first["issue"] = correction.issue or first["issue"]
    return issues


def _dated_by_copies(issues: list[_Row]) -> list[_Row]:
    dated = {(i["zine"], i["issue"]): i for i in reversed(issues) if i["zine"] and i["issue"] and i["issued_on"]}
    copies = (issue if issue["issued_on"] else dated.get((issue["zine"], issue["issue"]), issue) for issue in issues)
    return [issue | {fact: copy[fact] for fact in _FACTS} for issue, copy in zip(issues, copies, strict=True)]


def _restated(rows: pl.DataFrame, changed: pl.DataFrame) -> pl.DataFrame:
    joined = rows.join(
        changed.with_columns(changed=True), on=["source", "issue"], how="left", nulls_equal=True, maintain_order="left"
    )
    facts = (pl.when("changed").then(f"new_{fact}").otherwise(fact).alias(fact) for fact in _FACTS if fact in rows)
    return joined.with_columns(facts).select(rows.columns)


def _zines(read: list[_Row], issues: list[_Row], corrections: Sequence[ZineCorrection]) -> pl.DataFrame:
    """The aliases are the titles that the custodian renamed; a masthead misread is none."""
    renamed = {_folded(correction.zine) for correction in corrections if correction.title and correction.zine}
    names: dict[str, set[str]] = defaultdict(set)
    for old, new in zip(read, issues, strict=True):
        if new["zine"]:
            names[new["zine"]] |= {new["zine"], *([old["zine"]] if _folded(old["zine"]) in renamed else [])}
    hosts = {_folded(correction.zine): correction.subzine_of for correction in corrections if correction.subzine_of}
    rows = [
        (zine, "; ".join(sorted(known - {zine})) or None, max(hosts.get(_folded(name), "") for name in known) or None)
        for zine, known in sorted(names.items())
    ]
    return pl.DataFrame(rows, dict.fromkeys(("zine", "aliases", "subzine_of"), pl.String), orient="row")


def _unapplied(corrections: Sequence[ZineCorrection], issues: list[_Row]) -> list[Finding]:
    titles = {_folded(title) for title in (*(i["zine"] for i in issues), *(c.title for c in corrections)) if title}
    sources = {issue["source"] for issue in issues}
    return [
        Finding("warning", "decisions/zines.toml", c.line, cause("zine-decision-unapplied", subject=c.zine or c.source))
        for c in corrections
        if c.source not in sources and _folded(c.zine) not in titles
    ]
