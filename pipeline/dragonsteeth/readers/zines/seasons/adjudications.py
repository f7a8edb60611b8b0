"""Cut an issue into adjudications: one season of one game each."""

from dataclasses import dataclass, field
from itertools import groupby, pairwise

from dragonsteeth.hobby.variants import variant_named
from dragonsteeth.readers.zines.entries import UNIT, Entry, entries_on
from dragonsteeth.readers.zines.headings import (
    Heading,
    game_headings,
    last_season,
    opens_with_season,
    season_heading,
    title_above,
)
from dragonsteeth.readers.zines.issue import Issue
from dragonsteeth.readers.zines.lines import CHART_TITLE, FOOTNOTE, OF_A_POWER, REACH, Kind
from dragonsteeth.readers.zines.titles import gm_named

_REACH_OF_NOTES = 14
_MOST_WRAPPED_LINES = 12
_PROSE = (Kind.NOTE, Kind.FOOTNOTE, Kind.ADDRESS)


@dataclass
class Adjudication:
    game: Heading
    season: int | None
    first: int
    last: int
    gm: str | None = None
    orders: dict[str, Entry] = field(default_factory=dict)  # the first entry of each power
    others: list[Entry] = field(default_factory=list)  # centers, positions, addresses
    chart_from: int | None = None
    chart_season: int | None = None
    notes: list[tuple[int, str]] = field(default_factory=list)  # the GM's paragraphs
    after_press: bool = False
    title_above: Heading = field(default_factory=Heading)  # its game, unless it continues the one before
    beside: Heading | None = None  # the game in the next column, whose lines follow this one's
    # From all the seasons under one heading; the last of them has the notes.
    roster: list[Entry] = field(default_factory=list)
    closing_notes: list[tuple[int, str]] = field(default_factory=list)


def find_adjudications(issue: Issue) -> list[Adjudication]:
    lines, kinds = issue.document.lines, issue.kinds
    found = [Adjudication(Heading(), None, 0, 0)]
    for place, kind in enumerate(kinds):
        if kind is Kind.HEADING:
            _add_heading(found, lines, place)
        elif kind in OF_A_POWER:
            _add_entries(found, issue, place)
        elif kind in _PROSE and place - found[-1].last <= _REACH_OF_NOTES:
            _add_note(found[-1], lines, place)
        elif kind is Kind.PRESS:
            found[-1].after_press = True
    for earlier, later in pairwise(found):
        if later.game is earlier.game and later.game.is_diplomacy and _are_strangers(earlier, later):
            later.game = later.title_above
    for _, seasons in groupby(found, key=lambda adjudication: id(adjudication.game)):
        _share(list(seasons))
    return [adjudication for adjudication in found if adjudication.game.is_diplomacy]


def _share(seasons: list[Adjudication]) -> None:
    """A list of players, or a headline, may stand above or below any of a game's seasons."""
    roster = [entry for season in seasons for entry in season.others]
    for season in seasons:
        season.roster = roster
    last = next((season for season in reversed(seasons) if season.orders or season.others), seasons[-1])
    last.closing_notes = [note for season in seasons for note in season.notes]


def _are_strangers(earlier: Adjudication, later: Adjudication) -> bool:
    """Another table of players is another game, whose heading was missed."""
    labels = [(entry.label, earlier.orders[p].label) for p, entry in later.orders.items() if p in earlier.orders]
    changes = [_is_another_holder(one, other) for one, other in labels if one and other]
    return len(changes) >= 3 and sum(changes) >= len(changes) - 1


def _is_another_holder(first: str, second: str) -> bool:
    return first != second and not second.isdigit() and set(first.lower().split()).isdisjoint(second.lower().split())


def _add_heading(found: list[Adjudication], lines: list[str], place: int) -> None:
    current, line = found[-1], lines[place]
    games = game_headings(line)
    if (season := season_heading(line)) is not None:
        _start_season(found, season, place, title_above(lines[max(place - 2, 0) : place], line))
    elif games and (later := _continues(games[0], current, line, place)):
        _start_season(found, later, place, current.game)
    elif games and (games[0].number or not CHART_TITLE.fullmatch(line)):
        found.append(_under(games, current, line, place))
    elif line.startswith("#") and not current.orders and place - current.first <= 2:
        current.game = current.game._replace(variant=current.game.variant or variant_named(line))
    if CHART_TITLE.fullmatch(line) and season is None:
        found[-1].chart_from, found[-1].chart_season = place, last_season(line)


