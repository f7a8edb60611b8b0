"""Board scores and tournaments."""

import pandera.polars as pa
import polars as pl

from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column, optional


class FinalBoards(Table):
    """One row per power in each finished standard-map game that no error holds: the words that scoring uses."""

    game_id: str = model.game_id()
    power: str = model.power()
    solo: bool = column("Whether the game was won outright or conceded.")
    won: bool = column("Whether the power won.")
    draw_share: float = optional("1/n in an n-way draw, else 0. Where no result is stated, the survivors share.")
    centers: pl.Int32 = optional("The final count; null unless all seven are known.")
    top: pl.Int32 = optional("The top count.")
    margin: pl.Int32 = optional("The leader's margin; 0 for a shared top.")
    leaders: pl.Int32 = optional("Powers on the top count.")
    survivors: pl.Int32 = optional("Powers with a center.")
    all_centers: pl.Int32 = optional("The sum of the counts.")
    all_squares: pl.Int32 = optional("The sum of their squares.")
    all_detour: pl.Int32 = optional("The sum of the survivors' Detour points before scaling.")
    ahead: pl.Int32 = optional("Powers with more centers.")
    level: pl.Int32 = optional("Powers with as many centers, itself included.")
    dated: bool = column("Whether every year that scoring may need is known: of eliminations, and of a solo.")
    years: pl.Int32 = optional("Its year out, or else the final year, less 1901.")
    mean_place: float = optional("Its place by centers, then by later elimination; ties take the mean.")


class GameScores(Table):
    """One row per power and scoring system in each finished standard-map game whose needed facts are known."""

    game_id: str = model.game_id()
    system: str = column("The scoring system, such as `sum-of-squares`.")
    power: str = model.power()
    score: float = column("The score, unrounded.")


class _OfTournament(pa.DataFrameModel):
    tournament: str = column("The event. Its name has the year where the tournament was held in several.")


class Tournaments(_OfTournament, Table):
    """One row per tournament that has games or a director's standings, with its rules or the default."""

    year: pl.Int32 = optional("The year in its name, or else that of its first boards.")
    system: str = optional("The system of its boards; null where they differ, or it is not one that is computed.")
    best_of_round: bool = column("Whether only a player's best game of each round counts.")
    best: pl.Int32 = optional("How many of a player's games count; null for all.", ge=1)
    tie_breaks: bool = column("Whether the Grace tie-breaks part equal totals.")
    method: str = column("The rules in words, and whether they are the default.")


class _Board(_OfTournament):
    game_id: str = model.game_id()
    round: str = optional("The round.")
    board: str = optional("The board in the round.")
    weight: float = column("What its scores are multiplied by; 0 in an unscored round.", ge=0)
    final: str = optional("`top` or `second`, for a board that awards places.", isin=("top", "second"))


class TournamentBoards(_Board, Table):
    """One row per game of a tournament, but for those that the custodian has ruled out."""

    system: str = optional("The system that it is scored by; null for one that is not computed.")


class DirectorScores(Table):
    """One row per power whose score a director published, in DipTV, DBN or a ledger's `score` column."""

    game_id: str = model.game_id()
    power: str = model.power()
    score: float = column("The score as published. In a running game, what it would be if the game ended.")
    dropped: bool = column("Whether the director's standings leave it out of the player's total.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class ScoreDifferences(Table):
    """One row per director's score that the board's system does not give. The director's stands."""

    game_id: str = model.game_id()
    power: str = model.power()
    system: str = column("The scoring system.")
    stated: float = column("The director's score.")
    computed: float = column("The system's.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class DirectorStandings(_OfTournament, Table):
    """One row per entrant in the standings that a director published through DipTV."""

    rank: pl.Int32 = optional("The place; null for an unranked player.", ge=1)
    person_id: str = optional("The person, in `people`; null for an entrant who played no board.")
    player: str = optional("The player's name.")
    score: float = optional("The total, with any bonus.")
    all_begun: bool = column("Whether every round and board had begun when the file was saved.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class SitOuts(_OfTournament, Table):
    """One row per round that the rules say a player sat out."""

    round: str = column("The round.")
    person_id: str = column("The person, in `people`.")
    score: float = column("The points for sitting out.")
    weight: float = column("What the round's scores are multiplied by.", ge=0)


class UnrankedPlayers(_OfTournament, Table):
    """One row per player to whom the rules give no place, such as a director who filled a board."""

    person_id: str = column("The person, in `people`.")


class ProvisionalTournaments(_OfTournament, Table):
    """One row per tournament whose standings may yet change."""

    caveat: str = column("Why, as a sentence.")


class _Score(_Board):
    power: str = model.power()
    person_id: str = optional("The person, in `people`; null for an anonymous seat.")
    player: str = optional("The person's name.")
    centers: pl.Int32 = optional("The final count.")
    topped: bool = optional("Whether the power won, or else had the top count, alone or not.")
    score: float = optional("The director's score, or else the system's, unweighted; null if the board has none.")
    counts: bool = column("Whether it is part of the player's total.")
    published: bool = column("Whether the score is the director's.")


class TournamentScores(_Score, Table):
    """One row per starter on each board of a tournament."""


class RoundScores(_Score, Table):
    """One row per starter on each board of a tournament, and per round sat out, which has no game or power."""


class _Standing(_OfTournament):
    rank: pl.Int32 = optional("The place, which a top board can part from the score; null for an unranked player.")
    player: str = optional("The player's name.")
    score: float = optional("The total.")
    person_id: str = optional("The person, in `people`; null in printed standings.")
    games: pl.Int32 = optional("Boards played.")
    method: str = optional("The rules in words, and whether they are the default.")
    caveat: str = optional("Says that the standings are provisional, and why.")


class ComputedStandings(_Standing, Table):
    """One row per player in each tournament that has no director's standings, worked out from its boards."""


class TournamentStandings(_Standing, Table):
    """One row per player in each tournament, worked out from its boards, from its director, or printed in a zine."""

    origin: str = column("`computed`, `director` or `printed`.")
    year: pl.Int32 = optional("The year of the tournament.")
    source: str = optional("Path under `raw` of printed or a director's standings.")
    line: pl.Int32 = model.line()


class BestCountries(_OfTournament, Table):
    """One row per best-country award: a power's best score in the scored rounds, then most centers. Ties share."""

    power: str = model.power()
    person_id: str = optional("The person, in `people`.")
    player: str = optional("The person's name.")
    score: float = column("The board score, unweighted.")
    centers: pl.Int32 = optional("The final count.")
    game_id: str = model.game_id()
