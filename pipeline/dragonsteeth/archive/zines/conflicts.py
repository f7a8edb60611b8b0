"""An end-game report, or a ledger's copy of one, against its timeline. A conflict over points holds the game."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from dragonsteeth.archive.record import FINDING, Archive
from dragonsteeth.archive.seasons.chains import same_holder
from dragonsteeth.archive.seasons.installments import Row
from dragonsteeth.archive.timeline import FIRST_SEASON
from dragonsteeth.findings import Cause, cause
from dragonsteeth.hobby.names import name_words
from dragonsteeth.hobby.powers import CENTERS_TO_WIN, STANDARD
from dragonsteeth.hobby.seasons import FALL, LETTERS, WINTER, season_of

_RECORDS = ["endgame", "ledger"]


class _Conflict(NamedTuple):
    seen: Row  # of the timeline
    cause: Cause
    changes_points: bool = True


class _Power(NamedTuple):
    position: Row
    chain: list[Row]
    timeline: list[Row]


def conflicts(archive: Archive, timeline: pl.DataFrame) -> pl.DataFrame:
    """Findings, each at the line of the season report. A correction of the game can settle one."""
    games = archive.games.filter(pl.col("ending") != "running", pl.col("kind").is_in(_RECORDS), variant=STANDARD)
    games = games.join(archive.reports.filter(pl.col("sole") > 0), on="game", how="anti")  # the custodian's authority
    if games.is_empty() or timeline.is_empty():
        return pl.DataFrame(schema=FINDING).drop("message")
    concerned = pl.col("game").is_in(games["game"].implode())
    chains = _by_power(archive.tenures.filter(concerned).with_columns(words=name_words(pl.col("player"))))
    seen = _by_power(timeline.filter(concerned))
    boards: dict[int, list[_Power]] = defaultdict(list)
    for key, (position,) in _by_power(archive.positions.filter(concerned)).items():
        boards[position["game"]].append(_Power(position, chains[key], seen[key]))
    rows = [
        found.seen | {"severity": "error" if found.changes_points else "note", "cause": found.cause._asdict()}
        for game, final_year in games.select("game", "final_year").drop_nulls().rows()
        for found in _conflicts(boards[game], final_year)
    ]
    return pl.DataFrame(rows, FINDING).drop("message")


def _by_power(rows: pl.DataFrame) -> dict[tuple[int, str], list[Row]]:
    grouped = defaultdict(list)
    for row in rows.iter_rows(named=True):
        grouped[row["game"], row["power"]].append(row)
    return grouped


def _conflicts(board: list[_Power], charted: int) -> Iterator[_Conflict]:
    final_year = _as_reported(board, charted)
    yield from _of_the_result(board)
    yield from _of_the_final_year(board, final_year, charted)
    for power in board:
        exits = [season for other in board if other is not power and (season := _exit(other)) is not None]
        yield from _of_counts(power, final_year, final_year != charted, exits)
        if (starter := _starter(power)) and starter["words"]:
            yield from _of_the_starter(power, starter, exits)


def _starter(power: _Power) -> Row | None:
    return next((row for row in power.chain if row["role"] == "starter"), None)


def _eliminated(power: _Power) -> int | None:
    year = power.position["eliminated_year"]
    return None if year is None else season_of(year, WINTER)


def _exit(power: _Power) -> int | None:
    """When the starter was out, which decides the order of places."""
    left = (_starter(power) or {}).get("left")
    return min(filter(None, (left, _eliminated(power))), default=None)


def _label(season: int) -> str:
    return f"{LETTERS[season % 4]}{season // 4}"


def _as_reported(board: list[_Power], final_year: int) -> int:
    """A GM who skipped a year mends that in the chart, whose last counts are still those of the last report."""
    counted = [(row, power) for power in board for row in power.timeline if row["centers"]]
    last_year: int = max((row["year"] for row, _ in counted), default=final_year)
    same = [
        _scores_alike(row["centers"], power.position["final_centers"])
        for row, power in counted
        if row["year"] == last_year
    ]
    return last_year if last_year > final_year and 2 * sum(same) > len(same) else final_year


def _scores_alike(centers: int, other: int | None) -> bool:
    return other is None or min(centers, CENTERS_TO_WIN) == min(other, CENTERS_TO_WIN)


def _of_the_final_year(board: list[_Power], final_year: int, charted: int) -> Iterator[_Conflict]:
    last = max((row["season"] or 0 for power in board for row in power.timeline), default=0)
    if last >= season_of(final_year + 1, FALL):
        seen = next(row for power in board for row in power.timeline if row["season"] == last)
        yield _Conflict(seen, cause("timeline-final-year", stated=charted, seen=_label(last)))


def _of_the_result(board: list[_Power]) -> Iterator[_Conflict]:
    seen = [row for power in board for row in power.timeline]
    announced: dict[int, list[Row]] = defaultdict(list)
    for row in seen:
        if row["result"]:
            announced[row["claim"]].append(row)
    stated = {power.position["power"] for power in board if power.position["result"] in ("won", "draw")}
    if stated and announced and all({row["power"] for row in rows} != stated for rows in announced.values()):
        rows = announced[max(announced)]
        winners = ", ".join(sorted(row["power"] for row in rows))
        yield _Conflict(rows[0], cause("timeline-result", stated=", ".join(sorted(stated)), seen=winners))


def _of_counts(power: _Power, final_year: int, is_renumbered: bool, other_exits: list[int]) -> Iterator[_Conflict]:
    """Only the final count and the year of elimination score, and only for a starter who stayed."""
    out, final = power.position["eliminated_year"], power.position["final_centers"]
    stayed = (_starter(power) or {}).get("left") is None
    counts = {row["year"]: row for row in power.timeline if row["centers"] is not None}
    last_alive = max((year for year, row in counts.items() if row["centers"]), default=0)
    for year, row in counts.items():
        seen, cited = row["centers"], row | {"line": row["count_line"]}
        if (year == final_year and not _scores_alike(seen, final)) or (year == out and seen and not is_renumbered):
            yield _Conflict(
                cited, cause("timeline-count", power=row["power"], year=year, stated=final, seen=seen), stayed
            )
            return
        if last_alive < year < (out or 0):
            other_place = _passes_another(season_of(year, WINTER), season_of(out, WINTER), other_exits)
            why = cause("timeline-elimination", power=row["power"], stated=out, seen=year)
            yield _Conflict(cited, why, stayed and other_place)
            return


def _passes_another(earlier: int, later: int, other_exits: list[int]) -> bool:
    return earlier != later and any(earlier <= season <= later for season in other_exits)


def _of_the_starter(power: _Power, starter: Row, other_exits: list[int]) -> Iterator[_Conflict]:
    seen = [row for row in power.timeline if row["season"] is not None and (row["words"] or row["vacant"])]
    moves = list(filter(_is_a_move, seen))
    own = [row["season"] for row in seen if same_holder(row, starter)]
    if first := _predecessor(moves, min(own, default=FIRST_SEASON + 1)):
        why = cause("timeline-starter", power=first["power"], player=starter["player"], seen=first["player"])
        yield _Conflict(first, why)
    elif sum(same_holder(row, starter) for row in power.chain) == 1:
        successors = [row for row in moves if row["season"] > max(own, default=FIRST_SEASON)]
        if starter["left"] is None:
            yield from _of_staying(starter, successors)
        else:
            yield from _of_the_departure(starter, moves, successors, other_exits, _eliminated(power))


def _is_a_move(row: Row) -> bool:
    return bool(row["season"] >= FIRST_SEASON and row["season"] % 2 == 0)


def _predecessor(moves: list[Row], first_seen: int) -> Row | None:
    """Many end-game reports name only those who finished."""
    return next((row for row in moves if row["season"] < first_seen and row["words"] and not row["missed_move"]), None)


def _of_staying(starter: Row, successors: list[Row]) -> Iterator[_Conflict]:
    """One season under another name may be a stand-in's."""
    if len({row["season"] for row in successors}) > 1:
        first = successors[0]
        who = {"power": first["power"], "player": starter["player"], "successor": first["player"] or "civil disorder"}
        yield _Conflict(first, cause("timeline-stayed", **who, seen=_label(first["season"])))


def _of_the_departure(
    starter: Row, moves: list[Row], successors: list[Row], other_exits: list[int], eliminated: int | None
) -> Iterator[_Conflict]:
    """A player leaves between their last orders and their successor's first. Only a place or a year can hang on it."""
    stated, ordered = starter["left"], [row for row in moves if same_holder(row, starter) and not row["missed_move"]]
    if ordered and stated < ordered[-1]["season"]:
        witness, last = ordered[-1], ordered[-1]["season"]
        seen = last + 1 + any(row["season"] == last + 2 for row in moves)
    elif successors and stated > successors[0]["season"]:
        witness, seen = successors[0], successors[0]["season"]
    else:
        return
    earlier, later = sorted(min(season, eliminated or season) for season in (stated, seen))
    other_units = starter["exit_reason"] == "resigned" and later - earlier > 2
    why = cause(
        "timeline-departure", power=starter["power"], player=starter["player"], stated=_label(stated), seen=_label(seen)
    )
    yield _Conflict(witness, why, other_units or _passes_another(earlier, later, other_exits))
