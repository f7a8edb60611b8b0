"""From claims and decisions to the archive, step by step."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from dragonsteeth.archive.accounts import accounts_of, named_games, tenures_by_account
from dragonsteeth.archive.checks import check
from dragonsteeth.archive.corrections import correct
from dragonsteeth.archive.game_files import pair_game_files
from dragonsteeth.archive.game_index import GameIndex
from dragonsteeth.archive.inference import infer, until_elimination
from dragonsteeth.archive.lapses import Lapse, lapse_findings, lapses_of
from dragonsteeth.archive.mends import mends_table, with_games_mended, with_passages_mended
from dragonsteeth.archive.merge import merge
from dragonsteeth.archive.outside_ids import with_numbers, with_outside_ids
from dragonsteeth.archive.people import identify_people
from dragonsteeth.archive.people.withheld import withholding_for
from dragonsteeth.archive.privacy import Withholding
from dragonsteeth.archive.record import Archive
from dragonsteeth.archive.rulings import latest, weigh
from dragonsteeth.archive.seasons import join_seasons
from dragonsteeth.archive.zines.conflicts import conflicts
from dragonsteeth.archive.zines.leads import without_leads
from dragonsteeth.archive.zines.omissions import omissions
from dragonsteeth.archive.zines.timelines import dated_by_last_season, timeline_of, timeline_table
from dragonsteeth.decisions.corrections import Correction
from dragonsteeth.decisions.log import Decision, only, read_decisions
from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.decisions.mends import Mend
from dragonsteeth.decisions.register import Register, Seat, read_register
from dragonsteeth.decisions.rulings import Ruling
from dragonsteeth.readers.claims import Claims
from dragonsteeth.workspace import Workspace

_DECIDED = {"reason": pl.String(), "decided_on": pl.Date(), "line": pl.Int32(), "id": pl.String()}
_RULING = dict.fromkeys(("game_id", "rule", "power", "verdict"), pl.String()) | _DECIDED
_CORRECTION = dict.fromkeys(("game_id", "fact", "power", "old", "new"), pl.String()) | _DECIDED
_CORRECTION |= {"year": pl.Int16(), "seq": pl.Int16()}


class Merged(NamedTuple):
    """The games as the sources and the mends give them, before any correction."""

    claims: Claims  # as they were read
    archive: Archive
    game_index: GameIndex
    lapses: list[Lapse]
    leads: pl.DataFrame
    printed: Claims


class Assembled(NamedTuple):
    archive: Archive
    people: pl.DataFrame
    withholding: Withholding
    corrections: pl.DataFrame  # each with `game` and `applied`
    rulings: pl.DataFrame  # likewise
    mends: pl.DataFrame
    game_index: GameIndex
    of_zines: dict[str, pl.DataFrame]  # the tables `timeline` and `leads`
    printed: Claims  # the claims of the printed tables that are not ignored


def assemble(claims: Claims, workspace: Workspace, charted: Callable[[Archive], None] = lambda _: None) -> Assembled:
    """`charted` is given the archive as soon as its counts and positions are final."""
    decisions = read_decisions(workspace, "crm")
    return decided(merged(claims, decisions), decisions, workspace, charted)


def merged(read: Claims, decisions: Sequence[Decision]) -> Merged:
    mends = only(Mend, decisions)
    claims, of_passages = with_passages_mended(pair_game_files(read), mends)
    claims = without_leads(join_seasons(claims))
    tenures = tenures_by_account(claims)
    decided_on = [game.marks for decision in decisions for game in decision.games if game.marks]
    claims, accounts, of_games = with_games_mended(claims, accounts_of(claims, tenures, decided_on), tenures, mends)
    accounts, games = named_games(accounts, claims)
    index = GameIndex.of(accounts, tenures, games)
    printed = {name: rows for name, rows in claims.items() if name.startswith("printed_")}
    return Merged(read, merge(claims, accounts, games), index, of_passages + of_games, claims["leads"], printed)


def decided(
    games: Merged,
    decisions: Sequence[Decision],
    workspace: Workspace,
    charted: Callable[[Archive], None] = lambda _: None,
) -> Assembled:
    corrections, lost_corrections = _followed(only(Correction, decisions), games.game_index)
    rulings, lost_rulings = _followed(only(Ruling, decisions), games.game_index)
    archive, stale = correct(games.archive, corrections)
    timeline = timeline_of(archive, games.claims)
    archive = until_elimination(infer(dated_by_last_season(archive, timeline)))
    charted(archive)
    archive = check(archive).with_findings(conflicts(archive, timeline), omissions(archive, games.claims))
    register = _with_seats_followed(read_register(workspace), games.game_index)
    archive = with_outside_ids(archive, games.claims, register)
    identified = identify_people(archive.games, archive.tenures.with_columns(archive.source()), workspace, register)
    rulings = latest(rulings)
    archive, unfit = weigh(replace(archive, games=identified.games, tenures=identified.tenures), rulings)
    unfit += [
        Lapse(one, "old-value-gone", {"game": one.game_id, "fact": one.fact, "old": one.old}, one.game_id)
        for one in stale
    ]
    lapses = [*games.lapses, *lost_corrections, *lost_rulings, *unfit]
    archive = archive.with_findings(identified.findings, lapse_findings(workspace, lapses, archive.games))
    errors = archive.findings.filter(severity="error").select(archive.of_game("game_id"), "cause")
    return Assembled(
        archive,
        with_numbers(identified.people, archive.tenures, register),
        withholding_for(register, identified.names, archive, games.claims),
        _table(archive, corrections, lost_corrections, unfit, _CORRECTION),
        _table(archive, rulings, lost_rulings, unfit, _RULING).cast({"power": pl.Categorical}),
        mends_table(only(Mend, decisions), games.archive, games.game_index, games.lapses),
        replace(games.game_index, errors=errors),
        timeline_table(archive, timeline) | {"leads": games.leads.sort("source", "line", "kind")},
        games.printed,
    )


def _followed[OnAGame: (Correction, Ruling)](
    decisions: Sequence[OnAGame], index: GameIndex
) -> tuple[list[OnAGame], list[Lapse]]:
    """Those whose games are found, under the ids that the games have now."""
    located = index.locate(decision.games[0] for decision in decisions)
    places = [(decision, located[decision.games[0]]) for decision in decisions]
    found = [decision._replace(game_id=place.game_id) for decision, place in places if place.game_id]
    return found, [lapse for decision, place in places for lapse in lapses_of(decision, decision.games[0], place)]


def _with_seats_followed(register: Register, index: GameIndex) -> Register:
    """A split's seat whose game is not found gets an id that no game has, and is reported as unmatched."""
    seats = [seat for decision in register.decisions for seat in decision.seats if seat.marks is not None]
    located = index.locate(GameRef(seat.game_id, seat.marks) for seat in seats)

    def followed(seat: Seat) -> Seat:
        place = located.get(GameRef(seat.game_id, seat.marks))
        return seat._replace(game_id=place.game_id or f"{seat.game_id} (as it was)") if place else seat

    decisions = [one._replace(seats=list(map(followed, one.seats))) for one in register.decisions]
    return replace(register, decisions=decisions) if seats else register


def _table[OnAGame: (Correction, Ruling)](
    archive: Archive, found: Sequence[OnAGame], lost: list[Lapse], unfit: list[Lapse], schema: dict[str, pl.DataType]
) -> pl.DataFrame:
    gone: list[Decision] = [lapse.decision for lapse in lost if not lapse.game_id]
    rows = pl.DataFrame([[getattr(one, name) for name in schema] for one in (*found, *gone)], schema, orient="row")
    applied = ~pl.col("id").is_in([one.id for one in (*gone, *(lapse.decision for lapse in unfit))])
    games = archive.games.select("game_id", "game")
    return rows.join(games, on="game_id", how="left").with_columns(applied=applied).sort("line")
