"""Name the variant from a summary's parameters."""

import re
from functools import lru_cache

from dragonsteeth.hobby.powers import CENTERS_TO_WIN, STANDARD

_GUNBOAT = "gunboat"
_MAP_NAMES = {"britian": "britain", "sailho": "sail ho", "sailho2": "sail ho 2", "ancmed": "ancient med"}
_OPTION_NAMES = {"xtalball": "crystal ball"}
_SAME_RULES = {"no dias", "nodias", "dias", "shorthand"}  # how draws are voted and press is worded

# Flags, without case or underscores, that change how units move, build or are seen.
_RULE_FLAGS = {
    "airlifts": "airlifts",
    "blind": "blind",
    "blankboard": "blank board",
    "anycentres": "build anywhere",
    "buildany": "build anywhere",
    "onecentre": "build anywhere with one home center",
    "coastalconvoy": "coastal convoys",
    "coastalconvoys": "coastal convoys",
    "costalconvoy": "coastal convoys",
    "coastalcrawl": "coastal crawl",
    "duality": "duality",
    "garrison": "garrisons",
    "hometransfer": "home transfer",
    "neutrals": "neutrals",
    "portage": "portage",
    "portageconvoy": "portage",
    "summer": "summer moves",
    "trafo": "transformations",
}
# Those that concern only press, deadlines, votes and who may look on, with or without a `no` before them.
_HARMLESS_FLAGS = """
    absence alwayswait autodisband autoobserve autoprocess cdbuilds cddummies cddummy cdretreats choice civildisorder
    clearcdflag concessions dias disband eavesdrop fakegrey flags hidelatepowers hideproposer homecentres latechange
    latechanges latecount latereceive latesend list logindummies manualprocess max minorwait mustorder muteobservers
    nmr no openentry partial playerdeadlines powerchoice powers proposedias proxy proxyok publiclists quiet random
    realtime resume retreat reveal secret setwait standard strictgrace strictwait white whitegray whitegrey xflags
"""
_HARMLESS = re.compile(rf"(?:no)?(?:{'|'.join(_HARMLESS_FLAGS.split())}|\w*press\w*)|no(?:{'|'.join(_RULE_FLAGS)})")


@lru_cache(maxsize=2**12)
def unknown_options(stated: str, flags: str, victory: int | None) -> str | None:
    """The flags of an otherwise standard game that are not known to be harmless."""
    if variant_name(stated, flags, victory) not in (STANDARD, _GUNBOAT):
        return None
    return ", ".join(flag for flag, key in _keyed(flags).items() if not _HARMLESS.fullmatch(key)) or None


def _keyed(flags: str) -> dict[str, str]:
    return {flag: re.sub(r"[_\d]", "", flag.lower()) for flag in re.findall(r"\b[A-Za-z]\w+", flags)}


@lru_cache(maxsize=2**12)
def variant_name(stated: str, flags: str, victory: int | None) -> str | None:
    """`standard`, `gunboat`, `standard, ` and the changes to the rules, or another map's name."""
    spelled = re.sub(r" gunboat\b", ", gunboat", " ".join(stated.lower().replace("_", " ").split()))
    board, *options = [part.strip() for part in re.split(r",|\.$|(?<! vs)\. ", spelled)]
    if board == _GUNBOAT:
        board, options = STANDARD, [*options, _GUNBOAT]
    if board != STANDARD:
        return _MAP_NAMES.get(board, board) or None
    changes = {_OPTION_NAMES.get(option, option) for option in options if option} - _SAME_RULES
    changes |= {_RULE_FLAGS[key] for key in _keyed(flags).values() if key in _RULE_FLAGS}
    if victory not in (None, CENTERS_TO_WIN):
        changes.add(f"{victory} to win")
    if changes == {_GUNBOAT}:
        return _GUNBOAT
    return ", ".join([STANDARD, *sorted(changes, key=lambda change: (change != _GUNBOAT, change))])
