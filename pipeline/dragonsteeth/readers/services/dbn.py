"""The Diplomacy Broadcast Network's game JSON, which Diplomania writes too. Every key is optional."""
# ruff: noqa: RUF012 (pydantic copies a default for each model)

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter
from pydantic.alias_generators import to_pascal

from dragonsteeth.documents.document import Document
from dragonsteeth.findings import Cause, Finding, cause
from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.hobby.powers import FIRST_YEAR, POWERS
from dragonsteeth.hobby.scoring import system_named
from dragonsteeth.readers.claims import Claims, claims_from_reports
from dragonsteeth.readers.report import Count, Ending, Owners, Position, Report, Result, Tenure
from dragonsteeth.readers.services.boards import finish, owners, round_and_board
from dragonsteeth.readers.services.json_models import Centers, Model, Number, Power, Score, Year, parsed
from dragonsteeth.readers.services.tables import tables

_SPRING, _FALL, _WINTER = 1, 2, 3
_MEDIA = {"InPerson": "face-to-face", "Online": "online"}
_PRESS = {"Full": "full", "PublicOnly": "broadcast", "None": "none"}
_HANDLE = re.compile(r" \([^()]*\)$")

# PHP writes {} as [].
type ByPower[Value] = Annotated[dict[Power, Value | None], BeforeValidator(lambda stated: stated or {})]


class _Pascal(Model):
    model_config = ConfigDict(alias_generator=to_pascal)


class Finish(_Pascal):
    center_count: Centers | None = None
    year_of_elimination: Annotated[Year | None, BeforeValidator(lambda year: year or None)] = None
    in_game_at_end: bool | None = None
    unexcused_resignation: bool = False
    score: Score | None = None


class Phase(_Pascal):
    phase: Annotated[int, Field(ge=10 * (FIRST_YEAR - 1), le=10 * (FIRST_YEAR + 200))] | None = None
    center_counts: ByPower[Centers] = {}
    supply_centers: ByPower[list[str]] = {}
    orders: Any = None

    @property
    def counts(self) -> dict[str, int]:
        """A dead power may be left out."""
        listed = {power: len(centers or []) for power, centers in self.supply_centers.items()}
        counts = listed | {power: count for power, count in self.center_counts.items() if count is not None}
        return dict.fromkeys(POWERS, 0) | counts if counts else {}


class Game(_Pascal):
    game_label: str | None = None
    competition: str | None = None
    url: str | None = Field(None, validation_alias="URL")
    note: str = ""
    date_played: str | None = None
    date_began: str | None = None
    date_ended: str | None = None
    modality: str = ""
    communication_type: str = ""
    deadline_type: str = ""
    limit_type: str = ""
    scoring_system: str = ""
    draw_size: Number | None = None
    game_years_completed: Annotated[int, Field(ge=0, le=200)] | None = None
    players: ByPower[str] = {}
    player_ids: ByPower[Number] = Field({}, validation_alias="PlayerIDs")
    result_summary: ByPower[Finish] = {}
    game_phases: list[Phase] = []


_GAMES = TypeAdapter(Annotated[list[Game], BeforeValidator(lambda one: [one] if isinstance(one, dict) else one)])


def read_games(document: Document) -> Claims:
    """A file holds one game, or a list of them."""
    games: list[Game] = parsed(document, _GAMES, "a Diplomacy Broadcast Network game")
    ends = [max(game.line, following.line - 1) for game, following in pairwise(games)]
    ends.append(len(document.text.rstrip().split("\n")))
    named = [(game, end) for game, end in zip(games, ends, strict=True) if _names(game)]
    nameless = [
        Finding("warning", document.source, game.line, cause("dbn-without-players", board=game.game_label))
        for game in games
        if not _names(game)
    ]
    ids = (
        (n, power, 1, "dbn", game.player_ids.get(power), None)
        for n, (game, _) in enumerate(named)
        for power in _names(game)
    )
    reports = [_report(document.source, game, end) for game, end in named]
    return claims_from_reports([*reports, *nameless]) | tables(outside_seats=ids)


def _names(game: Game) -> dict[str, str]:
    return {power: _HANDLE.sub("", name) for power, name in game.players.items() if name and name != "Unknown!"}


