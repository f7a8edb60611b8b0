import polars as pl
import pytest

from dragonsteeth.archive.outside_ids import with_numbers
from dragonsteeth.archive.people import identify_people
from dragonsteeth.decisions.register import read_register
from dragonsteeth.workspace import Workspace

SEAT = {"game_id": pl.String, "power": pl.String, "player": pl.String, "address": pl.UInt64, "person": pl.String}


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture
def identify(workspace):
    """Each seat is a name, a (name, address) or a dict of columns; by default each is Italy in a game of its own."""

    def columns(number, seat):
        seat = seat if isinstance(seat, dict | tuple) else (seat,)
        stated = seat if isinstance(seat, dict) else dict(zip(("player", "address"), seat, strict=False))
        return {"game_id": f"G{number}", "power": "Italy"} | stated

    def identify(*seats, gm=None):
        tenures = pl.DataFrame([columns(*seat) for seat in enumerate(seats)], SEAT).with_columns(
            game=pl.col("game_id").rle_id().cast(pl.UInt32),
            seq=pl.int_range(1, pl.len() + 1).over("game_id", "power"),
            vacant=pl.col("player") == "civil disorder",
        )
        games = tenures.select("game", "game_id").unique(maintain_order=True)
        games, register = games.with_columns(gm=pl.lit(gm, pl.String), gm_address=None), read_register(workspace)
        found = identify_people(games, tenures, workspace, register)
        return found._replace(people=with_numbers(found.people, found.tenures, register))

    return identify


@pytest.fixture
def ids(identify):
    return lambda *seats: identify(*seats).tenures["person_id"].to_list()
