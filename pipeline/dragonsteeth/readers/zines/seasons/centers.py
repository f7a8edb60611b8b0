"""The centers that each power owns after Fall, from a stated count or a list."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, POWERS
from dragonsteeth.hobby.provinces import CENTER_SPELLINGS, STARTING_UNITS, plain_spelling
from dragonsteeth.readers.zines.entries import UNIT, Entry

_WORD = re.compile(r"([-–−+]?)\b([a-z]{3,})(\??)")
_REMARK = re.compile(r"(?ai)(?:\((?:has|bld|rem|even|out|total)|\b(?:builds?|removes?|disbands?|gm))\b[^\n]*")
_LOSSES = re.compile(r"\b(?:loses|lost|loss|losses)\b[^.;\n]*")
_STATED = re.compile(
    r"^\(?(\d\d?)\)?(?:[\s:,]|$)(?! ?[-+] ?\d)|(?:=|\.\.\.?|…) ?(\d\d?)\b(?! ?[-+] ?\d)|\b\d\d?/(\d\d?) ?\([-+]?\d\)"
    r"|[ \t]\((\d\d?)\)|\b(\d\d?) (?i:cent(?:er|re)s|scs?)\b|\b[Tt]otal:? (\d\d?)\b"
    r"|(?<=[A-Za-z?])[ \t]+(\d\d?),? *(?:$|(?i:even|build|remove|disband))|^(\d\d?) [-+] ?\d [A-Za-z]"
)
_ADJUSTED = re.compile(r"\(has (\d\d?), (?:even|rem (\d)|bld (\d))\)")
_DIGIT = re.compile("[0-9]")
_STRAY = re.compile(r"\s*[a-z]{1,2},")  # what is left of a center's name
_SIGNED = re.compile(r"= ?\d")
_VARIANT_CENTER = re.compile(r"(?!home$|none$)[a-z][a-z.'-]{1,14}")
_FILLER = {"and", "even", "none", "gains", "gained", "owns", "keeps", "wins", "out", "plus", "centers", "centres"}


class Holding(NamedTuple):
    power: str
    place: int
    stated: int | None
    listed: frozenset[str] | None = None  # None where the list cannot be read in full
    doubtful: frozenset[str] = frozenset()  # marked `?` until a retreat is known
    adjusted: int | None = None  # its units after the Winter, which may be fewer than its centers

    def count_among(self, owners: Mapping[str, int]) -> int | None:
        if self.stated is None and self.listed and all(owners[center] == 1 for center in self.listed):
            return len(self.listed)
        return self.stated


def holding_of(entry: Entry, standard_map: bool, in_chart: bool) -> Holding | None:
    first_line = entry.text.partition("\n")[0]
    if "@" in first_line or "[removed]" in first_line:
        return None
    held = Holding(entry.power, entry.place, _stated(entry, first_line), adjusted=_adjusted(first_line))
    if UNIT.search(_REMARK.sub("", first_line)):
        return held if held.stated is not None and "/" in first_line else None
    if standard_map and entry.power in POWERS:
        held = _with_standard_centers(held, entry)
    elif in_chart:
        held = held._replace(listed=_variant_centers(entry.text))
    is_count = any((in_chart, entry.lists_centers, (entry.label or "").isdigit(), _SIGNED.search(first_line)))
    return held if held.listed or (is_count and (held.stated, held.adjusted) != (None, None)) else None


def settled_counts(holdings: list[Holding], standard_map: bool) -> dict[str, int]:
    """A center that two powers list, as when OCR loses a strike-through, settles neither's count."""
    owners = Counter(chain.from_iterable(holding.listed or () for holding in holdings))
    counts = {holding.power: count for holding in holdings if (count := holding.count_among(owners)) is not None}
    if not standard_map:
        return counts
    total = sum(counts.values()) + len(set().union(*(holding.doubtful for holding in holdings)) - set(owners))
    unread = {h.power: h.adjusted for h in holdings if h.listed is None and h.power not in counts and h.adjusted}
    if total + sum(unread.values()) == CENTERS_ON_BOARD:  # then no power is short of units
        counts |= unread
        return dict.fromkeys(POWERS, 0) | counts if len(counts) == len(holdings) else counts
    return {} if total > CENTERS_ON_BOARD else counts


