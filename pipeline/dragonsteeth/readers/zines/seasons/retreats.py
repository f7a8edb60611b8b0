"""Centers that hang on a retreat: Fall's list marks them `?`, and the next report tells where the unit went.

Both halves are recorded as repairs, which `archive.seasons` puts together.
"""

import re
from collections.abc import Iterator

from dragonsteeth.hobby.provinces import CENTER_SPELLINGS, plain_spelling
from dragonsteeth.readers.report import CLAIMED, KEPT, RETREATED, Repair
from dragonsteeth.readers.zines.entries import Entry
from dragonsteeth.readers.zines.seasons.centers import Holding

_OPTIONS = re.compile(r"\b(?:r ?:|r-+>|retreats? to)([^)\]]*)")
_RETREAT = re.compile(r"r(?<!\w.)(?:et|etreats?)? [af] ?\(?[a-z]+(?:\(\wc\))?\)? ?(?:-|to) ?([a-z]+)")


def pending_centers(holding: Holding, orders: Entry | None, year: int) -> Iterator[Repair]:
    options = re.findall(r"[a-z]+", " ".join(_OPTIONS.findall(plain_spelling(orders.text)))) if orders else []
    for center in sorted(holding.doubtful):
        reason = CLAIMED if center in map(CENTER_SPELLINGS.get, options) else KEPT
        yield Repair(holding.power, year, f"{center}?", center, reason, holding.place + 1)


def retreats_to_centers(entry: Entry, year: int) -> Iterator[Repair]:
    for retreat in _RETREAT.finditer(plain_spelling(entry.text[:200])):
        if center := CENTER_SPELLINGS.get(retreat[1]):
            yield Repair(entry.power, year, retreat[0], center, RETREATED, entry.place + 1)
