"""What any reader's claims must pass before they are kept: no contact details, and only names as names."""

from collections.abc import Sequence

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.findings.columns import cause_column, in_fields
from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.hobby.name_shape import misshapen, opens_with_a_forename
from dragonsteeth.readers.claims import SCHEMAS, Claims, conform
from dragonsteeth.readers.excerpt_columns import ELIDED
from dragonsteeth.readers.excerpts import excerpts_of
from dragonsteeth.readers.quotes import with_quotes_elided

Cuts = dict[str, str | None]  # what was given as a name, and the name in it

_SHORTEST_DETAIL = 8
_QUOTES = ("repair", "printed", "read_as", "reason")
_OUR_OWN_WORDS = ("source", "kind", "result", "exit_reason", "ending", "medium", "severity", "letters")
_NAMES = {"tenures": "player", "reports": "gm"}
_FROM_PROSE = ("season", "endgame")


def screened(claims: Claims, issues: Sequence[Document], sheets: Sequence[Document]) -> Claims:
    """With `excerpts`. Nothing private gets as far as the cache, whatever field it was typed in."""
    claims = with_quotes_elided(issues, sheets, _without_details(claims))
    tabled = set(claims["printed_rows"]["source"]) if "printed_rows" in claims else set()
    quoted = [*issues, *(sheet for sheet in sheets if sheet.source in tabled)]
    return claims | ({"excerpts": excerpts_of(quoted, claims)} if quoted else {})


def _without_details(claims: Claims) -> Claims:
    cuts: Cuts = {}
    claims = _without_unexplained_successors(claims, cuts)
    for table, column in _NAMES.items():
        claims = _with_names_only(claims, table, column, cuts)
    if "printed_rows" in claims:
        claims = claims | {"printed_rows": _printed_names(claims["printed_rows"], cuts)}
    return {table: _without_contacts(_without_cuts(frame, cuts), table) for table, frame in claims.items()}


def _without_cuts(frame: pl.DataFrame, cuts: Cuts) -> pl.DataFrame:
    """A reader's finding or repair may quote what it took for a name."""
    quotable = {text: name or ELIDED for text, name in cuts.items() if len(text) >= _SHORTEST_DETAIL}
    if not quotable or frame.is_empty():
        return frame

    def cut(text: pl.Expr) -> pl.Expr:
        return text.str.replace_many(dict(sorted(quotable.items(), key=lambda pair: -len(pair[0]))), leftmost=True)

    return frame.with_columns(
        cut(pl.selectors.by_name(*_QUOTES, require_all=False)), *([in_fields(cut)] if "cause" in frame else [])
    )


def _without_contacts(frame: pl.DataFrame, table: str) -> pl.DataFrame:
    text = pl.selectors.string() - pl.selectors.by_name(*_OUR_OWN_WORDS, _NAMES.get(table, ""), require_all=False)
    return frame.with_columns(without_contacts(text), *([in_fields(without_contacts)] if "cause" in frame else []))


def _without_unexplained_successors(claims: Claims, cuts: Cuts) -> Claims:
    """In `France: Wes Birch, Upper Hatch`, only its shape says that Upper Hatch is a standby and not a village.

    Unless a change of player is told too, such a name must begin with a forename, as must any before it.
    """
    tenures, player = claims["tenures"], pl.col("player")
    reports = claims["reports"].filter(kind="endgame").select("report", "kind", "source")
    chains = tenures.with_row_index("row").join(reports, on="report").sort("report", "power", "seq")
    if chains.is_empty():
        return claims
    seat = ("report", "power", "line")
    is_told = pl.any_horizontal(pl.col("joined", "left", "exit_reason").is_not_null()).any().over(seat)
    chains = chains.filter(~is_told, player.is_not_null()).with_columns(before=player.first().over(seat))
    successors = chains.filter(pl.int_range(pl.len()).over(seat) > 0, pl.col("before").str.contains(" "))
    doubtful = pl.Series([not opens_with_a_forename(name) for name in successors["player"]], dtype=pl.Boolean)
    lost = successors.with_columns(doubtful=doubtful).filter(pl.col("doubtful").cum_max().over(seat))
    cuts |= dict.fromkeys(lost["player"])
    found = _findings(lost.select("report", "kind", "source", "line", in_shape=pl.lit(None, pl.String)))
    blanked = tenures.with_columns(tenures["player"].clone().scatter(lost["row"], None))
    return claims | {"tenures": blanked, "findings": pl.concat([claims["findings"], found])}


def _with_names_only(claims: Claims, table: str, column: str, cuts: Cuts) -> Claims:
    rows, reports, text = claims[table], claims["reports"], pl.col(column)
    in_prose = pl.col("report").is_in(reports.filter(pl.col("kind").is_in(_FROM_PROSE))["report"].implode())
    typed, printed = misshapen(rows[column]), misshapen(rows.filter(in_prose)[column], in_any_case=False)
    if not typed and not printed:
        return claims
    cuts |= typed | printed
    rows = rows.with_columns(in_shape=pl.when(in_prose).then(_cut(text, printed)).otherwise(_cut(text, typed)))
    changed = rows.filter(text.ne_missing(pl.col("in_shape"))).select("report", "line", "in_shape")
    found = _findings(changed.join(reports.select("report", "kind", "source"), on="report"))
    rows = rows.with_columns(pl.col("in_shape").alias(column)).drop("in_shape")
    return claims | {table: rows, "findings": pl.concat([claims["findings"], found])}


def _findings(changed: pl.DataFrame) -> pl.DataFrame:
    """They do not repeat what was cut. Only in a ledger is it unusual for more to stand beside a name."""
    is_lost, is_typed = pl.col("in_shape").is_null(), pl.col("kind") == "ledger"
    found = changed.filter(is_lost | is_typed).with_columns(
        cause_column(pl.when(is_lost).then(pl.lit("no-name")).otherwise(pl.lit("more-than-a-name")), name="in_shape"),
        severity=pl.when(is_typed).then(pl.lit("warning")).otherwise(pl.lit("note")),
    )
    return conform(found, SCHEMAS["findings"])


def _printed_names(rows: pl.DataFrame, cuts: Cuts) -> pl.DataFrame:
    """A poll's entries are titles as often as names."""
    name, of_people = pl.col("name"), pl.col("kind") != "polls"
    known = name.str.strip_prefix("? ")  # `? Ashby` has lost a forename
    cuts |= (names := misshapen(rows.filter(of_people).select(known)["name"]))
    in_shape = name.str.extract(r"^(\? )").fill_null("") + _cut(known, names)
    return rows.with_columns(name=pl.when(of_people).then(in_shape).otherwise(name))


def _cut(text: pl.Expr, names: Cuts) -> pl.Expr:
    return text.replace(pl.Series(names.keys(), dtype=pl.String), pl.Series(names.values(), dtype=pl.String))