def owners_of(holdings: Collection[Holding], counts: Mapping[str, int]) -> dict[str, str | None]:
    """From the lists that agree with their counts. Where all do, the other centers are neutral."""
    lists = {h.power: h.listed for h in holdings if h.listed and len(h.listed) == counts.get(h.power)}
    owners: dict[str, str | None] = {center: power for power, listed in lists.items() for center in listed}
    is_whole = all(power in lists or counts.get(power) == 0 for power in POWERS)
    if is_whole and not any(holding.doubtful for holding in holdings):
        return dict.fromkeys(CENTER_SPELLINGS.values()) | owners
    return owners


def _stated(entry: Entry, first_line: str) -> int | None:
    if entry.label and entry.label.isdecimal():
        return int(entry.label)
    told = first_line.partition("(has")[0]
    if re.fullmatch(r"(?i)(?:-\w++|\W)*+(?:none\W*(?:out)?|out)\W*", told):
        return 0
    match = _STATED.search(told) if _DIGIT.search(told) else None
    return int(match[match.lastindex or 0]) if match else None


def _adjusted(first_line: str) -> int | None:
    units = _ADJUSTED.search(first_line)
    return int(units[1]) - int(units[2] or 0) + int(units[3] or 0) if units else None


def _with_standard_centers(held: Holding, entry: Entry) -> Holding:
    lines = _lines_of_the_list(entry)
    named = [center for line in lines for center in _named(_LOSSES.sub("", line), entry.power)]
    if any(center is None for _, center, _ in named) or any(map(_STRAY.match, lines[1:])):
        return held
    lost = {center for _, center, _ in _named(" ".join(_LOSSES.findall("\n".join(lines))), entry.power)}
    return _with_list(held, named, lost)


def _with_list(held: Holding, named: list[tuple[str, str | None, str]], lost: set[str | None]) -> Holding:
    struck = {center for sign, center, query in named if sign not in "+" and not query}
    listed = frozenset(center for _, center, query in named if center and not query) - lost - struck
    return held._replace(listed=listed, doubtful=frozenset(center for _, center, query in named if center and query))


def _lines_of_the_list(entry: Entry) -> list[str]:
    """It goes on after a comma, or while its lines are mostly centers."""
    lines: list[str] = []
    for line in plain_spelling(_REMARK.sub("", entry.text)).split("\n"):
        line = line.strip("\t").partition("\t")[0] if lines else line  # a second cell continues the remark
        named = [center for _, center, _ in _named(_LOSSES.sub("", line), entry.power)]
        is_prose = 2 * named.count(None) >= len(_WORD.findall(line))
        if lines and named and (":" in line or (is_prose and not lines[-1].rstrip().endswith(","))):
            break
        lines.append(line)
    return lines


def _named(line: str, power: str) -> Iterator[tuple[str, str | None, str]]:
    """Sign, center and query mark for each word. `Home`, or a power's name, stands for its home centers."""
    for sign, word, query in _WORD.findall(line):
        if center := CENTER_SPELLINGS.get(word):
            yield sign, center, query
        elif homes := STARTING_UNITS.get(power if word == "home" else word.title()):
            yield from ((sign, home, query) for home in homes)
        elif word not in _FILLER:
            yield sign, None, query


def _variant_centers(text: str) -> frozenset[str] | None:
    """On an unknown map, only a plain list with commas can be counted."""
    listed = ""
    for line in text.lower().split("\n"):
        if listed and not listed.endswith(",") and not line.startswith("\t"):
            break
        listed += "," + _REMARK.sub("", line).strip().partition("\t")[0]
    centers = [center for part in listed.split(",") if (center := part.strip().lstrip("+")) and center[0] != "-"]
    return frozenset(centers) if all(map(_VARIANT_CENTER.fullmatch, centers)) else None
