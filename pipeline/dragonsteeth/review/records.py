"""Recording what the custodian asks for. It takes effect at the next build."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from dragonsteeth.archive.game_files import pair_game_files
from dragonsteeth.archive.game_index import GameIndex
from dragonsteeth.archive.passages import Passages
from dragonsteeth.archive.people.desk import decide_pairs
from dragonsteeth.decisions.log import Decision, add_decisions, rewrite, withdraw
from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.decisions.mends import Mend
from dragonsteeth.errors import UserError
from dragonsteeth.review.checks import correction_for, ruling_for
from dragonsteeth.review.rebuild import cached_claims
from dragonsteeth.review.requests import Deletion, Fix, Merge, Pair, Place, Reading, Step, Transfer, Verdict, Withdrawal
from dragonsteeth.review.ties import game_index, references, tie_decisions, with_games
from dragonsteeth.warehouse.connection import Connection, rows
from dragonsteeth.warehouse.real_names import real_text
from dragonsteeth.workspace import Workspace


def decide(workspace: Workspace, warehouse: Connection, steps: Sequence[Step], reason: str) -> list[Decision]:
    """Returns the new decisions about games, with their ids. Raises UserError, and stores nothing, if one is unfit."""
    return decide_each(workspace, warehouse, [(step, reason) for step in steps])


def decide_each(workspace: Workspace, warehouse: Connection, asked: Sequence[tuple[Step, str]]) -> list[Decision]:
    """Each step with a reason of its own. However many there are, a file is written once."""
    made = drafted(workspace, warehouse, asked)
    moved = _transferred(workspace, warehouse, [step for step, _ in asked if isinstance(step, Transfer)])
    if pairs := [(*step, reason) for step, reason in asked if isinstance(step, Pair)]:
        decide_pairs(workspace, warehouse.sql("FROM people").pl(), pairs)
    withdraw(workspace, [step.decision for step, _ in asked if isinstance(step, Withdrawal)])
    rewrite(workspace, moved)
    if any(isinstance(decision, Mend) for decision in made):
        tie_decisions(workspace, warehouse)  # a mend can pass an id to another game
    return add_decisions(workspace, made)


def drafted(workspace: Workspace, warehouse: Connection, asked: Sequence[tuple[Step, str]]) -> list[Decision]:
    """The corrections, rulings and mends that the steps come to, checked but not stored."""
    named = {game_id for step, _ in asked for game_id in _games_of(step)}
    clerk = _Clerk(workspace, warehouse, references(workspace, warehouse, named))
    return [decision for step, reason in asked if (decision := clerk.draft(step, _given(reason)))]


@dataclass
class _Clerk:
    workspace: Workspace
    warehouse: Connection
    games: dict[str, GameRef]

    def draft(self, step: Step, reason: str) -> Decision | None:
        match step:
            case Fix(game_id):
                return correction_for(self.workspace, self.warehouse, step, self.games[game_id], reason)
            case Verdict(game_id):
                return ruling_for(self.warehouse, self.index, step, self.games[game_id], reason)
            case Merge(game_id, other, prefer):
                if game_id == other:
                    raise UserError(f"{game_id} is one game already.")
                return Mend("merge", (self.games[game_id], self.games[other]), (), reason, date.today(), prefer)
            case Deletion(game_id):
                return Mend("delete", (self.games[game_id],), (), reason, date.today())
            case Reading(action):
                return Mend(action, (), tuple(self.passages.references(self._reports(step))), reason, date.today())
        return None

    @cached_property
    def index(self) -> GameIndex:
        return game_index(self.workspace, self.warehouse)

    @cached_property
    def passages(self) -> Passages:
        return Passages(pair_game_files(cached_claims(self.workspace)))

    def _reports(self, reading: Reading) -> list[int]:
        query = "SELECT source, line FROM game_sources WHERE game_id = $game"
        own = [self._real(Place(**row)) for row in rows(self.warehouse, query, game=reading.game_id)]
        reports = list(dict.fromkeys(report for place in reading.places for report in self._at(place, own, reading)))
        if reading.action != "ignore":
            tables = set(self.passages.tables["report"])
            reports = [report for report in reports if report not in tables]
        if not reports:
            raise UserError("Say which reports of games, as FILE or FILE:LINE.")
        if reading.action == "split" and own and len(reports) >= len(own):
            raise UserError(f"That is all of {reading.game_id}, so nothing would be left of it.")
        return reports

    def _at(self, place: Place, own: list[Place], reading: Reading) -> list[int]:
        if found := self.passages.at(*self._real(place), among=own):
            return found
        of_game = f"of {reading.game_id} " if own else ""
        raise UserError(f"No report {of_game}was read at {place.source}{f':{place.line}' if place.line else ''}.")

    def _real(self, place: Place) -> Place:
        return place._replace(source=real_text(self.workspace, place.source))


def _games_of(step: Step) -> tuple[str, ...]:
    if isinstance(step, Merge):
        return step.game_id, step.other
    return (step.game_id,) if isinstance(step, Fix | Verdict | Deletion) else ()


def _transferred(workspace: Workspace, warehouse: Connection, transfers: list[Transfer]) -> list[Decision]:
    games = references(workspace, warehouse, {transfer.game_id for transfer in transfers})
    moved: dict[str | None, Decision] = {}
    for decision, former, game_id in transfers:
        replaced = {game: games[game_id] for game in decision.games if game.game_id == real_text(workspace, former)}
        moved[decision.id] = with_games(moved.get(decision.id, decision), replaced)
    return list(moved.values())


def _given(reason: str) -> str:
    if not reason.strip():
        raise UserError("Give a reason, for whoever reads the decision after you.")
    return " ".join(reason.split())
