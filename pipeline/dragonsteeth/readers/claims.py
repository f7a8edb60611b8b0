"""Claims in columns: the form in which readers hand over what they read, and in which it is cached."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

import polars as pl

from dragonsteeth.findings import Finding
from dragonsteeth.findings.columns import CAUSE
from dragonsteeth.readers.report import Report

# Frames by table name. Each row belongs to a `report`, numbered within these claims, or else to a `source`.
Claims = dict[str, pl.DataFrame]

_TEXT, _SMALL, _INT, _KEY = pl.String(), pl.Int16(), pl.Int32(), pl.UInt32()
_OF_POWER = {"report": _KEY, "power": pl.Categorical()}

# report.py says what each column means; the columns stand in the order of its tuples.
SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "reports": {
        "report": _KEY,
        **dict.fromkeys(("kind", "source"), _TEXT),
        **dict.fromkeys(("line", "last_line"), _INT),
        **dict.fromkeys(("number", "name", "variant", "medium", "press", "judge", "zine", "issue"), _TEXT),
        **dict.fromkeys(("ledger_id", "citation", "gm", "ending", "codes", "tournament", "round", "board"), _TEXT),
        **dict.fromkeys(("issued_on", "ended_on"), pl.Date()),
        **dict.fromkeys(("issued_precision", "ended_precision"), _TEXT),
        **dict.fromkeys(("final_year", "orphaned"), _SMALL),
        "season": _INT,
        "read_at": _INT,
        "started_on": pl.Date(),
        "judge_unrated": pl.Boolean(),
        "gm_address": pl.UInt64(),
        "victory": _SMALL,
        "jdpr_weight": pl.Float64(),
        "scoring_system": _TEXT,
    },
    "positions": {
        **_OF_POWER,
        "line": _INT,
        "result": _TEXT,
        "final_centers": _SMALL,
        "eliminated_year": _SMALL,
        "score": pl.Float64(),
    },
    "tenures": {
        **_OF_POWER,
        "seq": _SMALL,
        "line": _INT,
        "player": _TEXT,
        "joined": _INT,
        "left": _INT,
        "exit_reason": _TEXT,
        "vacant": pl.Boolean(),
        "address": pl.UInt64(),
        "person": _TEXT,
    },
    "counts": {**_OF_POWER, "year": _SMALL, "centers": _SMALL, "line": _INT},
    "owners": {"report": _KEY, "year": _SMALL, "letters": _TEXT, "line": _INT},
    "repairs": {**_OF_POWER, "year": _SMALL, "printed": _TEXT, "read_as": _TEXT, "reason": _TEXT, "line": _INT},
    "openings": {**_OF_POWER, "orders": _TEXT, "line": _INT},
    "missed_moves": {**_OF_POWER, "season": _INT, "line": _INT},
    "findings": {"report": _KEY, "severity": _TEXT, "source": _TEXT, "line": _INT, "cause": CAUSE},
    "documents": {
        **dict.fromkeys(("source", "kind", "zine", "issue"), _TEXT),
        "issued_on": pl.Date(),
        "issued_precision": _TEXT,
    },
    "issues": {
        "source": _TEXT,
        "line": _INT,
        **dict.fromkeys(("zine", "issue"), _TEXT),
        "issued_on": pl.Date(),
        "issued_precision": _TEXT,
        "has_masthead": pl.Boolean(),
    },
    "mentions": {"source": _TEXT, "line": _INT, "number": _TEXT},  # of a game, with a result
    "leads": {"source": _TEXT, "line": _INT, "last_line": _INT, **dict.fromkeys(("kind", "title", "reason"), _TEXT)},
}
_facts_of = attrgetter(*list(SCHEMAS["reports"])[1:])
_PARTS_OF_A_REPORT = [table for table in SCHEMAS if table != "reports" and "report" in SCHEMAS[table]]


def conform(frame: pl.DataFrame, schema: Mapping[str, pl.DataType]) -> pl.DataFrame:
    """Exactly the schema's columns and types; a column that the frame lacks is unknown."""
    missing = [pl.lit(None, dtype).alias(name) for name, dtype in schema.items() if name not in frame.columns]
    return frame.with_columns(missing).select(pl.col(name).cast(dtype) for name, dtype in schema.items())


def claims_from_frames(**frames: pl.DataFrame) -> Claims:
    """Claims with every game table. Frames of other names, which need a `source` column, pass through."""
    return frames | {
        table: conform(frames[table], schema) if table in frames else pl.DataFrame(schema=schema)
        for table, schema in SCHEMAS.items()
    }


def claims_from_reports(reading: Iterable[Report | Finding]) -> Claims:
    numbers: dict[str, list[int | None]] = {table: [] for table in SCHEMAS}
    rows: dict[str, list[tuple[Any, ...]]] = {table: [] for table in SCHEMAS}
    for number, claim in enumerate(reading):
        if isinstance(claim, Finding):
            numbers["findings"].append(None)
            rows["findings"].append(claim)
            continue
        numbers["reports"].append(number)
        rows["reports"].append(_facts_of(claim))
        for table in _PARTS_OF_A_REPORT:
            if parts := getattr(claim, table):
                numbers[table] += [number] * len(parts)
                rows[table] += parts
    rows["findings"] = [(*place, why._asdict()) for *place, why in rows["findings"]]
    columns = {table: [numbers[table], *zip(*rows[table], strict=True)] for table in SCHEMAS if rows[table]}
    return {table: pl.DataFrame(columns.get(table), schema=schema, orient="col") for table, schema in SCHEMAS.items()}


def concat_claims(batches: Iterable[Claims]) -> Claims:
    """All the claims together, their reports renumbered so that they stay apart."""
    frames = {table: [frame] for table, frame in claims_from_frames().items()}
    offset = 0
    for batch in batches:
        for table, frame in batch.items():
            shift = offset and "report" in frame.columns
            frames.setdefault(table, []).append(frame.with_columns(pl.col("report") + offset) if shift else frame)
        if "reports" in batch:
            offset += batch["reports"].select(pl.col("report").max() + 1).item() or 0
    return {table: pl.concat(parts, rechunk=True) for table, parts in frames.items()}
