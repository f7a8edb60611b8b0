"""A director's or a club's sheet: a row for each seat, perhaps with no column for the game or for the result."""

import re
from dataclasses import replace

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.table import SUMS, Table, find_table, heading_key
from dragonsteeth.hobby.events import ROUND_AND_BOARD, year_in
from dragonsteeth.hobby.numbers import game_number
from dragonsteeth.hobby.powers import CENTERS_TO_WIN, POWERS
from dragonsteeth.readers.ledger.cells import with_dittos_filled
from dragonsteeth.readers.ledger.columns import COLUMNS, UNNAMED_SHEET, captions
from dragonsteeth.readers.ledger.outcomes import blanks_as_zeros

_WHERE = ("tournament", "ended", "round", "board")
_ROUND = re.compile(r"(?i)\b(?:r|rd|round)\W{0,2}(\d{1,3})\b")
_NOT_ITS_NAME = re.compile(rf"{_ROUND.pattern}|\b(?:results?|scores?|scoresheet|boards|games|final)\b")


def find_boards(document: Document) -> Table | None:
    """None unless the rows are seats, with centers or scores, that rounds, boards or dates gather into games."""
    table = find_table(document, COLUMNS, ("power",)) if document.is_spreadsheet else None
    if not table or not table.found & {"player", "name"}:
        return None
    if "player" not in table.found:
        table = _with(table, player=pl.col("name"), name=pl.lit(None, pl.String))
    named = [caption for caption in captions(table, document) if not UNNAMED_SHEET.fullmatch(caption)] or ["Games"]
    table = _with_points(_with_places(with_dittos_filled(table), named))
    if not table.found & {"centers", "score"} or not any(table.rows[name].count() for name in _WHERE):
        return None
    if "game" not in table.found:
        table = _with(table, game=_game(named[-1]))
    games = table.rows["game"].drop_nulls().unique()
    if 2 * len(table.rows) < len(POWERS) * max(len(games), 2) or any(map(game_number, games)):
        return None  # a list of awards, or postal games, which are played to a result
    return _with(table, medium=pl.col("medium").fill_null("face-to-face"))


def with_boards_settled(table: Table) -> Table:
    """A board whose seven final counts show no solo, and where nobody won or drew, ended on a time limit.

    Where there is a `result` column, a blank in it leaves the game running.
    """
    table = _with_points(table)
    if "result" in table.found and not table.found >= {"tournament", "centers"}:
        return table
    board = ("game", "tournament", "round")
    table = _with(table, centers=blanks_as_zeros(*board))
    centers = pl.col("centers").cast(pl.Float64, strict=False)
    lost = pl.col("result").str.contains(r"(?i)^(?:surv|out|elim)").fill_null("result" not in table.found)
    stopped = (centers.count() == len(POWERS)) & (centers.max() < CENTERS_TO_WIN) & lost.all()
    unsaid = pl.col("ending").is_null().all()
    ending = pl.when((stopped & unsaid).over(board)).then(pl.lit("time limit"))
    return _with(table, ending=ending.otherwise("ending"), result=pl.col("result"))


def _with_points(table: Table) -> Table:
    """At a tournament, points are the director's. Elsewhere they may be anybody's."""
    points = [heading for heading in table.others if heading_key(heading) in ("points", "pts")]
    if not points or "score" in table.found or not table.rows["tournament"].count():
        return table
    return replace(_with(table, score=pl.col(points[0])), others=[name for name in table.others if name != points[0]])


def _with_places(table: Table, named: list[str]) -> Table:
    """A round may stand on its first row alone, in the game's name, or on the sheet's tab. It makes a tournament."""
    if "game" not in table.found:
        seats = table.rows.remove(pl.col("power").is_null() & pl.any_horizontal(pl.col(pl.String).str.contains(SUMS)))
        table = replace(table, rows=seats.with_columns(pl.col(_WHERE).forward_fill()))
    on_tab = pl.lit(next((found[1] for caption in named if (found := _ROUND.search(caption))), None), pl.String)
    in_name = pl.col("game").str.extract_groups(ROUND_AND_BOARD).struct
    table = _with(table, round=pl.coalesce("round", in_name[0], on_tab), board=pl.coalesce("board", in_name[1]))
    titles = [title for text in named if (title := " ".join(_NOT_ITS_NAME.sub("", text).split()).strip(" -:,"))]
    event = pl.lit(min(titles, key=lambda title: not year_in(title), default="Tournament"))
    return _with(table, tournament=pl.coalesce("tournament", pl.when(pl.col("round").is_not_null()).then(event)))


def _game(sheet: str) -> pl.Expr:
    """`Fen Cup 2025 R1 B2`, or in a club `league 2025-05-03`."""
    round_, board = (pl.col(name).str.replace(r"^\D*(\d+)(?:\.0)?$", "${1}") for name in ("round", "board"))
    event, year = pl.col("tournament").fill_null(sheet), r"\b((?:19|20)\d\d)\b"
    when = pl.when(round_.is_null()).then("ended").when(~event.str.contains(year))
    parts = [event, when.then(pl.col("ended").str.extract(year)), "R" + round_, "B" + board]
    return pl.concat_str(parts, separator=" ", ignore_nulls=True)


def _with(table: Table, **columns: pl.Expr) -> Table:
    return replace(table, rows=table.rows.with_columns(**columns), found=table.found | frozenset(columns))
