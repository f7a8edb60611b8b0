"""DipTV's two files: a tournament with its players and scores, and a game with its chart but no names."""
# ruff: noqa: RUF012 (pydantic copies a default for each model)

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter

from dragonsteeth.documents.document import Document
from dragonsteeth.findings import Finding, cause
from dragonsteeth.hobby.events import with_year
from dragonsteeth.hobby.name_shape import name_in
from dragonsteeth.hobby.powers import FIRST_YEAR, POWERS
from dragonsteeth.hobby.scoring import system_named
from dragonsteeth.readers.claims import Claims, claims_from_reports
from dragonsteeth.readers.report import Count, Ending, Owners, Position, Report, Result, Tenure
from dragonsteeth.readers.services.boards import finish, owners, round_and_board
from dragonsteeth.readers.services.json_models import Centers, Model, Number, Power, Score, Year, parsed
from dragonsteeth.readers.services.tables import tables

Moment = Annotated[datetime, AfterValidator(lambda moment: moment.replace(tzinfo=moment.tzinfo or UTC))]
Entrant = tuple[str | None, int | None]  # a name, and a number in the World Diplomacy Reference


class Vote(Model):
    powers: list[Power]


class Player(Model):
    name: str | None = None
    wdr_id: Number | None = None
    score: Score | None = None
    final_scs: Centers | None = None
    elimination_year: Year | None = None


def _once_assigned(players: object) -> object:
    return {} if isinstance(players, dict) and "None" in players else players


class Board(Model):
    started: Moment | None = None
    players: Annotated[dict[Power, Player], BeforeValidator(_once_assigned)] = {}
    draw: Vote | None = None


class Round(Model):
    scoring_system: str = ""
    games: dict[str, Board] = {}


class Part(Model):
    round: Number | None = None
    game: str | None = None
    score: Score | None = None
    dropped: bool = False


class Standing(Model):
    player_name: str | None = None
    player_wdr_id: Number | None = None
    ranking: Annotated[Number, Field(ge=1)] | None = None
    score: Score | None = None
    score_breakdown: list[Part] = []

    @property
    def entrant(self) -> Entrant:
        return self.player_name, self.player_wdr_id


class Tournament(Model):
    name: str
    year: Annotated[int, Field(ge=1900, lt=2100)]
    rounds: dict[str, Round]
    results: list[Standing] = []


class Game(Model):
    round_number: Number
    started_at: Moment
    is_finished: bool
    final_year: Year | None = Field(None, validation_alias="final-year")
    draw: Vote | None = None
    sc_chart: dict[Year, dict[Power, Centers]] = {}
    sc_owners: dict[Year, dict[Power, list[str]]] = {}


class _Placed(NamedTuple):
    round: str
    name: str
    board: Board


_TOURNAMENT, _GAME = TypeAdapter(Tournament), TypeAdapter(Game)


def read_tournament(document: Document) -> Claims:
    stated = parsed(document, _TOURNAMENT, "a DipTV tournament")
    event = with_year(stated.name, stated.year)
    placed = [_Placed(number, *game) for number, held in stated.rounds.items() for game in held.games.items()]
    boards = [each for each in placed if each.board.players]
    so_far = {(row.entrant, part.game): part.score for row in stated.results for part in row.score_breakdown}
    reports = [_report(document, event, stated.rounds[each.round], each, so_far) for each in boards]
    seats = [(n, power, player) for n, each in enumerate(boards) for power, player in each.board.players.items()]
    all_begun = len(boards) == len(placed) and all(held.games for held in stated.rounds.values())
    return claims_from_reports([*reports, *_doubts(document, stated, placed)]) | tables(
        outside_seats=((n, power, 1, "wdr", player.wdr_id, None) for n, power, player in seats),
        dropped_scores=_dropped(stated.results, boards),
        board_starts=((n, each.board.started) for n, each in enumerate(boards)),
        director_standings=_standings(stated.results, seats, document.source, event, all_begun),
    )


def _standings(
    results: list[Standing], seats: list[tuple[int, str, Player]], source: str, event: str, all_begun: bool
) -> Iterator[tuple[object, ...]]:
    seat_of = {(player.name, player.wdr_id): (n, power) for n, power, player in seats}
    for row in results:
        seat, name = seat_of.get(row.entrant, (None, None)), name_in(row.player_name or "")
        yield *seat, source, row.line, event, row.ranking, name, row.score, all_begun


