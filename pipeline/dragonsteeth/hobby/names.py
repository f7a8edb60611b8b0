"""When two spellings are the same name."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import polars as pl

from dragonsteeth.hobby.contacts import REMOVED
from dragonsteeth.hobby.vocabulary import Words, any_of, listed

# Those `in_notes` are also words, forenames or initials, so they are particles only in small letters within a name.
PARTICLES = Words(
    listed("af, bin, da, das, de, dei, del, della, den, der, des, di, dos, du, la, le, los, st., ter, van, vom, von"),
    in_notes=listed("al, do, e, el, ten, y, zu, zur, 't, v't, v, v."),
)
SUFFIXES = listed("jr, sr, ii, iii, iv")
PRINTED_SUFFIXES = tuple(suffix.upper() if suffix[0] == "i" else suffix.title() for suffix in SUFFIXES)
_SUFFIX = any_of(SUFFIXES)

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = {"ø": "o", "æ": "ae", "œ": "oe", "ß": "ss", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
_NOBODY = (
    r"^(?:some ?(?:body|one)(?: else)?|no ?(?:body|one|name)|anon|anonym(?:ous|e)?|unknown|unnamed|none|null|n a"
    r"|tba|tbd|dummy|vacant|open|withheld|name withheld|not (?:known|given|recorded)|standby|player|gunboat"
    r"|civil disorder|anarchy|neutral|x+)(?: player)?(?: ?[0-9]+)?$|^[0-9 ]*$"
)


def folded(text: pl.Expr) -> pl.Expr:
    """In lower case, without accents."""
    return text.str.to_lowercase().str.normalize("NFKD").str.replace_many(_PLAIN_LETTERS).str.replace_all(r"\p{M}", "")


@lru_cache(maxsize=2**16)
def fold(word: str) -> str:
    """`folded` for one word."""
    letters = unicodedata.normalize("NFKD", word.lower())
    return "".join(_PLAIN_LETTERS.get(one, one) for one in letters if not unicodedata.category(one).startswith("M"))


def name_words(name: pl.Expr) -> pl.Expr:
    """The name in plain lower-case words, forename first; null where it names nobody."""
    words = (
        folded(name.str.replace_all(REMOVED, "", literal=True))
        .str.replace_all("['’`]", "")
        .str.replace(rf"[, ]+(?:(j)unio(r)|(s)enio(r)|({_SUFFIX}))[. ]*$", " $1$2$3$4$5")
        .str.replace(rf"^([^,]+), *([\p{{L}}. -]+?)( (?:{_SUFFIX}))?$", "$2 $1$3")
        .str.replace_all(r"[^\p{L}\p{N}]+", " ")
        .str.strip_chars()
    )
    return words.str.replace(_NOBODY, "").replace("", None)


def name_key(name: pl.Expr) -> pl.Expr:
    """Equal for names that differ only in case, accents, punctuation and spacing; null where it names nobody."""
    return key_of_words(name_words(name))


def surname_key(name: pl.Expr) -> pl.Expr:
    """The last word of the name, leaving aside Sr., Jr. and the like; null where it names nobody."""
    return surname_of_words(name_words(name))


def surname_keys(names: pl.Series) -> pl.Series:
    """`surname_key` for a long column, in which the same names come again and again."""
    distinct = names.unique()
    return names.replace_strict(distinct, pl.select(surname_key(pl.lit(distinct))).to_series(), return_dtype=pl.String)


def keys_of(names: Iterable[str]) -> list[str | None]:
    return [words and words.replace(" ", "") for words in words_of(names)]


def words_of(names: Iterable[str]) -> list[str | None]:
    return pl.DataFrame({"name": list(names)}, {"name": pl.String}).select(name_words(pl.col("name")))["name"].to_list()


def key_of_words(words: pl.Expr) -> pl.Expr:
    return words.str.replace_all(" ", "", literal=True)


def surname_of_words(words: pl.Expr) -> pl.Expr:
    return words.str.replace(f" (?:{_SUFFIX})$", "").str.replace("^.* ", "")
