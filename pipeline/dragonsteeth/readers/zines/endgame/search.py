"""Find, at the speed of a regex engine, the stretches of each issue that may hold an end-game report."""

from collections.abc import Iterator, Sequence

import polars as pl

_ABOVE, _BELOW = 40, 30  # lines around a sign
_GAP = r"[ \t|,/*@!'’-]"
_CELL = r"[0-9lIOSB]{1,2}"
_FIGURES = rf"[0-9](?:{_GAP}{{1,14}}{_CELL}){{2}}{_GAP}{{1,14}}[0-9]{{1,2}}(?:{_GAP}|$)"
_POWER = r"(?:A[Uu][Ss]|E[Nn][Gg]|F[Rr][Aa]|G[Ee][Rr]|I[Tt][Aa]|R[Uu][Ss]|T[Uu][Rr])"
_SIGNS = (
    rf"(?:^|[^0-9])[0-9]?{_FIGURES}",
    r"[0-9] +[AEFGIRT][a-z]*[ :=-]?[0-9]+,? +[AEFGIRT][a-z]*[ :=-]?[0-9]",
    r"01[ \t|']+(?:19)?02[ \t|']+(?:19)?03",
    r"F(?:inal|INAL) (?:S[Uu][Pp][Pp]|SC|C[Ee][Nn][Tt])",
    rf"^[^a-z]{{0,4}}{_POWER}[^\n]{{5,120}}[(,-] ?(?:[Ww]on|WON|[Ww]ins?|WINS?|[Dd]r[ae]w|DR[AE]W)[),! ][^a-z]",
)


def stretches(texts: Sequence[str]) -> Iterator[tuple[int, range]]:
    """The place of the text, and line numbers within it."""
    lines = pl.DataFrame({"line": texts}, {"line": pl.String}).with_row_index("text")
    lines = lines.with_columns(pl.col("line").str.split("\n")).with_columns(number=pl.int_ranges(1, pl.col("line").list.len() + 1))
    signs = lines.explode("line", "number").filter(pl.col("line").str.contains("|".join(_SIGNS)))
    current, start, stop = -1, 0, 0
    for text, number in signs.select("text", "number").iter_rows():
        if text != current or number - _ABOVE > stop:
            if current >= 0:
                yield current, range(start, stop)
            current, start = text, max(number - _ABOVE, 1)
        stop = number + _BELOW
    if current >= 0:
        yield current, range(start, stop)
