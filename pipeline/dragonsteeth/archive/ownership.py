"""Who owned each center: for each game and year, what its best account says."""

import polars as pl

from dragonsteeth.archive.record import Archive
from dragonsteeth.hobby.ownership import CENTERS
from dragonsteeth.hobby.provinces import CENTER_NAMES, STARTING_UNITS
from dragonsteeth.readers.claims import Claims


def ownership_tables(claims: Claims, archive: Archive) -> dict[str, pl.DataFrame]:
    heard = archive.reports.with_columns(shared=pl.col("game").is_duplicated()).filter("heard")
    heard = heard.select("claim", "report", "game", "standing", "shared")
    rows = claims["owners"].rename({"report": "claim"}).join(heard, "claim", maintain_order="left")
    latest_first = -pl.col("report").cast(pl.Int64)  # a later report of one account corrects an earlier one
    rivals = rows.filter("shared").sort("standing", latest_first, "line")
    best = pl.concat([rows.remove("shared"), rivals.unique(["game", "year"], keep="first", maintain_order=True)])
    return {"center_owners": best.with_columns(archive.of_game("game_id"), archive.source()), "centers": _centers()}


def _centers() -> pl.DataFrame:
    homes = {center: power for power, units in STARTING_UNITS.items() for center in units}
    rows = [(center, CENTER_NAMES[center], homes.get(center), place) for place, center in enumerate(CENTERS, start=1)]
    return pl.DataFrame(rows, ["center", "name", "home_of", "place"], orient="row")
