"""One game as the end-game report that its GM would print, in words that the zine reader reads back."""

import re
from collections.abc import Iterator

from dragonsteeth.errors import UserError
from dragonsteeth.hobby.powers import POWERS, STANDARD
from dragonsteeth.queries.game_record import GameRecord
from dragonsteeth.warehouse.connection import Row

_RESULTS = {"won": "won", "draw": "drew", "survived": "survived", "out": "eliminated"}
_UNCONFIRMED = "Unconfirmed: the record is incomplete or in doubt."
_FIELDS = {
    "ended": "Ended:",
    "orphaned": "Orphaned in",
    "medium": "Medium:",
    "press": "Press rules:",
    "codes": "Irregular:",
    "tournament": "Tournament:",
    "round": "Round:",
    "board": "Board:",
}


def end_game_report(record: GameRecord) -> str:
    game = record.game
    if not (record.counts or any(position["result"] for position in record.chart)):
        raise UserError(f"{game['game_id']} has no center counts and no power's result, so there is nothing to report.")
    is_held = game["failed_rule"] == "complete" and game["ending"] not in ("running", "abandoned")
    above = [_title(game), f"GM: {game['gm']}" if game["gm"] else "", _result(record), _UNCONFIRMED * is_held]
    fields = [f"{label} {game[field]}" for field, label in _FIELDS.items() if game[field] not in (None, "postal")]
    return "\n\n".join("\n".join(filter(None, section)) for section in (above, *_body(record), fields) if section)


def _body(record: GameRecord) -> list[list[str]]:
    """A variant's players stand beside their counts, which is how a reader knows a power that it has not heard of."""
    chains = {position["power"]: _chain(record, position) for position in record.chart}
    players = [f"{power}: {chain}" for power, chain in chains.items()]
    if not (chart := list(_chart(record))):
        return [["Final supply centers", *players]]
    if set(chains) <= set(POWERS):
        return [chart, players]
    return [
        [chart[0], *(f"{row:{len(chart[0])}}  {chain}" for row, chain in zip(chart[1:], chains.values(), strict=True))]
    ]


def _title(game: Row) -> str:
    name = game["name"] or (None if game["number"] or game["tournament"] else game["game_id"])
    called = " ".join(filter(None, [name and f'"{name}"', game["number"]]))
    kind = "Regular Diplomacy" if game["variant"] == STANDARD else f"Variant: {game['variant']}"
    return ", ".join(filter(None, [called, "Game Report" if game["ending"] == "running" else "End-Game Report", kind]))


def _result(record: GameRecord) -> str:
    game = record.game
    powers = [position["power"] for position in record.chart if position["result"] in ("won", "draw")]
    listed = " and ".join(filter(None, [", ".join(powers[:-1]), *powers[-1:]]))
    when = f" after Fall {game['final_year']}" if game["final_year"] else ""
    sentences = {
        "solo": f"Result: {listed} wins{when}.",
        "concession": f"Result: the game is conceded to {listed}{when}.",
        "draw": f"Result: a draw between {listed}{when}.",
        "time limit": f"Result: called on time{when}.",
        "abandoned": f"Result: abandoned{when}.",
    }
    return sentences.get(game["ending"], "The game continues.")


def _chart(record: GameRecord) -> Iterator[str]:
    """A row stops at its 0, and has `?` for a count that is not known."""
    counts = {(count["power"], count["year"]): count["centers"] for count in record.counts}
    if len(known := {year for _, year in counts}) < 2:
        return
    years = range(min(known), max(known) + 1)
    width = max(len(position["power"]) for position in record.chart)
    yield " " * width + "".join(f"{year:>5}" for year in years)
    for position in record.chart:
        row = [counts.get((position["power"], year), "?") for year in years]
        yield position["power"].ljust(width) + "".join(
            f"{n:>5}" for n in (row[: row.index(0) + 1] if 0 in row else row)
        )


def _chain(record: GameRecord, position: Row) -> str:
    """`Ann Ode (dropped S1903), Bo Lind (eliminated 1906)`"""
    tenures = [tenure for tenure in record.tenures if tenure["power"] == position["power"]]
    names = list(map(_holder, tenures))
    notes = [[_leaving(tenure)] for tenure in tenures] or [[]]
    notes[-1].append(f"{_RESULTS.get(position['result'], '')} {position['eliminated_year'] or ''}".strip())
    if position["final_centers"] and len({count["year"] for count in record.counts}) < 2:
        notes[-1].append(f"{position['final_centers']} centers")
    told = (", ".join(filter(None, note)) for note in notes)
    return ", ".join(f"{name} ({note})" if note else name for name, note in zip(names or ["???"], told, strict=True))


def _holder(tenure: Row) -> str:
    """Forename first, since a comma parts two players."""
    unnamed = "civil disorder" if tenure["role"] == "civil disorder" else "???"
    return re.sub(r"^([^,]+), *(?![JS]r\b|I[IV])(.+)", r"\2 \1", tenure["player"] or unnamed)


def _leaving(tenure: Row) -> str:
    if not (tenure["exit_reason"] or tenure["left_season"]):
        return ""
    return f"{tenure['exit_reason'] or 'until'} {tenure['left_season'] or ''}".strip()