def _dropped(results: list[Standing], boards: list[_Placed]) -> Iterator[tuple[int, str]]:
    """A part of a total is a game or a round. A round with the score of one of its two boards drops the other."""
    played = defaultdict(list)
    for n, (number, name, board) in enumerate(boards):
        for power, each in board.players.items():
            for game in (name, None):
                played[(each.name, each.wdr_id), number, game].append((n, power, each.score))
    for row in results:
        for part in row.score_breakdown:
            seats = played[row.entrant, str(part.round), part.game]
            best_only = any(score == part.score for _, _, score in seats)
            yield from ((n, power) for n, power, score in seats if part.dropped or (best_only and score != part.score))


def _report(
    document: Document, event: str, held: Round, placed: _Placed, so_far: dict[tuple[Entrant, str | None], float | None]
) -> Report:
    """`so_far` has the scores that a running game would give if it ended now."""
    number, name, board = placed
    players = board.players
    counted = {power: each.final_scs for power, each in players.items() if each.final_scs is not None}
    finished = len(counted) == len(POWERS) and all(each.score is not None for each in players.values())
    day = board.started and board.started.date()  # the file has no date of finishing
    ending, results = _finish(counted, board.draw, finished)
    report = Report(
        "diptv", document.source, board.line, max(each.line for each in players.values()),
        name=name, ledger_id=f"{event} {name}", tournament=event, round=number, board=round_and_board(name)[1],
        ending=ending, started_on=day, ended_on=day,
        scoring_system=system_named(held.scoring_system),
    )  # fmt: skip
    for power, each in players.items():
        score = so_far.get(((each.name, each.wdr_id), name)) if each.score is None else each.score
        report.positions.append(
            Position(power, each.line, results.get(power), each.final_scs, each.elimination_year, score)
        )
        report.tenures.append(Tenure(power, 1, each.line, each.name))
    return report


def _finish(centers: dict[str, int], vote: Vote | None, finished: bool) -> tuple[Ending, dict[str, Result]]:
    return finish(centers, vote.powers if vote else None) if finished else ("running", {})


def _doubts(document: Document, stated: Tournament, placed: list[_Placed]) -> Iterator[Finding]:
    for number, name, board in placed:
        if not board.players:
            yield Finding("note", document.source, board.line, cause("board-unassigned", board=name, round=number))
    names = Counter(row.player_name for row in stated.results)
    unparted = {row.player_name: row for row in stated.results if names[row.player_name] > 1 and not row.player_wdr_id}
    for player, row in unparted.items():
        yield Finding("warning", document.source, row.line, cause("namesakes-without-ids", player=player))
    if not placed and not stated.results:
        yield Finding("note", document.source, stated.line, cause("tournament-not-begun"))


def read_game(document: Document) -> Claims:
    """A report that is of no game until `archive.game_files` finds its tournament."""
    game = parsed(document, _GAME, "a DipTV game")
    last = game.sc_chart.get(game.final_year or 0, {})
    ending, results = _finish(last, game.draw, game.is_finished and len(last) == len(POWERS))
    report = Report(
        "diptv game", document.source, game.line, len(document.text.rstrip().split("\n")),
        round=str(game.round_number), ending=ending, final_year=game.final_year if results else None,
        positions=[Position(power, game.line, result, last[power]) for power, result in results.items()],
        counts=list(_counts(game)),
        owners=[Owners(year, owners(held), game.line) for year, held in game.sc_owners.items() if year >= FIRST_YEAR],
    )  # fmt: skip
    report.positions = report.positions or [Position(power, game.line) for power in POWERS]
    return claims_from_reports([report]) | tables(board_starts=[(0, game.started_at)])


def _counts(game: Game) -> Iterator[Count]:
    """Where only the last year was entered, a 0 in it does not say when the power went out."""
    for year, counts in game.sc_chart.items():
        for power, centers in counts.items():
            undated = centers == 0 and year == game.final_year and power not in game.sc_chart.get(year - 1, {})
            if year >= FIRST_YEAR and not undated:
                yield Count(power, year, centers, game.line)
