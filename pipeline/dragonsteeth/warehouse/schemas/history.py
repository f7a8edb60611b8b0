"""The lists of the past."""

from datetime import date

from dragonsteeth.warehouse.schemas.model import Table, column
from dragonsteeth.warehouse.schemas.ratings import _ListEntry


class RatingHistory(_ListEntry, Table):
    """One row per place in each list at the end of each quarter, worked out from the archive as it stands now."""

    quarter_end: date = column("The quarter's last day. The last quarter is that of the medium's as-of date.")