def _report(source: str, game: Game, last_line: int) -> Report:
    finishes = {power: game.result_summary.get(power) or Finish.model_validate({}) for power in POWERS}
    ending, results = _results(game, finishes)
    report = Report(
        "dbn", source, game.line, last_line,
        name=game.game_label, ending=ending, final_year=_final_year(game) if results else None,
        medium=_medium(game),
        variant="gunboat" if game.communication_type == "None" else None, press=_press(game),
        scoring_system=system_named(game.scoring_system),
    )  # fmt: skip
    if game.competition:
        report.tournament = game.competition
        report.ledger_id = game.game_label and f"{game.competition} {game.game_label}"
        report.round, report.board = round_and_board(game.game_label) if game.game_label else (None, None)
    _add_seats(report, game, finishes, results)
    report.counts, report.owners = list(_counts(game, report)), _owners(game)
    report.started_on, _ = _date(game.date_began or game.date_played)
    report.ended_on, bad_date = _date(game.date_ended or game.date_played)
    faults = [bad_date, _odd_draw(game, results)]
    report.findings = [Finding("error", source, game.line, fault) for fault in faults if fault]
    return report


def _add_seats(report: Report, game: Game, finishes: dict[str, Finish], results: dict[str, Result]) -> None:
    names = _names(game)
    for power, end in finishes.items():
        line = max(end.line, game.line)
        stated = (results[power], end.center_count, end.year_of_elimination, end.score) if results else ()
        report.positions.append(Position(power, line, *stated))
        left = "dropped" if end.unexcused_resignation else None
        report.tenures.append(Tenure(power, 1, game.line, names.get(power), exit_reason=left))  # type: ignore[arg-type]


def _results(game: Game, finishes: dict[str, Finish]) -> tuple[Ending, dict[str, Result]]:
    """Diplomania exports a running game as ended, with only a note to say so."""
    counted = {
        power: 0 if end.year_of_elimination and not end.center_count else end.center_count
        for power, end in finishes.items()
    }
    centers = {power: count for power, count in counted.items() if count is not None}
    if game.note.startswith("BEWARE") or len(centers) < len(POWERS) or not any(centers.values()):
        return "running", {}
    sharers = [power for power, count in centers.items() if count and finishes[power].in_game_at_end is not False]
    ending, results = finish(centers, sharers)
    limited = ending == "draw" and game.limit_type in ("TimeLimited", "YearLimited")
    return "time limit" if limited else ending, results


def _odd_draw(game: Game, results: dict[str, Result]) -> Cause | None:
    sharers = sum(result in ("won", "draw") for result in results.values())
    differs = results and game.draw_size and game.draw_size != sharers
    return cause("dbn-draw-size", stated=game.draw_size, found=sharers) if differs else None


def _medium(game: Game) -> str | None:
    """None leaves a competition's board to the default for tournaments."""
    return _MEDIA.get(game.modality) or ("online" if game.url or not game.competition else None)


def _press(game: Game) -> str | None:
    press = _PRESS.get(game.communication_type)
    return "real time" if (press, game.modality, game.deadline_type) == ("full", "Online", "Live") else press


def _date(stated: str | None) -> tuple[date | None, Cause | None]:
    try:
        return parse_date(stated) if stated else None, None
    except ValueError as error:
        return None, cause("dbn-date", why=error)


def _final_year(game: Game) -> int | None:
    """The last year whose Fall was played."""
    if game.game_years_completed:
        return FIRST_YEAR - 1 + game.game_years_completed
    played = [(*divmod(each.phase, 10), bool(each.orders)) for each in game.game_phases if each.phase]
    years = (year - (season == _SPRING or (season == _FALL and not moved)) for year, season, moved in played)
    return max(years, default=None)


def _after_each_fall(game: Game) -> dict[int, Phase]:
    """A year's Winter shows its outcome, and so does the next Spring."""
    known = [(*divmod(each.phase, 10), each) for each in game.game_phases if each.phase and each.counts]
    springs = {year - 1: each for year, season, each in known if season == _SPRING and year > FIRST_YEAR}
    return springs | {year: each for year, season, each in known if season == _WINTER and year >= FIRST_YEAR}


def _counts(game: Game, report: Report) -> Iterator[Count]:
    years = _after_each_fall(game)
    for year, phase in years.items():
        if year != report.final_year:
            yield from (Count(power, year, centers, phase.line) for power, centers in phase.counts.items())
    if years and report.final_year:
        for end in report.positions:
            yield Count(end.power, report.final_year, end.final_centers or 0, end.line)


def _owners(game: Game) -> list[Owners]:
    years = _after_each_fall(game).items()
    return [Owners(year, owners(phase.supply_centers), phase.line) for year, phase in years if phase.supply_centers]
