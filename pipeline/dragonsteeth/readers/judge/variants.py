"""Name the variant from a summary's parameters."""

import re

from dragonsteeth.hobby.powers import CENTERS_TO_WIN, STANDARD

_GUNBOAT = "gunboat"
_MAP_NAMES = {"britian": "britain", "sailho": "sail ho", "sailho2": "sail ho 2", "ancmed": "ancient med"}
_OPTION_NAMES = {"xtalball": "crystal ball"}
_SAME_RULES = {"no dias", "nodias", "dias", "shorthand"}  # how draws are voted and press is worded

# Flags, without case or underscores, that change how units move, build or are seen.
_RULE_FLAGS = {
    "blind": "blind",
    "blankboard": "blank board",
    "anycentres": "build anywhere",
    "buildany": "build anywhere",
    "coastalconvoy": "coastal convoys",
    "coastalconvoys": "coastal convoys",
    "duality": "duality",
    "garrison": "garrisons",
    "trafo": "transformations",
}
RULE_FLAG = rf"(?i)(?-u:\b)(?:{'|'.join('_?'.join(flag) for flag in _RULE_FLAGS)})(?-u:\b)"


def variant_name(stated: str, flags: list[str], victory: int | None) -> str | None:
    """`standard`, `gunboat`, `standard, ` and the changes to the rules, or another map's name."""
    spelled = re.sub(r" gunboat\b", ", gunboat", " ".join(stated.lower().replace("_", " ").split()))
    board, *options = [part.strip() for part in re.split(r",|\.$|(?<! vs)\. ", spelled)]
    if board == _GUNBOAT:
        board, options = STANDARD, [*options, _GUNBOAT]
    if board != STANDARD:
        return _MAP_NAMES.get(board, board) or None
    changes = {_OPTION_NAMES.get(option, option) for option in options if option} - _SAME_RULES
    changes |= {_RULE_FLAGS[flag.lower().replace("_", "")] for flag in flags}
    if victory not in (None, CENTERS_TO_WIN):
        changes.add(f"{victory} to win")
    if changes == {_GUNBOAT}:
        return _GUNBOAT
    return ", ".join([STANDARD, *sorted(changes, key=lambda change: (change != _GUNBOAT, change))])
