"""Cut an issue into adjudications: one season of one game each."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from dragonsteeth.hobby.variants import variant_named
from dragonsteeth.readers.zines.entries import UNIT, Entry, entries_on
from dragonsteeth.readers.zines.headings import (
    Heading,
    game_heading,
    gm_named,
    is_press,
    last_season,
    season_heading,
    title_above,
)
from dragonsteeth.readers.zines.issue import LETTERS
from dragonsteeth.readers.zines.seasons.cues import ENTRY, HEADING, NEWS, Cues

_REACH = 60  # lines of other matter after which a heading no longer speaks for what follows
_REACH_OF_NEWS = 14
_MOST_WRAPPED_LINES = 12
_CHART_TITLE = re.compile(r"(?i)\W*(?:\w++\W+){0,3}(?:supply|cent(?:er|re)s?|adjustments|ownership)(?:\W+\w+){0,4}\W*")
_PRESS_TITLE = re.compile(rf"(?i)\W*(?:press|{LETTERS})\W*")


@dataclass
class Adjudication:
    game: Heading
    season: int | None
    first: int
    last: int
    gm: str | None = None
    orders: dict[str, Entry] = field(default_factory=dict)  # the first entry of each power
    others: list[Entry] = field(default_factory=list)  # later ones: centers, positions, addresses
    chart_from: int | None = None
    chart_season: int | None = None
    news: list[tuple[int, str]] = field(default_factory=list)
    in_press: bool = False
    title_above: Heading = field(default_factory=Heading)  # its game, unless it continues the one before


def find_adjudications(lines: list[str], cues: Cues) -> list[Adjudication]:
    found = [Adjudication(Heading(), None, 0, 0)]
    for place, kinds in cues.items():
        entries = entries_on(lines[place], place) if kinds & ENTRY else []
        if kinds & HEADING and not (entries and _is_plain_entry(entries[0])) and _heads(found, lines, place):
            continue
        if place - found[-1].last > _REACH:
            found.append(Adjudication(Heading(), None, place, place))
        if entries and not cues.get(place + 1, 0) & ENTRY:
            _add_wrapped_lines(entries[-1], lines, cues)
        for entry in entries:
            _add_entry(found, entry)
        if kinds & NEWS and not (entries and entries[0].label):
            _add_news(found[-1], lines, place)
    for earlier, later in pairwise(found):
        if later.game is earlier.game and later.game.is_diplomacy and _are_strangers(earlier, later):
            later.game = later.title_above
    return [adjudication for adjudication in found if adjudication.game.is_diplomacy]


def _are_strangers(earlier: Adjudication, later: Adjudication) -> bool:
    """Another table of players is another game, whose heading was missed."""
    labels = [
        (entry.label, earlier.orders[power].label) for power, entry in later.orders.items() if power in earlier.orders
    ]
    changes = [_is_another_holder(one, other) for one, other in labels if one and other]
    return len(changes) >= 3 and sum(changes) >= len(changes) - 1


def _is_plain_entry(entry: Entry) -> bool:
    """Not a heading in capitals, such as `SECRETS: 1999D`."""
    return entry.label is not None and bool(UNIT.search(entry.text))


def _heads(found: list[Adjudication], lines: list[str], place: int) -> bool:
    """Take the line as a heading of whatever kind it is, if it is one."""
    current, line = found[-1], lines[place]
    if (season := season_heading(line)) is not None:
        _start_season(found, season, place, title_above(lines[max(place - 2, 0) : place], line))
    elif _is_chart_title(line):
        current.chart_from, current.chart_season = place, last_season(line)
    elif _PRESS_TITLE.fullmatch(line):
        current.in_press = True
    elif game := game_heading(line):
        found.append(Adjudication(_completed(game, current, place), game.season, place, place, gm_named(line)))
        found[-1].gm = found[-1].gm or (current.gm if _is_subtitle(game, current, place) else None)
    else:
        if not current.others and place - current.last <= 6:
            current.gm = current.gm or gm_named(line)
        if line.startswith("#") and not current.orders and place - current.first <= 2:
            current.game = current.game._replace(variant=current.game.variant or variant_named(line))
        return False
    return True


@lru_cache(maxsize=256)
def _is_chart_title(line: str) -> bool:
    return len(line) < 50 and bool(_CHART_TITLE.fullmatch(line))


def _is_subtitle(game: Heading, above: Adjudication, place: int) -> bool:
    same_number = not game.number or not above.game.number or game.number == above.game.number
    return same_number and not above.orders and 0 < place - above.first <= 2 and above.game.season is None


def _completed(game: Heading, above: Adjudication, place: int) -> Heading:
    """A heading may take two lines."""
    if not _is_subtitle(game, above, place) or (not above.game.is_diplomacy and game.number):
        return game
    title = above.game
    is_diplomacy = game.is_diplomacy and title.is_diplomacy
    number, name, variant = title.number or game.number, title.name or game.name, title.variant or game.variant
    return Heading(number, name, variant, game.season, is_diplomacy)


def _start_season(found: list[Adjudication], season: int, place: int, title: Heading) -> None:
    current = found[-1]
    if not title.is_diplomacy:
        found.append(Adjudication(title, season, place, place))
    elif season == current.season:
        current.last = place
    elif current.season is None and not current.orders and place - current.last <= _REACH:
        current.season, current.last = season, place
        current.game = title if current.game == Heading() else current.game
    else:
        # Maps of several games, each with its caption, may come before the first game's moves.
        captioned = (other for other in found[-4:] if other.season == season and len(other.orders) < 2)
        owner = current if current.orders else next(captioned, current)
        follows = owner.season is not None and -4 <= season - owner.season <= 4 and place - owner.last <= _REACH
        game = owner.game if follows or not owner.game.is_diplomacy else title
        found.append(Adjudication(game, season, place, place, owner.gm if follows else None, title_above=title))


def _add_entry(found: list[Adjudication], entry: Entry) -> None:
    current = found[-1]
    first = current.orders.get(entry.power)
    if first and first.label and entry.label and _is_another_holder(first.label, entry.label) and entry.has_units:
        found.append(current := Adjudication(Heading(), None, entry.place, entry.place))
        first = None
    if not first and current.chart_from is None and ((entry.label and not current.in_press) or entry.has_units):
        current.orders[entry.power] = entry
    elif current.in_press and entry.place - current.last > _REACH_OF_NEWS:
        return
    else:
        current.others.append(entry)
    current.last = entry.place


def _is_another_holder(first: str, second: str) -> bool:
    return first != second and not second.isdigit() and set(first.lower().split()).isdisjoint(second.lower().split())


def _add_wrapped_lines(entry: Entry, lines: list[str], cues: Cues) -> None:
    wrapped, first = [], lines[entry.place]
    for place, line in enumerate(lines[entry.place + 1 : entry.place + _MOST_WRAPPED_LINES], entry.place + 1):
        if line[:1] == "#" or (place in cues and cues[place] & ENTRY):
            break
        wrapped.append(line.rstrip())
    if wrapped and entry.label and not entry.text and first.count("(") > first.count(")"):
        end, _, wrapped[0] = wrapped[0].partition(")")
        entry.label = f"{entry.label.strip()} {end}"
    entry.text = "\n".join(filter(None, [entry.text, *wrapped]))


def _add_news(current: Adjudication, lines: list[str], place: int) -> None:
    """The GM's words only: what players say in the press is no result."""
    paragraph = [lines[place]]
    for above in reversed(lines[max(place - 6, current.first + 1) : place]):
        if not above.strip() or above.rstrip()[-1] in ".!?:" or not paragraph[0][:1].islower():
            break
        paragraph.insert(0, above)
    current.in_press = current.in_press or is_press(paragraph[0])
    if not current.in_press and place - current.last <= _REACH_OF_NEWS:
        below = lines[place + 1 : place + 2]
        wrapped = below if lines[place].rstrip()[-1] not in ".!?" and below and not below[0].isupper() else []
        current.news.append((place, " ".join(" ".join(paragraph + wrapped).split())))
