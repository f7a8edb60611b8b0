"""What a summary's title, parameters and dates say about its game."""

import re
from datetime import date

import polars as pl

from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.hobby.numbers import BOARDMAN, MILLER, game_number
from dragonsteeth.hobby.powers import CENTERS_TO_WIN, STANDARD
from dragonsteeth.readers.judge.columns import read_each
from dragonsteeth.readers.judge.phases import season_of_phase
from dragonsteeth.readers.judge.variants import unknown_options, variant_name

_CLOSING = "Game (?:won|ended|terminated)|(?:[Dd]raw|[Cc]oncession) declared|Spiel beendet"
_END_OF_MONTH = re.compile(r"\w{3} (Feb|Apr|Jun|Sep|Nov) (?:31|(?<=Feb )(?:29|30)) [\d:]+ (\d{4})")
_PRESS_LETTERS = re.compile(r"[W?-][G?-][P?-][F?-]")  # white, grey, partial, fake


def read_parameters(sections: pl.DataFrame) -> pl.DataFrame:
    """One row per summary, in their order."""
    stated = _stated(sections)
    games = stated.with_columns(
        variant=read_each(stated["rules"], lambda rules: variant_name(**rules), pl.String()),
        unknown_options=read_each(stated["rules"], lambda rules: unknown_options(**rules), pl.String()),
        press=read_each(stated["press"], _press, pl.String()),
        boardman=read_each(stated["boardman"], lambda text: _number(text, BOARDMAN), pl.String()),
        miller=read_each(stated["miller"], lambda text: _number(text, MILLER), pl.String()),
        through=read_each(stated["phase"], season_of_phase, pl.Int32()),
        started_on=_dates(stated["opened_on"]),
        ended_on=_dates(stated["closed_on"]),
    )
    standard_map = pl.col("variant").str.contains("^(?:standard|gunboat)(?:,|$)").fill_null(False)
    return games.with_columns(
        standard_map=standard_map,
        victory=pl.coalesce("victory", pl.when(standard_map).then(CENTERS_TO_WIN)),
        number=pl.when(pl.col("variant") == STANDARD)
        .then(pl.coalesce("boardman", "miller"))
        .otherwise(pl.coalesce("miller", "boardman")),
        press=pl.when(pl.col("real_time") | pl.col("codes").str.contains("X"))
        .then(pl.lit("real time"))
        .otherwise("press"),
        codes=pl.when(pl.col("same_site") & ~pl.col("codes").str.contains("D"))
        .then(pl.col("codes") + "D")
        .otherwise("codes")
        .replace("", None),
    )


def _stated(sections: pl.DataFrame) -> pl.DataFrame:
    text = pl.col("parameters")
    flags = text.str.extract(r"Flags:.*(?:\n(?: {6}| *(?:x2?Flags|Trafo|Mach|Colonial):).*)*", 0)
    closing = pl.col("closing").str.splitn(":", 2).struct
    found = sections.select(
        *("report", "source", "line", "last_line", "phase"),
        name=without_contacts(pl.col("name")),
        stated=without_contacts(_value("Variant")),
        flags=flags,
        victory=_value("Winning Centers|Victory", " *[0-9]{1,3}").cast(pl.Int16),
        press=_value("Press", ".*(?:\n {6}.*)?"),
        judge=_value("Judge", " *[A-Za-z0-9]{2,8}").str.to_uppercase(),
        boardman=_value("Boardman Number"),
        miller=_value("Miller Number| MN"),
        codes=_value("Irregular|Game Codes", " *[A-Z]*(?:, ?[A-Z]+)*(?-u:\\b)")
        .str.replace_all("[, ]", "")
        .fill_null(""),
        same_site=text.str.contains("Access: +Same"),
        judge_unrated=text.str.contains("Access:.*Unrated"),
        opened_on=_value("Game [Ss]tarted").str.strip_chars("?."),
        closing=text.str.extract(f"\n(?:{_CLOSING}):.*", 0),
        sentence=text.str.extract("\nThe game was (?:won by|conceded to|declared a draw)[^.]*[.]?", 0),
        has_grid=pl.col("grid") != "",
        has_chart=pl.col("chart") != "",
        chart_line=pl.col("chart_line") + 1,
        chart_closed=pl.col("chart").str.contains("\nIndex:.*$"),
    )
    return found.with_columns(
        rules=pl.struct(pl.col("stated").fill_null(""), "victory", pl.col("flags").fill_null("")),
        real_time=pl.col("flags").str.contains("REAL_TIME").fill_null(False),
        dias=pl.col("flags").str.contains(" DIAS").fill_null(False),
        closing=closing[0].str.strip_chars().str.replace_many(["draw", "concession"], ["Draw", "Concession"]),
        closed_on=closing[1].str.strip_chars(" ?."),
    )


def _value(label: str, value: str = ".*") -> pl.Expr:
    """What follows the first `label:`. A capture group would do the same at several times the cost."""
    line = pl.col("parameters").str.extract(f"(?:{label}):{value}", 0)
    return line.str.splitn(":", 2).struct[1].str.strip_chars()


def _press(stated: str) -> str | None:
    if letters := _PRESS_LETTERS.match(stated):
        return "none" if letters[0] == "----" else {"P": "full", "-": "broadcast"}.get(letters[0][2])
    spelled = " ".join(stated.lower().split())
    if spelled.startswith("none"):
        return "none"
    return "broadcast" if "no partial" in spelled or "public" in spelled else "full"


def _number(stated: str, form: str) -> str | None:
    number = game_number(stated.rstrip("."))
    return number if number and re.match(form, number) else None


def _dates(stated: pl.Series) -> pl.Series:
    """njudge's clock format in columns; the few others one by one."""
    usual = stated.str.slice(4).str.to_datetime("%b %e %T %Y", strict=False, cache=False).dt.date()
    usual = usual.set(usual.dt.year() < 1900, None).fill_null(stated.str.to_date("%e %B %Y", strict=False))
    return usual.fill_null(read_each(stated.set(usual.is_not_null(), None), _date, pl.Date()))


def _date(stated: str) -> date | None:
    """A day such as November 31, which the oldest summaries have, is the last of its month."""
    if past_the_end := _END_OF_MONTH.fullmatch(stated):
        stated = " ".join(past_the_end.groups())
    try:
        return parse_date(stated)
    except ValueError:
        return None
