"""What a finding that sources disagree is about."""

import re
from typing import NamedTuple

from dragonsteeth.review.items import Citation
from dragonsteeth.review.requests import Fix
from dragonsteeth.warehouse.reading import Row

DISAGREE = "Sources disagree on "

_MESSAGE = re.compile(
    rf"{DISAGREE}(?P<subject>[^:]+): .+? line \d+ has (?P<dissent>.+?), but (?P<source>.+?) line (?P<line>\d+) has "
)
_FACTS = {
    r"the ending": "ending",
    r"the final year": "final_year",
    r"the variant": "variant",
    r"(?P<power>.+)'s result": "result",
    r"(?P<power>.+)'s year of elimination": "eliminated_year",
    r"(?P<power>.+)'s final count": "final_centers",
    r"(?P<power>.+)'s count for (?P<year>\d+)": "centers",
    r"(?P<power>.+)'s starter": "player",
    r"when (?P<power>.+)'s starter left": "left",
    r"why (?P<power>.+)'s starter left": "exit_reason",
}


class Dispute(NamedTuple):
    fix: Fix | None = None  # what would side with the source that is not used
    citations: tuple[Citation, ...] = ()  # of the source that is used


def dispute_in(finding: Row) -> Dispute:
    """Empty for any other finding."""
    if not (told := _MESSAGE.match(finding["message"])):
        return Dispute()
    used = (Citation(told["source"], int(told["line"]), int(told["line"])),)
    for subject, fact in _FACTS.items():
        if match := re.fullmatch(subject, told["subject"]):
            power, year = map(match.groupdict().get, ("power", "year"))
            return Dispute(Fix(finding["game_id"], fact, told["dissent"], power, int(year) if year else None), used)
    return Dispute(None, used)
