"""Cited passages as the public may see them: the words that became facts and the hobby's own, and nothing else.

No address has to be recognised to be left out. A word is shown only if there is a reason to show it.
"""

from collections.abc import Sequence

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.hobby.contacts import without_contacts
from dragonsteeth.hobby.lexicon import CONNECTIVES, HOBBY_WORDS
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, POWER_SPELLINGS
from dragonsteeth.readers.claims import Claims
from dragonsteeth.readers.excerpt_columns import ELIDED, in_columns

_AT = ["source", "line"]
_ENOUGH = 3  # the weight of a run of known words that is shown
_ABOVE_A_TABLE = 4  # lines, for its title and headings
WORD = r"[0-9]+\.[0-9]+(?-u:\b)|[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{N}]+)?"
_TOKEN = rf"[^\p{{L}}\p{{M}}\p{{N}}]*(?:{WORD}|$)"  # a word, with the signs and spaces before it
SEASON_OR_PLACE = r"^(?i:(?:[sfwu]|sp|su|fa|wi)['’]?(?:19)?[0-9]{2}[mrba]?|[1-7](?:st|nd|rd|th|w))$"
_TITLES = ("number", "name", "variant", "zine", "gm", "tournament", "title", "category", "player", "power")


def excerpts_of(documents: Sequence[Document], claims: Claims) -> pl.DataFrame:
    """source, line and text, for each cited line of the documents that has anything to show."""
    sources = pl.Series([document.source for document in documents], dtype=pl.String)
    rows = _rows_by_line(claims, sources)
    lines = _cited_lines(documents, rows)
    words = _judged(_with_facts(_words(lines), lines, rows)).with_columns(_as_shown())
    texts = words.group_by("row").agg(pl.col("text").str.join(), pl.col("shown").any()).collect(engine="in-memory")
    shown = lines.drop("text").join(texts.filter("shown"), on="row", maintain_order="left")
    charted = rows["counts"].filter(pl.len().over(_AT) > 1).select(_AT).unique().with_columns(charted=True)
    return in_columns(shown.join(charted, on=_AT, how="left", maintain_order="left")).select(*_AT, "text")


def named_words(claims: Claims, sources: pl.Series) -> set[tuple[str, str]]:
    """Each source, with each word of the names and titles that were read from it."""
    return set(_named(_rows_by_line(claims, sources)).select("source", "word").iter_rows())


def _rows_by_line(claims: Claims, sources: pl.Series) -> Claims:
    """The claims of these sources, each with its `source` and `line`. A finding or a lead is no fact."""
    is_ours = pl.col("source").is_in(sources.implode())
    reports = claims["reports"].filter(is_ours).select("report", "source")
    return {
        table: rows.filter(is_ours) if "source" in rows else rows.join(reports, on="report")
        for table, rows in claims.items()
        if "line" in rows and "cause" not in rows and table != "leads"
    }


def _cited_lines(documents: Sequence[Document], rows: Claims) -> pl.DataFrame:
    line = pl.col("line")
    spans = [rows["reports"].select("source", first=line, last=pl.coalesce("last_line", line))]
    if "printed_rows" in rows:
        spans.append(rows["printed_rows"].select("source", first=line - _ABOVE_A_TABLE, last=line))
    spanned = pl.concat(spans).select("source", line=pl.int_ranges("first", pl.col("last") + 1, dtype=pl.Int32))
    cited = pl.concat([spanned.explode("line"), *(facts.select(_AT) for facts in rows.values())]).drop_nulls().unique()
    numbers = dict(cited.group_by("source").agg(line.sort()).iter_rows())
    lines = [
        (document.source, number, document.lines[number - 1])
        for document in documents
        for number in numbers.get(document.source, ())
        if 0 < number <= len(document.lines)
    ]
    frame = pl.DataFrame(lines, {"source": pl.String, "line": pl.Int32, "text": pl.String}, orient="row")
    return frame.with_row_index("row").with_columns(file=pl.col("source").rle_id())


