"""The files that today's services write: DipTV, the Diplomacy Broadcast Network and the JDPR.

Each reader is imported only when a file bears its marks.
"""

import re

from dragonsteeth.documents.document import Document
from dragonsteeth.readers.claims import Claims
lazy from dragonsteeth.readers.services import dbn, diptv, jdpr

JSON_START = re.compile(r'^[ \t]*(?:\[\s*)?\{\s*"', re.M)  # a browser or a mail may put a line or two above it
_DATA_ALL = re.compile(r"^\W{0,4}Game:\s+\S+\s+Average Player Strength:", re.M)
_HEAD = 4096


def read_diptv_tournament(document: Document) -> Claims | None:
    if not _is_json_with(document, "wdr_id", "rounds"):
        return None
    return diptv.read_tournament(document)


def read_diptv_game(document: Document) -> Claims | None:
    if not _is_json_with(document, "round_number", "is_finished"):
        return None
    return diptv.read_game(document)


def read_dbn_games(document: Document) -> Claims | None:
    if not any(_is_json_with(document, "GameLabel", key) for key in ("ResultSummary", "GamePhases", "Players")):
        return None
    return dbn.read_games(document)


def read_jdpr_data(document: Document) -> Claims | None:
    if not _DATA_ALL.search(document.text, 0, _HEAD):
        return None
    return jdpr.read_data(document)


def _is_json_with(document: Document, *keys: str) -> bool:
    """By looks alone, so that a file cut short is still told what is wrong with it."""
    return bool(JSON_START.search(document.text, 0, _HEAD)) and all(f'"{key}"' in document.text for key in keys)
