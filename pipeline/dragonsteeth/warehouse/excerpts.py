"""Lines of a source as anyone may see them, from the warehouse alone."""

from collections import defaultdict

from dragonsteeth.warehouse.connection import Connection, Row, rows

_WITHIN = "source = $source AND line BETWEEN $first AND $last"
_STORED = f"SELECT line, text FROM excerpts WHERE {_WITHIN} ORDER BY line, rowid"
# Ledgers and judge summaries are too many to store twice, so their lines are made from the facts read from them.
_SEATS = f"""
    SELECT line, power::VARCHAR AS power, concat_ws(', ',
        coalesce(player, '…'), 'from ' || joined_season, coalesce(exit_reason, 'left') || ' ' || left_season) AS text
    FROM tenures WHERE {_WITHIN} ORDER BY line, power, seq
"""
_RESULTS = f"SELECT line, power::VARCHAR AS power, result FROM positions WHERE {_WITHIN} AND result IS NOT NULL"
_COUNTS = f"SELECT line, power::VARCHAR AS power, year, centers FROM center_counts WHERE {_WITHIN}"


def excerpt(warehouse: Connection, source: str, first: int, last: int) -> list[tuple[int | None, str]]:
    """Those of lines `first` to `last` that have anything to show, with their numbers. A heading has none."""
    span = {"source": source, "first": first, "last": last}
    if stored := rows(warehouse, _STORED, **span):
        return [(row["line"], row["text"]) for row in stored]
    seats, results, counts = (rows(warehouse, query, **span) for query in (_SEATS, _RESULTS, _COUNTS))
    return _from_facts(seats, results, counts)


def _from_facts(seats: list[Row], results: list[Row], counts: list[Row]) -> list[tuple[int | None, str]]:
    told: dict[tuple[int, str], list[str]] = defaultdict(list)
    charts: dict[tuple[int, str], dict[int, int]] = defaultdict(dict)
    for seat in seats:
        told[seat["line"], seat["power"]].append(seat["text"])
    for position in results:
        told[position["line"], position["power"]].append(position["result"])
    for count in counts:
        charts[count["line"], count["power"]][count["year"]] = count["centers"]
    labels = {place: f"{place[1]:8} {'; '.join(told[place])}" for place in sorted({*told, *charts})}
    width = max((len(labels[place]) for place in charts), default=0)
    years = sorted({count["year"] for count in counts})
    lines: list[tuple[int | None, str]] = []
    for place, label in labels.items():
        if place == min(charts, default=None):
            lines.append((None, " " * width + "".join(f"{year:5}" for year in years)))
        cells = "".join(f"{charts.get(place, {}).get(year, ''):5}" for year in years)
        lines.append((place[0], f"{label:{width}}{cells}".rstrip()))
    return lines
