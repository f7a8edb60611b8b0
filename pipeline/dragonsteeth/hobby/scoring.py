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
