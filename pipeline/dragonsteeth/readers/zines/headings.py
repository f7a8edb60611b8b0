"""The lines that say which game and which season follow."""

import re
from functools import lru_cache
from typing import NamedTuple

from dragonsteeth.hobby.numbers import GAME_NUMBER, HOBBY_YEAR, SHORT_NUMBER, game_number, with_centuries
from dragonsteeth.hobby.powers import STANDARD
from dragonsteeth.hobby.seasons import PART_OF_YEAR, parse_season
from dragonsteeth.hobby.variants import is_called_standard, names_a_kind, names_other_game, variant_named, without_kind
from dragonsteeth.hobby.vocabulary import LEAVING, RESULTS, any_of

# `Fall 1903`, `Autumn '03`, `F03`, `F 03`, `Fall 959`
_SEASON = re.compile(rf"\b(?:{PART_OF_YEAR},? ?['’]?\d{{2,4}}|[SFW]['’]?(?:19)?[0-2]\d|(?<=, )[SFW] [0-2]\d(?! ?\d))\b")
_NUMBER = re.compile(rf"{GAME_NUMBER}(?!['’]\w)")
_UNKNOWN_NUMBER = re.compile(rf"\b{HOBBY_YEAR}\?+\w*")  # `2002?rn42`
_NUMBER_OR_SEASON = re.compile(f"{GAME_NUMBER}|{SHORT_NUMBER}|{_SEASON.pattern}")
_TWO_DIGITS = re.compile("[0-9][0-9]")
_REACH_OF_DIGITS = 11  # characters of a season before them: `Autumn, '03`
_DUE = re.compile(r"(?i)^\W*(?:the |new |next )*(?:due|deadline)(?:\W|$)")
_FATES = any_of(LEAVING, *(words.anywhere for words in RESULTS.values()))
_OTHER_TIME = re.compile(rf"(?i)\b(?:due|deadline|next|out|{_FATES})\b|\d is\b")  # than that of the report
_OF_A_SEASON = r"""(?ix: and|plus|the|for|of|still|pre|results?|moves?|orders|adjudications?|adjustments|retreats?
    |builds?|season|report|corrections?|corrected|revis\w+|again|only|final|continued|ad|map|restart|end)"""
_SEASONS_ALONE = re.compile(rf"(?:\W|{_SEASON.pattern}|{PART_OF_YEAR}|\b{_OF_A_SEASON}\b)*+")
_QUOTED = re.compile(r"[\"“]([^\"“”]{2,60}?)[,.]?[\"”]|(?:^| )['‘]?((?<=['‘])[^'‘’]{2,40}|[A-Z]{3,})['’](?!\w)")
_NAME_ENDS = re.compile(r"[:\t\0]| [-–—] |[,(] ?(?:[\w-]+ ){0,4}(?i:diplomacy)")
_TITLED_GAME = re.compile(
    r"(?:[\"“].+[\"”]|[A-Z][^a-z]+[:,]).*(?:Diplomacy|DIPLOMACY|(?:Turn|Round) \d+)[ IVX]*(?: - .*)?"
)
_LOWER_WORD = re.compile(r"(?<![\w'’])[a-z]{2,}")
_NO_NAME = re.compile(rf"(?i)(?:\W|\b(?:dip(?:lomacy)?|in|game over|end ?game statements?|{_OF_A_SEASON})\b)*")
_CREDIT = re.compile(r"\b(?:(?i:guest )?GM|(?i:games?master))\b.*")
_JUDGE = re.compile(r"(?i)\b(?:internet )?judge\b")
_CELL_BREAK = re.compile(r"\t+")


class Heading(NamedTuple):
    number: str | None = None
    name: str | None = None
    variant: str | None = None  # `standard` only where the heading says so
    season: int | None = None
    is_diplomacy: bool = True

    def under(self, title: Heading) -> Heading:
        facts = title.number or self.number, title.name or self.name, title.variant or self.variant
        return Heading(*facts, self.season, self.is_diplomacy and title.is_diplomacy)

    def names_same_game(self, other: Heading) -> bool:
        if self.number and other.number:
            return self.number == other.number
        return self.name is not None and self.name.lower() == (other.name or "").lower()


@lru_cache(maxsize=1024)
def game_headings(line: str) -> list[Heading]:
    """One, or two where games stand side by side in columns. A cell of other matter is left out."""
    if not (line.startswith("#") or names_a_kind(line) or _has_number_or_season(line)):
        return []
    cells = [heading for cell in _CELL_BREAK.split(line.strip()) if (heading := _game_heading(cell))]
    whole = _game_heading(line) if "\t" in line.strip() and not any(h.name and h.season for h in cells) else None
    return [whole] if whole else cells if len(cells) <= 2 else []


