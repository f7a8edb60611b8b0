"""What some files brought to the archive."""

from collections.abc import Sequence
from typing import NamedTuple

from dragonsteeth.warehouse.connection import Connection, Row, rows

# A zip, a mailbox or a workbook holds several sources.
_SOURCES = """
    SELECT source FROM documents, (SELECT unnest($files::VARCHAR[]) AS file)
    WHERE source = file OR starts_with(source, file || '/') OR starts_with(source, file || '#')
"""


class Brought(NamedTuple):
    documents: list[Row]
    games: list[Row]  # all that the files report, whether or not they were known
    findings: list[Row]
    leads: list[Row]


def files_by_hash(connection: Connection) -> dict[str, str]:
    return {row["sha256"]: row["file"] for row in rows(connection, "FROM inputs ORDER BY file DESC")}


def endings(connection: Connection) -> dict[str, str | None]:
    return {row["game_id"]: row["ending"] for row in rows(connection, "SELECT game_id, ending FROM games")}


def brought_by(connection: Connection, files: Sequence[str]) -> Brought:
    reported = f"SELECT game_id FROM game_sources WHERE source IN ({_SOURCES})"
    queries = (
        f"FROM documents WHERE source IN ({_SOURCES}) ORDER BY source",
        f"""SELECT game_id, name, ending, draw_size, ended, rated, unrated_because, source, line
            FROM games WHERE game_id IN ({reported}) ORDER BY ending = 'running', game_id""",
        f"""FROM findings WHERE source IN ({_SOURCES})
            ORDER BY list_position(['error', 'warning', 'note'], severity), source, line""",
        f"FROM leads WHERE source IN ({_SOURCES}) ORDER BY source, line",
    )
    return Brought(*(rows(connection, query, files=list(files)) for query in queries))


def games_called(connection: Connection, game_id: str) -> list[str]:
    """The games that go by this number or name, whatever its case and spacing."""
    key = r"regexp_replace(lower(strip_accents({})), '[^\pL\pN]', '', 'g')".format
    query = f"""SELECT game_id FROM games
                WHERE {key("$game")} IN ({key("game_id")}, {key("number")}, {key("name")}) ORDER BY game_id"""
    return [row["game_id"] for row in rows(connection, query, game=game_id)]


def is_known(connection: Connection, name: str) -> bool:
    return bool(rows(connection, "SELECT 1 FROM people WHERE list_contains(spellings || [player], $name)", name=name))


def games_in(connection: Connection, source: str) -> int:
    query = "SELECT count(DISTINCT game_id) AS games FROM game_sources WHERE source = $source"
    return int(rows(connection, query, source=source)[0]["games"])