def _words(lines: pl.DataFrame) -> pl.DataFrame:
    """What is plainly a contact detail goes first, so that not even the name in a mailbox is shown.

    Whatever hangs on the token alone is worked out once for each distinct one.
    """
    token, word, gap = pl.col("text"), pl.col("word"), pl.col("gap")
    tokens = lines.select("row", "file", without_contacts(token).str.extract_all(_TOKEN))
    tokens = tokens.explode("text").drop_nulls("text")
    distinct = tokens.select(token.unique()).with_columns(word=token.str.strip_chars_start().str.extract(WORD, 0))
    distinct = distinct.with_columns(word.fill_null("")).with_columns(
        gap=token.str.strip_suffix(word).str.replace_all(r"[^\t\P{C}]", " "),
        figure=pl.when(word.str.contains("^[0-9.]+$")).then(word.cast(pl.Float64, strict=False)),
        connective=word.str.to_lowercase().is_in(CONNECTIVES),
        power=word.str.to_lowercase().is_in(list(POWER_SPELLINGS)),
        usual=word.str.to_lowercase().is_in(HOBBY_WORDS | CONNECTIVES) | word.str.contains(SEASON_OR_PLACE),
        capital=word.str.contains(r"^\p{Lu}"),
        in_any_case=word.str.to_lowercase().rank("dense"),
    )
    # Whatever is elided keeps its width, so that columns stay in line.
    distinct = distinct.with_columns(
        has_comma=gap.str.contains(",", literal=True),
        shown_whole=gap + word,
        shown_after_elided=gap.str.replace_all(r"[^\t(+-]", " ") + word,
        elided=gap.str.replace_all(r"[^\t),.:;]", " ") + pl.lit(ELIDED).str.pad_end(word.str.len_chars()),
        elided_too=gap.str.replace_all(r"[^\t]", " ") + pl.lit("").str.pad_end(word.str.len_chars()),
    )
    return tokens.join(distinct, on="text", maintain_order="left").drop("text")


def _with_facts(words: pl.DataFrame, lines: pl.DataFrame, rows: Claims) -> pl.LazyFrame:
    """Whether each word was stored from its line, or from its file, and whether the line is a row of a table."""
    places = lines.drop("text")
    named, tabled = _named(rows), rows.get("printed_rows", places.clear()).select(_AT)
    of_file = named.filter(~pl.col("word").str.contains("^[0-9.]+$")).join(places.unique("source"), on="source")
    flags = {
        "word_here": named.join(places, on=_AT).select("row", "word"),
        "figure_here": _figures(rows).join(places, on=_AT).select("row", "figure"),
        "named": of_file.select("file", "word"),
        "tabled": tabled.join(places, on=_AT).select("row"),
    }
    flagged = words.lazy()
    for flag, facts in flags.items():
        marked = facts.unique().with_columns(pl.lit(True).alias(flag))
        flagged = flagged.join(marked.lazy(), facts.columns, "left", maintain_order="left")
    return flagged.with_columns(pl.col(list(flags)).fill_null(False))


def _judged(words: pl.LazyFrame) -> pl.LazyFrame:
    """With `shown`. A fact of the line itself always is. Other known words are, in good company."""
    row = pl.col("row")
    is_first = (row.cast(pl.Int64) * 2**32 + pl.col("in_any_case")).is_first_distinct()  # `FRANCE: ..., Lyon, FRANCE`
    is_familiar = (pl.col("named") | pl.col("usual")) & ~pl.col("tabled")  # in standings, Wales is a home
    known = pl.col("fact") | is_familiar | _is_plain_figure() | (pl.col("word") == "")
    return (
        words.with_columns(follows=row == row.shift(1), precedes=row == row.shift(-1))
        .with_columns(fact=(pl.col("word_here") & is_first) | pl.col("figure_here"))
        .with_columns(known=known.fill_null(False))
        .with_columns(known=pl.col("fact") | (pl.col("known") & ~_is_part_of_something_else() & ~_is_addressed()))
        .with_columns(run=(pl.col("known") != _before("known")).fill_null(True).cum_sum(), weight=_weight())
        .with_columns(shown=pl.col("known") & (pl.col("weight").sum().over("run") >= _ENOUGH) & (pl.col("word") != ""))
    )


