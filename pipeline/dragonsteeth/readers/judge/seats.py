"""Who held each power, and who was the Master."""

from typing import NamedTuple

import polars as pl

from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.readers.judge.columns import first_of_its_kind, read_each
from dragonsteeth.readers.judge.phases import season_of_phase
from dragonsteeth.readers.judge.players import read_players
from dragonsteeth.readers.judge.sections import numbered_lines

_LABEL = r"^(?:from +[A-Z][0-9][^ :]*:?|[0-9A-Za-zÀ-ɏ][0-9A-Za-zÀ-ɏ_ &/.-]{0,40}:)"
_MASTER = "Master"
_ONLOOKERS = [_MASTER, "Observer", "Alternate", "Monitor"]


class Seats(NamedTuple):
    tenures: pl.DataFrame
    powers: pl.DataFrame  # report, power, line
    masters: pl.DataFrame  # report, gm, gm_address
    unplaced: pl.DataFrame  # report, line: replacements under no power, and powers listed twice
    unlabelled: pl.DataFrame  # report, line: players with neither a power nor a phase
    undated: pl.DataFrame  # report, line, power: replacements whose phase cannot be read


def read_seats(sections: pl.DataFrame) -> Seats:
    labelled, unlabelled = _labelled_lines(numbered_lines(sections, "seats", "line"))
    seats = _in_chains(labelled)
    seats = seats.hstack(read_players(seats["held_by"])).with_columns(
        joined=read_each(seats["phase"], season_of_phase, pl.Int32()),
        exit_reason=pl.when(pl.col("seq").shift(-1) > 1).then(pl.lit("replaced")),
    )
    masters = seats.filter(pl.col("power") == _MASTER, pl.col("placed"), pl.col("seq") == 1)
    playing = ~pl.col("power").is_in(_ONLOOKERS).fill_null(False)
    tenures = seats.drop("held_by").filter(playing, "placed")
    return Seats(
        tenures=tenures,
        powers=tenures.filter(pl.col("seq") == 1).select("report", "power", "line"),
        masters=masters.select("report", gm="player", gm_address="address"),
        unplaced=seats.select("report", "line", "power", "placed")
        .filter(playing, ~pl.col("placed"))
        .unique("report", keep="first"),
        unlabelled=unlabelled,
        undated=tenures.filter(pl.col("seq") > 1, pl.col("joined").is_null()),
    )


def _labelled_lines(lines: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The lines `label: name address`, with a wrapped address put back; and those that have lost their label."""
    text, label, addressed = pl.col("text"), pl.col("label"), pl.col("addressed")
    lines = lines.filter(text != "").with_columns(text.str.strip_chars_end().str.strip_chars_start(" *"))
    lines = lines.with_columns(label=text.str.extract(_LABEL, 0), addressed=text.str.contains("@", literal=True))
    loose = label.is_null() & addressed
    wrapped = loose & (label.is_not_null() & ~addressed).shift() & (pl.col("report").diff() == 0)
    lines = lines.with_columns(held_by=text.str.strip_prefix(label).str.strip_chars_start(), wrapped=wrapped)
    rejoined = lines.select("held_by", rest=pl.when("wrapped").then(text).shift(-1)).with_row_index().drop_nulls("rest")
    held_by = lines["held_by"].scatter(rejoined["index"], rejoined["held_by"] + " " + rejoined["rest"])
    seats = lines.select("report", "line", "label", held_by=held_by).filter(label.is_not_null())
    return seats, lines.filter(loose, ~pl.col("wrapped")).filter(text.str.contains(" ", literal=True))


def _in_chains(seats: pl.DataFrame) -> pl.DataFrame:
    """Each seat with its power and its place in that power's chain of players."""
    seats = seats.with_columns(
        power=read_each(seats["label"], _power, pl.Categorical()), phase=read_each(seats["label"], _phase, pl.String())
    ).with_row_index("seat")
    heads_chain = pl.col("power").is_not_null() | (pl.col("report") != pl.col("report").shift()).fill_null(True)
    seats = seats.with_columns(head=pl.when(heads_chain).then("seat").forward_fill())
    listed_once = pl.col("power").is_not_null() & first_of_its_kind(pl.col("report"), pl.col("power").to_physical())
    return seats.select(
        *("report", "line", "phase", "held_by"),
        power=pl.col("power").gather("head"),
        placed=listed_once.gather("head"),
        seq=pl.col("seat") - pl.col("head") + 1,
    )


def _power(label: str) -> str | None:
    return None if label.startswith("from ") else power_name(label.rstrip(": "))


def _phase(label: str) -> str | None:
    return label.removeprefix("from ").strip(": ") if label.startswith("from ") else None


def power_name(spelled: str) -> str:
    """`Ottoman_Empire` is `Ottoman Empire`, and `AUSTRIA` is `Austria`."""
    name = " ".join(spelled.replace("_", " ").split())
    return name.title() if name.title() in (*POWERS, _MASTER) else name
