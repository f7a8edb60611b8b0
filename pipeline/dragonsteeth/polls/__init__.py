"""Zine and GM polls, counted from ballots that are read afresh at each build and never stored."""

from functools import partial

import polars as pl

from dragonsteeth.documents.fetch import fetch_document
from dragonsteeth.polls.count import count_polls
from dragonsteeth.readers.claims import Claims
from dragonsteeth.workspace import Workspace


def tally_polls(claims: Claims, workspace: Workspace) -> dict[str, pl.DataFrame]:
    """Warehouse tables by name, and `findings` (severity, source, line, cause)."""
    if (files := claims.get("poll_files")) is None or files.is_empty():
        return {}
    descriptions, ballots = (sorted(files.filter(role=role)["source"]) for role in ("description", "ballots"))
    return count_polls(descriptions, ballots, partial(fetch_document, workspace))