def _named(rows: Claims) -> pl.DataFrame:
    """source, line and word, for the names and titles that were stored, and the misprints that were repaired."""
    columns = [(facts, name) for facts in rows.values() for name in (*_TITLES, "printed", "issue") if name in facts]
    texts = pl.concat(facts.select(*_AT, word=pl.col(name).cast(pl.String)).unique() for facts, name in columns)
    words = texts.with_columns(pl.col("word").str.extract_all(WORD)).explode("word").drop_nulls("word")
    cases = (pl.col("word"), pl.col("word").str.to_uppercase(), pl.col("word").str.to_titlecase())
    return pl.concat(words.with_columns(case) for case in cases)


def _figures(rows: Claims) -> pl.DataFrame:
    """source, line and figure, for the numbers that were stored."""
    stored = [rows["counts"].select(*_AT, "centers"), rows["positions"].select(*_AT, "final_centers")]
    stored += (
        [rows["printed_rows"].select(*_AT, pl.selectors.numeric().exclude("line"))] if "printed_rows" in rows else []
    )
    figures = pl.concat(
        facts.select(*_AT, figure=pl.col(name).cast(pl.Float64).abs()) for facts in stored for name in facts.columns[2:]
    )
    return figures.drop_nulls()


def _is_plain_figure() -> pl.Expr:
    """A count or a year that stands alone, or a row of years. Any other row of numbers could be dialled."""
    figure = pl.col("figure")
    is_small = (figure <= CENTERS_ON_BOARD) & (pl.col("word").str.len_bytes() <= 2)
    is_year = figure.is_between(1900, 2099) & (pl.col("word").str.len_bytes() == 4)
    steps = [(figure - _before("figure")) % 100, (_after("figure") - figure) % 100]
    follows_on = pl.all_horizontal((step == 1).fill_null(True) for step in steps)
    in_years = pl.all_horizontal((step == 1).fill_null(False) for step in steps)
    return (is_small | is_year) & (follows_on | in_years.shift(1) | in_years.shift(-1))


def _is_part_of_something_else() -> pl.Expr:
    """The 12 of `12 Elm Row`, the 4 of `Flat 4`, the North of `North Elm Row`, the c of `c/o`."""
    unknown_before, unknown_after = ~_before("known"), ~_after("known")
    is_dated = (pl.col("word").str.len_bytes() == 4) & _before("usual") & ~_before("power")
    is_house = pl.col("figure").is_not_null() & (unknown_before | (unknown_after & ~is_dated.fill_null(False)))
    opens_a_name = pl.col("capital") & unknown_after & _after("capital") & (_after("gap") == " ")
    is_free = ~(pl.col("power") & _before("word").is_null())
    is_prefix = (pl.col("word").str.len_chars() == 1) & unknown_after & _after("gap").is_in(["-", "/"])
    return pl.any_horizontal(is_house, opens_a_name & is_free, is_prefix).fill_null(False)


def _is_addressed() -> pl.Expr:
    """From the 7 of `Ann Arden, 7 North End, London` to the end of the line, though the hobby has all those words."""
    is_set_off = ~_before("known").fill_null(False) | (pl.col("has_comma") & _before("figure").is_null())
    is_house = pl.col("figure").is_not_null() & ~pl.col("fact") & _after("capital") & (_after("gap") == " ")
    return pl.when(is_set_off & is_house & ~_after("fact")).then("row").forward_fill().eq_missing(pl.col("row"))


def _weight() -> pl.Expr:
    """How far each word shows that its run was understood. The `London, England` of an address is too little."""
    says_something = ~pl.col("connective") & (pl.col("word") != "")
    opens_the_line = _before("word").is_null() & says_something
    is_a_name = pl.col("named") & ~pl.col("usual")
    return (
        pl.when(pl.col("fact") | (opens_the_line & pl.col("power") & (pl.col("word").str.len_bytes() > 2)))
        .then(_ENOUGH)
        .otherwise(says_something.cast(pl.Int32) + (opens_the_line | is_a_name))
    )


def _as_shown() -> pl.Expr:
    after_shown = _before("shown").fill_null(True)
    return (
        pl.when(pl.col("shown") | (pl.col("word") == ""))
        .then(pl.when(after_shown).then("shown_whole").otherwise("shown_after_elided"))
        .otherwise(pl.when(after_shown).then("elided").otherwise("elided_too"))
        .alias("text")
    )


def _before(column: str) -> pl.Expr:
    return pl.when("follows").then(pl.col(column).shift(1))


def _after(column: str) -> pl.Expr:
    return pl.when("precedes").then(pl.col(column).shift(-1))