def _under(games: list[Heading], above: Adjudication, line: str, place: int) -> Adjudication:
    """A heading may take two lines."""
    game, title, gm = games[0]._replace(), above.game, gm_named(line)  # a copy, since a heading is known by identity
    same_number = not game.number or not title.number or game.number == title.number
    if same_number and not above.orders and 0 < place - above.first <= 2 and title.season is None:
        gm = gm or above.gm
        game = game.under(title) if title.is_diplomacy or not game.number else game
    return Adjudication(game, game.season, place, place, gm, beside=next(iter(games[1:]), None))


def _continues(heading: Heading, current: Adjudication, line: str, place: int) -> int | None:
    """The season of `Teapot: Fall 1903` under `Teapot`, or of one with a slogan under its game's title."""
    game = current.game
    if place - current.last > REACH or not game.is_diplomacy:
        return None
    is_slogan = opens_with_season(line) and not heading.number and not current.orders and game != Heading()
    is_same = heading.names_same_game(game) and heading.variant in (None, game.variant)
    return heading.season if is_slogan or is_same else None


def _start_season(found: list[Adjudication], season: int, place: int, title: Heading) -> None:
    current = found[-1]
    if not title.is_diplomacy:
        found.append(Adjudication(title, season, place, place))
    elif season == current.season:
        current.last = place
    elif current.season is None and not current.orders and place - current.last <= REACH:
        current.season, current.last = season, place
        current.game = title if current.game == Heading() else current.game
    else:
        owner = _owner_of(season, found)
        follows = owner.season is not None and abs(season - owner.season) <= 4 and place - owner.last <= REACH
        game = owner.game if follows or not owner.game.is_diplomacy else title
        found.append(Adjudication(game, season, place, place, owner.gm if follows else None, title_above=title))


def _owner_of(season: int, found: list[Adjudication]) -> Adjudication:
    """Maps of several games, each with its caption, may come before the first game's moves."""
    captioned = (other for other in found[-4:] if other.season == season and len(other.orders) < 2)
    return found[-1] if found[-1].orders else next(captioned, found[-1])


def _add_entries(found: list[Adjudication], issue: Issue, place: int) -> None:
    if not (entries := entries_on(issue.document.lines[place], place)):
        return
    if (beside := found[-1].beside) and found[-1].after_press:
        found.append(Adjudication(beside, beside.season, place, place))
    elif place - found[-1].last > REACH:
        found.append(Adjudication(Heading(), None, place, place))
    _add_wrapped_lines(entries[-1], issue)
    for entry in entries:
        first = found[-1].orders.get(entry.power)
        if first and first.label and entry.label and _is_another_holder(first.label, entry.label) and entry.has_units:
            found.append(Adjudication(Heading(), None, place, place))
        _add_entry(found[-1], entry)


def _add_entry(current: Adjudication, entry: Entry) -> None:
    is_seat = entry.label and not entry.label.isdigit() and current.season is not None and not entry.lists_centers
    is_open = entry.power not in current.orders and current.chart_from is None
    if is_open and (entry.has_units or (is_seat and not current.after_press)):
        current.orders[entry.power] = entry
    elif current.after_press and entry.place - current.last > _REACH_OF_NOTES:
        return
    else:
        current.others.append(entry)
    current.last = entry.place


def _add_wrapped_lines(entry: Entry, issue: Issue) -> None:
    lines, wrapped = issue.document.lines, []
    for place in range(entry.place + 1, min(entry.place + _MOST_WRAPPED_LINES, len(lines))):
        if issue.kinds[place] in (Kind.HEADING, Kind.FOOTNOTE) or entries_on(lines[place], place):
            break
        wrapped.append(lines[place].rstrip())
    if wrapped and entry.label and not entry.text and lines[entry.place].count("(") > lines[entry.place].count(")"):
        end, _, wrapped[0] = wrapped[0].partition(")")
        entry.label = f"{entry.label.strip()} {end}"
    entry.text = "\n".join(filter(None, [entry.text, *wrapped]))
    if entry.is_bare and not UNIT.search(entry.text, 0, 240):
        entry.label = None


def _add_note(current: Adjudication, lines: list[str], place: int) -> None:
    """A line that goes on with a sentence joins its paragraph."""
    line = " ".join(lines[place].split())
    line = footnote[2] if (footnote := FOOTNOTE.match(line)) else line
    if not current.others and place - current.last <= 6:
        current.gm = current.gm or gm_named(line)
    above = " ".join(lines[place - 1].split())
    if (
        above
        and not footnote
        and current.notes
        and current.notes[-1][1].endswith(above[-20:])
        and above[-1] not in ".!?:"
    ):
        first, paragraph = current.notes.pop()
        current.notes.append((first, f"{paragraph}\n{line}"))
    else:
        current.notes.append((place, line))
