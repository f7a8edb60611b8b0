"""The people who played or ran games."""

from dragonsteeth.warehouse.schemas.model import Table, column


class People(Table):
    """One row per player or GM, however many ways the sources spell them."""

    person_id: str = column("Made from the name, and fixed once the person is decided on or published.", unique=True)
    player: str = column("The one name to show: the display name if there is one, or else the usual spelling.")
    spellings: list[str] = column(
        "The printed names that stand for this person wherever they occur. Empty if a display name hides them."
    )
    # Texts, since DuckDB 1.0 cannot read a column of lists that are all empty.
    registers: str = column("The outside registers that number this person, as in `dbn; jdpr; wdr`.")
    numbers: str = column("Their numbers there, as in `jdpr 56; wdr 1234`. Empty if a display name hides them.")
    withheld: bool = column("Whether the person's name is withheld.")
