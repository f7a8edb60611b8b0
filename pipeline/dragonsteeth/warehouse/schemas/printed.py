"""Tables as zines printed them. No computed figure is stored here."""

import pandera.polars as pa
import polars as pl

from dragonsteeth.warehouse.schemas import model
from dragonsteeth.warehouse.schemas.model import Table, column, optional


class _Printed(pa.DataFrameModel):
    """Where a printed row comes from."""

    zine: str = optional("The zine that printed the table.")
    issue: str = optional("The number of the issue that printed it.")
    repair: str = optional("What was printed and how it was read, where the two differ.")
    source: str = model.source()
    line: pl.Int32 = model.line()


class PublishedRatings(_Printed, Table):
    """One row per place in a printed rating list."""

    list: str = column("The name of the list.")
    year: pl.Int32 = optional("The year of the list.")
    rank: pl.Int32 = optional("The place in the list.", ge=1)
    player: str = optional("The player's name as printed; null where it is lost.")
    score: float = optional("The printed rating.")
    games: pl.Int32 = optional("Games rated.", ge=0)
    wins: pl.Int32 = optional("Games won.", ge=0)


class PublishedCountryRatings(_Printed, Table):
    """One row per power in a printed country table."""

    list: str = column("The name of the list.")
    year: pl.Int32 = optional("The year of the list.")
    rank: pl.Int32 = optional("The power's place in the table.", ge=1)
    power: str = column("The power.")
    score: float = optional("The printed rating.")
    games: pl.Int32 = optional("Games rated.", ge=0)
    wins: pl.Int32 = optional("Games won.", ge=0)
    draws: pl.Int32 = optional("Draws in all, as printed, even where the draws by size do not add up to it.", ge=0)
    draws_2: pl.Int32 = optional("Two-way draws.", ge=0)
    draws_3: pl.Int32 = optional("Three-way draws.", ge=0)
    draws_4: pl.Int32 = optional("Four-way draws.", ge=0)
    draws_5: pl.Int32 = optional("Five-way draws.", ge=0)
    draws_6: pl.Int32 = optional("Six-way draws.", ge=0)
    draws_7: pl.Int32 = optional("Seven-way draws.", ge=0)


class PublishedBestByCountry(_Printed, Table):
    """One row per place in a printed list of the best players of a power, or per best-country award."""

    list: str = column("The name of the rating list or tournament.")
    year: pl.Int32 = optional("The year of the list or tournament.")
    power: str = column("The power played.")
    rank: pl.Int32 = optional("The place among that power's players; 1 for an award.", ge=1)
    player: str = optional("The player's name as printed; null where it is lost.")
    score: float = optional("The printed rating with that power.")
    games: pl.Int32 = optional("Games rated with that power.", ge=0)
    wins: pl.Int32 = optional("Games won with that power.", ge=0)


class PublishedPolls(_Printed, Table):
    """One row per place in the printed result of a poll."""

    poll: str = column("The name of the poll.")
    year: pl.Int32 = optional("The year of the poll.")
    category: str = column("What was voted on: zines, GMs, subzines or websites, say.")
    rank: pl.Int32 = optional("The place in the category.", ge=1)
    entry: str = optional("The zine or person voted for, in one spelling through all polls; null where it is lost.")
    score: float = optional("The printed score.")
    votes: pl.Int32 = optional("Votes received.", ge=0)


class PublishedStandings(_Printed, Table):
    """One row per player in the printed standings of a tournament."""

    tournament: str = column("The name of the tournament.")
    year: pl.Int32 = optional("The year of the tournament.")
    rank: pl.Int32 = optional("The final place; null for a player listed without one.", ge=1)
    player: str = optional("The player's name as printed; null where it is lost.")
    score: float = optional("The printed score.")
