"""The few lines of an issue that may belong to a season report, found for all issues in one pass."""

import polars as pl

from dragonsteeth.readers.zines.entries import PLAYER_FIRST, SHORT_POWER, STANDARD_POWER
from dragonsteeth.readers.zines.headings import DUE, PART_OF_YEAR
from dragonsteeth.readers.zines.lines import LETTERS

_BULLET = r"^[-*#>• \t]*"
_ANY_POWER = rf"(?:{STANDARD_POWER}|[A-Z]{{3,}}(?:[ -][A-Z]{{2,}}){{0,2}}[ \t]*[(:]|[A-Z][a-z]+ \([A-Z][^()]+\):)"
_LETTER_AND_CENTERS = r"[AEFGIRT]:(?:[ \t,]+[+-]?(?:[A-Za-z]{3}|[Hh]ome|none))*[ ,.]*[=(] ?[0-9]"
_ENTRY = rf"{_BULLET}(?:{_ANY_POWER}|{SHORT_POWER}[ \t]*[(\[:\t]|{_LETTER_AND_CENTERS}|{PLAYER_FIRST})"
_HEADING = (
    rf"(?:19[6-9]|20[0-9])[0-9][ -]?[A-Z]|{PART_OF_YEAR},? ?['’]?[0-9]|[SFW]['’]?(?:19)?[0-2][0-9](?-u:\b)|^#"
    rf"|(?i:diplomacy|gunboat|(?:turn|round) [0-9]|^\W*(?:press|gm|gamesmaster|{LETTERS})|cent(?:er|re)s|supply"
    r"|adjustments|owner)"
)
_NEWS = (
    r"(?i)draw|conce[ds]|wins|resign|dropp|NMR.* out|victory|replace|takes? over|taking over|new player"
    r"|this \w* ?variant|^variant"
)
_LONGEST_HEADING = 130
_LONGEST_NEWS = 1500


ENTRY, HEADING, NEWS = 1, 2, 4
Cues = dict[int, int]  # by a line's number less one, the sum of the kinds that it may be


def find_cues(lines: pl.DataFrame) -> dict[int, Cues]:
    """By the place of each issue that has any."""
    line, length = pl.col("line"), pl.col("line").str.len_bytes()
    is_deadline = line.str.contains(DUE) & ~line.str.contains("GM|(?i:master)")
    kinds = (
        line.str.contains(_ENTRY) * ENTRY
        + ((length <= _LONGEST_HEADING) & line.str.contains(_HEADING) & ~is_deadline) * HEADING
        + ((length <= _LONGEST_NEWS) & line.str.contains(_NEWS)) * NEWS
    )
    cued = lines.select("issue", "place", kinds=kinds).filter(pl.col("kinds") > 0)
    by_issue = cued.group_by("issue", maintain_order=True).agg("place", "kinds")
    return {issue: dict(zip(places, found, strict=True)) for issue, places, found in by_issue.iter_rows()}
