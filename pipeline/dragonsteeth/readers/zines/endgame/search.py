"""Find, at the speed of a regex engine, the stretches of each issue that may hold an end-game report."""

from collections.abc import Iterator

import polars as pl

from dragonsteeth.hobby.glyphs import DIGIT_LIKE, digit_like
from dragonsteeth.hobby.powers import INITIAL, INITIALS, SHORT_POWER
from dragonsteeth.hobby.seasons import PART_OF_YEAR
from dragonsteeth.hobby.vocabulary import RESULTS, any_of

_ABOVE, _BELOW = 26, 20  # lines of text around a sign
_FEWEST_ROWS, _CHART_LINES = 3, 16
_FLATTENED = 12  # numbers on one line
_GAP = r"[ \t|,/*@!'’-]"
_CELL = f"{DIGIT_LIKE}{{1,2}}"
_WON_OR_DREW = rf"(?i:{any_of(RESULTS['won'].anywhere, RESULTS['draw'].anywhere)})"
_FIGURES = rf"(?:^|[^0-9])[0-9]{{1,2}}(?:{_GAP}{{1,14}}{_CELL}){{2}}{_GAP}{{1,14}}[0-9]{{1,2}}(?:{_GAP}|\.\.|$)"
_LABEL = (
    rf"{SHORT_POWER}|\({INITIAL}\)|^{INITIAL} +[A-Z]"
    rf"|^[ \t|>]*(?:{INITIAL}[A-Za-z]?[ \t|:-]+[0-9]|aus|eng|fra|ger|Cent(?:er|re)(?:s| counts):)"
)
_YEAR_LINE = rf"^[ \t|]*(?:[FW]|{PART_OF_YEAR} )?['’‘]?(?:19)?[0-3][0-9][ \t|]+[0-9-][^T]*$"
_YEARS = "[0-9]1" + "".join(rf"{_GAP}+(?:[FW]'?)?[0-9]{{1,3}}{year}" for year in (2, 3, 4))
_SIGNS = (
    rf"{_YEARS}[^T]*$",  # standings end in a total
    "".join(rf"{initial}[A-Za-z-]*[ \t|.]+" for initial in INITIALS[:4]) + digit_like("1"),  # Aus Eng Fra Ger Ita
    rf"(?:{SHORT_POWER}[A-Za-z-]*[ \t|.]+){{6}}{SHORT_POWER}[A-Za-z-]*[ \t|.]*$",
    rf"[0-9],? +{INITIAL}[a-z]*[ :=-]?[0-9]+,? +{INITIAL}[a-z]*[ :=-]?[0-9]+,? +{INITIAL}",
    r"01 ?[-:=] ?[0-9][,; ]+(?:19|')?02 ?[-:=]",
    r"[0-9] ?(?:in |\()[FW19'’]*01\)?[,; ]+[0-9]+ ?(?:in |\()[FW19'’]*02",  # 5 in '01, 6 in '02
    rf"01{_GAP}+(?:19)?02{_GAP}+(?:19)?03{_GAP}*$",  # rows this short show no figures
    r"(?i:end-? ?game report)",
    r"F(?:inal|INAL) (?:S[Uu][Pp][Pp]|SC|C[Ee][Nn][Tt])",
    rf"(?-u:\b){_WON_OR_DREW}\W+(?i:(?:with |on )?[0-9]{{1,2}} ?(?:supply|cent|sc|dot))",  # won with 18 centers
    rf"[12][0-9] (?i:cent(?:er|re)s|scs|dots), {_WON_OR_DREW}\W*$",
    rf"\((?:{_WON_OR_DREW}|[2-7]-way)(?:[,! ]|\)(?: ?$|[^ ]| [^a-z]))",  # (won F07)
)


def stretches(lines: pl.DataFrame) -> Iterator[tuple[int, range]]:
    """The place of the issue, and line numbers within it."""
    current, start, stop = -1, 0, 0
    for issue, first, last in _around_signs(lines).iter_rows():
        if issue != current or first > stop:
            if current >= 0:
                yield current, range(start, stop)
            current, start = issue, first
        stop = last + 1
    if current >= 0:
        yield current, range(start, stop)


def _around_signs(lines: pl.DataFrame) -> pl.DataFrame:
    line, number = pl.col("line"), pl.col("place") + 1
    figures = line.str.contains(_FIGURES)
    lines = lines.with_columns(
        figures=figures,
        sign=line.str.contains("|".join(_SIGNS)),
        above=pl.when(pl.col("issue") == pl.col("issue").shift(1)).then(line.shift(1)),
        first=number.shift(_ABOVE).over("issue").fill_null(1),
        last=number.shift(-_BELOW).fill_null(number.max()).over("issue"),
    )
    # Figures count beside a power, or under one: a row of its own, or a line of a chart with the powers on top.
    near_power = line.str.contains(f"{_LABEL}|{_YEAR_LINE}") | pl.col("above").str.contains(SHORT_POWER)
    found = lines.filter(pl.col("figures") | pl.col("sign")).filter(pl.col("sign") | near_power)
    # A lone row is some other game's, with a Frank or a Russ in it, unless a whole chart has run into it.
    span = (number.shift(1 - _FEWEST_ROWS).over("issue") - number).abs()
    opens_chart = (span <= _CHART_LINES).fill_null(False)
    in_chart = pl.any_horizontal(opens_chart.shift(rows, fill_value=False) for rows in range(_FEWEST_ROWS))
    labels = (line + " " + pl.col("above").fill_null("")).str.count_matches(rf"{SHORT_POWER}|\b{INITIAL}[a-z]?\b")
    is_flattened = (line.str.count_matches("[0-9]+") >= _FLATTENED) & (labels >= _FEWEST_ROWS)
    return found.filter(pl.col("sign") | in_chart | is_flattened).select("issue", "first", "last")
