"""The games, to be filtered."""

from markupsafe import Markup

from dragonsteeth.queries import games, provenance
from dragonsteeth_dashboard.parts.controls import filters, narrow, search_box
from dragonsteeth_dashboard.parts.layout import title
from dragonsteeth_dashboard.parts.markup import counted, link
from dragonsteeth_dashboard.parts.table import long_table, similar
from dragonsteeth_dashboard.sections import game_lists
from dragonsteeth_dashboard.store import answer


def show() -> None:
    title("Games", "Every game in the archive, rated or not, the latest finish first.")
    wanted = _filters()
    empty = Markup("No game fits all of these filters. {}").format(link("Show every game.", "games"))
    long_table(counted(answer(games.count, wanted), "game"), games.games, [wanted], game_lists.FULL, empty, similar)


def _filters() -> games.Wanted:
    with filters():
        words = search_box("Number or name", "game", "1978IM")
        state = narrow("State", "state", list(games.STATES))
        medium = narrow("Medium", "medium", answer(games.values_of, "medium"))
        variant = narrow("Variant", "variant", answer(games.values_of, "variant"))
        year = narrow("Year of finish", "year", sorted(answer(games.values_of, "year"), reverse=True))
        rule = narrow(
            "Excluded by rule",
            "rule",
            {row["rule"]: f"{row['rule']}: {row['title']}" for row in answer(provenance.rules)},
            220,
        )
    return games.Wanted(words, state, medium, variant, year=int(year) if year else None, failed_rule=rule)


if __name__ == "__main__":
    show()