def _has_number_or_season(line: str) -> bool:
    digits = _TWO_DIGITS.search(line)
    return bool(digits and _NUMBER_OR_SEASON.search(line, max(digits.start() - _REACH_OF_DIGITS, 0)))


def _game_heading(line: str) -> Heading | None:
    """A title with a game number, a season or a kind of game; None for a sentence or a bare season."""
    text = with_centuries(line).strip(" \t#*>=-_")
    number = _NUMBER.search(_SEASON.sub("", text))
    dated = _SEASON.search(text) and not _OTHER_TIME.search(_QUOTED.sub("", text))
    is_joke = number and dated and text.startswith(number[0])  # `1990B Anybody but us, Fall 1903`
    if _DUE.match(text) or season_heading(line) is not None or (_is_sentence(text) and not is_joke):
        return None
    if names_other_game(text):
        return Heading(is_diplomacy=False)
    name, variant = _name_and_variant(text)
    if number or (dated and not _LOWER_WORD.match(text)) or _is_titled(line, text, name, variant):
        return Heading(game_number(number[0]) if number else None, name, variant, last_season(text) if dated else None)
    return None


def _name_and_variant(text: str) -> tuple[str | None, str | None]:
    bare = _UNKNOWN_NUMBER.sub("\0", _NUMBER.sub("\0", _SEASON.sub("\0", text)))
    variant = variant_named(_JUDGE.sub("", bare).replace("\0", ","))
    return _name(bare), variant or (STANDARD if is_called_standard(text) else None)


@lru_cache(maxsize=1024)
def season_heading(line: str) -> int | None:
    """`Fall 1903 Moves`; of `Winter 1905 / Spring 1906` the later; of `Pre-Fall 1903` the season before."""
    if not _TWO_DIGITS.search(line):
        return None
    opening = line.partition(" - ")[0]
    title = opening if opening != line and _SEASON.search(opening) else line
    if not _SEASONS_ALONE.fullmatch(title) or (season := last_season(title)) is None:
        return None
    if _NUMBER.search(_SEASON.sub("", line)) or ("due" in line.lower() and "pre-" not in line.lower()):
        return None
    return season - ("pre-" in title.lower())


def opens_with_season(line: str) -> bool:
    return bool(_SEASON.match(line.lstrip(" \t#*")))


def title_above(lines: list[str], season_line: str) -> Heading:
    """A few words that stand alone over a season may name its game."""
    title = next((line.strip() for line in reversed(lines) if line.strip()), "")
    is_title = 0 < len(title.split()) <= 5 and title[-1] not in ".:,;" and not _SEASON.search(title)
    return (is_title and _game_heading(f"{title} - {season_line.strip()}")) or Heading()


def last_season(text: str) -> int | None:
    found = _SEASON.findall(text)
    if found and (early := re.fullmatch(r"(\D+)(\d{3})", found[-1])):
        return parse_season(f"{early[1]}0{early[2]}")  # variants are set in any century
    return parse_season(found[-1]) if found else None


def _is_titled(line: str, text: str, name: str | None, variant: str | None) -> bool:
    """`"Teapot," Diplomacy`, `Regular diplomacy: Teapot`, `# Gunboat Dip`."""
    is_named = name is not None and without_kind(name) == name and len(text.split()) <= 8 and name[0].isupper()
    return bool(_TITLED_GAME.fullmatch(text) or (variant and (is_named or line.startswith("#"))))


def _is_sentence(text: str) -> bool:
    if text.isupper():
        return False
    lower_words = len(_LOWER_WORD.findall(without_kind(re.sub(r"\([^()]*\)", "", _QUOTED.sub("", text)))))
    is_speech = lower_words > 1 and re.match(r"[^:]{3,25}(?: to |-)[^:]{2,25}:", text)
    return lower_words > 3 or (lower_words > 0 and text.endswith((".", "?", ","))) or bool(is_speech)


def _name(bare: str) -> str | None:
    if quoted := _QUOTED.search(bare):
        return (quoted[1] or quoted[2]).strip(" ,")
    if bare.count("“") > bare.count("”"):  # part of the title is lost
        return None
    bare = _CREDIT.sub("", bare)
    for part in (*_NAME_ENDS.split(without_kind(bare)), *_NAME_ENDS.split(bare)):
        name = re.sub(rf"^(?i:game)\b|[ (]*{PART_OF_YEAR}(?: and| ?/)? *$", "", part).strip(' ,./-–—:;“”"').rstrip("( ")
        name = re.sub(r"^\((.*)\)$", r"\1", name)
        if re.search(r"\w\w", name) and not _NO_NAME.fullmatch(name) and not is_called_standard(name):
            return name
    return None
