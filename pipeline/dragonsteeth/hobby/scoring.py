"""The systems that score one board. Their formulas are in the view `game_scores`."""

SYSTEMS = (
    "dipcon-1980",
    "dipcon-1980-amended",
    "grace",
    "draw-size",
    "sum-of-squares",
    "c-diplo-100",
    "c-diplo-80",
    "carnage",
    "tribute",
    "opentribute",
    "manorcon",
    "detour09",
)

_BY_LETTERS = {system.replace("-", ""): system for system in SYSTEMS} | {"carnagewitheliminationorder": "carnage"}


def system_named(name: str) -> str | None:
    """Whatever its case and spacing: `Sum of Squares`, `SumOfSquares`. None for a system that is not computed here."""
    return _BY_LETTERS.get("".join(filter(str.isalnum, name.casefold())))
