"""Which boards make one event. An event is its name and its year."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dragonsteeth.decisions.tournaments import EventKey, TournamentRules, label
from dragonsteeth.hobby.events import series, with_year, year_in

Row = dict[str, Any]


@dataclass
class Event:
    year: int | None
    games: list[Row] = field(default_factory=list)
    standings: list[str] = field(default_factory=list)  # the names under which a director's standings were read
    name: str = ""
    rules: TournamentRules = field(default_factory=TournamentRules)

    @cached_property
    def published(self) -> bool:
        """Whether any of its boards has a director's scores."""
        return any(game["published"] for game in self.games)

    def spellings(self) -> list[str]:
        return [*self.standings, *(game["tournament"] for game in self.games)]

    def places(self) -> set[tuple[str, str]]:
        return {(label(game["round"]), label(game["board"])) for game in self.games}


def events_of(games: Iterable[Row], standings: Iterable[str], rules: Mapping[EventKey, TournamentRules]) -> list[Event]:
    by_series: dict[str, dict[int | None, Event]] = defaultdict(dict)
    for game in games:
        day = game["started_on"] or game["ended_on"]
        year = year_in(game["tournament"]) or (day and day.year)
        by_series[series(game["tournament"])].setdefault(year, Event(year)).games.append(game)
    for name in standings:
        by_series[series(name)].setdefault(year_in(name), Event(year_in(name))).standings.append(name)
    events = []
    for key, years in sorted(by_series.items()):
        for event in (held := _joined(years)):
            name = min(event.spellings(), key=lambda spelled: (not year_in(spelled), spelled))
            event.name = with_year(name, event.year) if len(held) > 1 else name
            event.rules = rules.get((key, event.year)) or rules.get((key, None)) or event.rules
            events.append(event)
    return events


def _joined(years: dict[int | None, Event]) -> list[Event]:
    """Boards that give no year in their name go on with the latest event, unless they repeat one of its boards."""
    events: list[Event] = []
    last_year = None
    for year, event in sorted(years.items(), key=lambda item: (item[0] is None, item[0])):
        if events and _goes_on(events[-1], event, last_year):
            events[-1].games += event.games
        else:
            events.append(event)
        last_year = year
    return events


def _goes_on(earlier: Event, later: Event, last_year: int | None) -> bool:
    if later.year is None:
        return not {place for place in later.places() & earlier.places() if any(place)}
    named = any(map(year_in, later.spellings()))
    return not named and later.year - 1 == last_year and earlier.places().isdisjoint(later.places())
