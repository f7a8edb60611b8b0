"""The claims of many summaries, worked out together in columns."""

from collections.abc import Sequence

import polars as pl

from dragonsteeth.readers.claims import Claims, claims_from_frames
from dragonsteeth.readers.judge.chart import read_chart
from dragonsteeth.readers.judge.counts import settle_counts
from dragonsteeth.readers.judge.faults import find_faults
from dragonsteeth.readers.judge.grid import grid_rows
from dragonsteeth.readers.judge.owners import read_owners
from dragonsteeth.readers.judge.parameters import read_parameters
from dragonsteeth.readers.judge.result import named_powers, settle_endings, settle_positions
from dragonsteeth.readers.judge.seats import read_seats
from dragonsteeth.readers.judge.sections import Sections


def read_sections(summaries: Sequence[Sections]) -> Claims:
    sections = pl.DataFrame(dict(zip(Sections._fields, zip(*summaries, strict=True), strict=True)))
    sections = sections.with_row_index("report")
    games = read_parameters(sections)
    seats = read_seats(sections)
    chart = read_chart(sections, games, seats.powers)
    grid = grid_rows(sections, chart.columns)
    counts = settle_counts(grid, games, chart)
    named = named_powers(games)
    positions = settle_positions(games, counts.finishes, named)
    games = settle_endings(counts.games, positions, named).join(seats.masters, "report", "left", maintain_order="left")
    return claims_from_frames(
        reports=games.with_columns(kind=pl.lit("judge"), medium=pl.lit("judge")),
        positions=positions,
        tenures=seats.tenures,
        counts=counts.counts,
        owners=read_owners(sections, chart.powers, grid),
        findings=find_faults(games, positions, seats, chart, counts.disputed),
    )
