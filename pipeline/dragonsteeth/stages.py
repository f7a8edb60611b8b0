"""The stages of a build, in order."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from importlib.metadata import version
from operator import attrgetter

import polars as pl

from dragonsteeth.archive.assembly import assemble
from dragonsteeth.archive.ownership import ownership_tables
from dragonsteeth.archive.printed import printed_tables
from dragonsteeth.archive.zines.omissions import with_empty_files_as_one
from dragonsteeth.archive.zines.register import register_tables, with_register
from dragonsteeth.documents.inputs import Input
from dragonsteeth.documents.pace import with_time_left
from dragonsteeth.fingerprint import reader_version
from dragonsteeth.polls import tally_polls
from dragonsteeth.polls.entries import in_one_spelling
from dragonsteeth.ratings.careers import rate_careers
from dragonsteeth.ratings.rating import rate
from dragonsteeth.ratings.tournaments import tournament_tables
from dragonsteeth.readers.intake import is_provisional, read_raw
from dragonsteeth.settings import Settings, load_settings
from dragonsteeth.warehouse.frames import (
    Tables,
    archive_tables,
    chart_tables,
    document_tables,
    excerpt_tables,
    other_tables,
    page_tables,
    rating_tables,
)
from dragonsteeth.warehouse.writer import new_warehouse
from dragonsteeth.workspace import Workspace


def run_stages(
    workspace: Workspace,
    inputs: Sequence[Input],
    fingerprint: str,
    as_of: date | None,
    fresh: bool,
    progress: Callable[[str, float], None],
) -> None:
    settings = load_settings(workspace.settings)
    with new_warehouse(workspace) as store:
        progress("Reading", 0)
        reading = with_time_left("Reading", lambda work, share: progress(work, 0.7 * share))
        claims = read_raw(workspace, inputs, reader_version(), fresh, reading)
        fingerprint = f"provisional {fingerprint}" if is_provisional(claims) else fingerprint
        claims = with_empty_files_as_one(with_register(claims, workspace))
        store(document_tables(claims["documents"]) | register_tables(claims) | page_tables(claims))

        progress("Merging and checking", 0.7)
        assembled = assemble(claims, workspace, charted=lambda archive: store(chart_tables(archive)))
        store.meanwhile(partial(assembled.game_index.write, workspace.game_index(fingerprint)))
        store.hide(assembled.withholding)
        store(archive_tables(assembled) | assembled.of_zines | excerpt_tables(claims, assembled))
        published = in_one_spelling(printed_tables(assembled.printed), tally_polls(claims, workspace))
        store(other_tables(assembled, [*published, tournament_tables(assembled, claims, workspace)]))
        store(ownership_tables(claims, assembled.archive))
        del claims  # a third of the memory

        progress("Rating", 0.8)
        rulings = assembled.rulings.filter("applied")
        ratings = rate(assembled.archive, rulings, settings)
        store(rating_tables(assembled, ratings))
        store({"career_seats": rate_careers(assembled.archive, ratings.games, rulings, settings)})

        progress("Validating and storing", 0.9)
        latest = as_of or ratings.games.filter("rated").select(pl.col("ended_on").max()).item()
        store(_provenance(inputs, settings, as_of=latest, chosen_as_of=as_of, fingerprint=fingerprint))


def _provenance(inputs: Sequence[Input], settings: Settings, **build: object) -> Tables:
    columns = ("file", "size", "sha256", "fault")
    listed = list(map(attrgetter(*columns), inputs))
    return {
        "inputs": pl.DataFrame(listed, columns, orient="row", infer_schema_length=None),
        "settings": pl.DataFrame(list(settings.as_texts().items()), ["name", "value"], orient="row"),
        "build": pl.DataFrame([build | {"release": version("dragonsteeth")}]),
    }
