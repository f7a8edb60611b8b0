"""Export a built workspace as a ledger, build that alone, and count the rows that differ.

python -m benchmarks.round_trip DATA
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from dragonsteeth.builder import build
from dragonsteeth.exports.folder import exporting
from dragonsteeth.exports.portable import write_workspace
from dragonsteeth.warehouse.connection import connect, quoted
from dragonsteeth.workspace import Workspace

COMPARED = {
    "games": "game_id, number, variant, standard_map, medium, ending, final_year, ended_on, rated, failed_rule",
    "positions": "game_id, power, result, final_centers, eliminated_year",
    "tenures": "game_id, power, seq, person_id, role, joined_season, left_season, exit_reason",
    "center_counts": "game_id, power, year, centers",
    "game_points": "game_id, power, person_id, player, points",
    "player_ratings": "medium, list, rank, person_id, player, round(score, 9), games, wins",
    "country_ratings": "medium, power, round(score, 9), games, wins, draws",
}


def differences(origin: Workspace, copy: Workspace) -> dict[str, list[tuple[object, ...]]]:
    """By table, the rows that only one of the two warehouses has."""
    with connect(origin.root) as warehouse:
        warehouse.execute(f"ATTACH {quoted(str(copy.warehouse))} AS copied (READ_ONLY)")
        found = {}
        for table, columns in COMPARED.items():
            ours, theirs = (f"SELECT {columns} FROM {name}.{table}" for name in ("dragonsteeth", "copied"))
            lost, gained = f"SELECT *, 'lost' FROM ({ours} EXCEPT ALL {theirs})", f"({theirs} EXCEPT ALL {ours})"
            query = f"{lost} UNION ALL SELECT *, 'gained' FROM {gained} ORDER BY ALL"
            found[table] = warehouse.execute(query).fetchall()
    return {table: rows for table, rows in found.items() if rows}


def main(origin: Workspace) -> None:
    with TemporaryDirectory() as scratch, connect(origin.root) as warehouse:
        copy, started = Workspace(Path(scratch)), time.process_time()
        with exporting(origin, copy.root, replace=False) as draft:
            write_workspace(warehouse, origin, Workspace(draft))
        size = (copy.raw / "ledger.csv").stat().st_size
        print(f"Exported {size / 1e6:.1f} MB in {time.process_time() - started:.1f} s of CPU.")
        build(copy, warehouse.execute("SELECT as_of FROM build").fetchall()[0][0])
        differing = differences(origin, copy)
    for table in COMPARED:
        print(f"{table}: {len(differing.get(table, []))} rows differ", *differing.get(table, [])[:12], sep="\n  ")


if __name__ == "__main__":
    main(Workspace(Path(sys.argv[1])))
