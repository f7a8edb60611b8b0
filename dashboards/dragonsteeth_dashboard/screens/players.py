"""Everyone in the archive."""

from dragonsteeth.queries.players import players
from dragonsteeth_dashboard.parts.columns import DRAWS, PLAYER, WINS, number
from dragonsteeth_dashboard.parts.controls import search_box
from dragonsteeth_dashboard.parts.layout import title
from dragonsteeth_dashboard.parts.table import long_table, similar


def show() -> None:
    title("Players", "Everyone who played or ran a game, those with most rated games first.")
    words = search_box("Name", "name", "Any part of a name")
    columns = [PLAYER, number("Rated games", "rated_games"), WINS, DRAWS, number("Games as GM", "games_run")]
    empty = f"No name is like “{words}”." if words else "There are no players yet."
    long_table("Players and GMs", players, [words], columns, empty, similar)


if __name__ == "__main__":
    show()
