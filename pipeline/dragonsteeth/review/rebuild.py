"""Bring the warehouse up to date without losing the as-of date that it was built for."""

from datetime import date

import duckdb

from dragonsteeth.archive.zines.register import with_register
from dragonsteeth.builder import Progress, build
from dragonsteeth.documents.fiction import is_fictional
from dragonsteeth.documents.inputs import list_inputs
from dragonsteeth.errors import UserError
from dragonsteeth.fingerprint import reader_version
from dragonsteeth.queries import provenance
from dragonsteeth.readers.claims import Claims
from dragonsteeth.readers.intake import read_raw
from dragonsteeth.warehouse.connection import Connection, connect
from dragonsteeth.workspace import Workspace


def refresh(workspace: Workspace, progress: Progress = lambda work, share: None) -> Connection:
    """Build if anything has changed, and connect."""
    build(workspace, _chosen_as_of(workspace), progress=progress)
    return connect(workspace.root)


def cached_claims(workspace: Workspace) -> Claims:
    """What the last build read."""
    inputs = list_inputs(workspace.raw, is_fictional(workspace))
    return with_register(read_raw(workspace, inputs, reader_version(), False, lambda share: None), workspace)


def _chosen_as_of(workspace: Workspace) -> date | None:
    """None where each list stands at its last finish."""
    try:
        with connect(workspace.root) as warehouse:
            return provenance.build(warehouse).get("chosen_as_of")  # an older warehouse has none
    except UserError, duckdb.Error:
        return None
