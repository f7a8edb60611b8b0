"""What the archive may lack: the end of a game, one only mentioned or not read, a lead, or issues of a zine."""

from collections import defaultdict
from collections.abc import Iterator

from dragonsteeth.review.items import CORRECT, DISMISS, WON, Choice, Citation, Item, Kind, cause_in, phantom
from dragonsteeth.review.requests import Fix, Merge, Place, Reading
from dragonsteeth.warehouse.connection import Connection, Row, rows

_KINDS: dict[str, Kind] = {
    "game-stopped": "stopped",
    "result-not-understood": "stopped",
    "game-unrecorded": "unrecorded",
    "lead-with-players": "lead",
    "chart-unread": "unread",
    "issues-missing": "gap",
}
_REMEDIES = {
    "stopped": "If it ended, say who won, or add the issue that reports the end.",
    "unrecorded": "To record it, add its report to raw, or enter it in a ledger.",
    "gap": "Add them to raw if you can find them.",
}
_FINDINGS = """
    SELECT findings.* FROM findings LEFT JOIN games USING (game_id)
    WHERE code IN $codes AND coalesce(ending, 'running') = 'running'
        AND coalesce(game_id NOT IN (SELECT game_id FROM rulings WHERE applied AND verdict = 'fail'), true)
    ORDER BY code DESC, findings.source, findings.line
"""
_LINES_AROUND = {"unrecorded": (2, 2), "lead": (0, 15), "unread": (3, 15)}


def omissions(warehouse: Connection) -> Iterator[Item]:
    of_game = defaultdict(list)
    for finding in rows(warehouse, _FINDINGS, codes=list(_KINDS)):
        if finding["game_id"]:
            of_game[finding["game_id"]].append(finding)
        else:
            yield _without_a_game(finding)
    yield from (_stopped(game_id, found) for game_id, found in of_game.items())


def _stopped(game_id: str, found: list[Row]) -> Item:
    choices = (
        WON,
        CORRECT,
        Choice("abandoned", "The game was given up", (Fix(game_id, "ending", "abandoned"),)),
        Choice("merge", "It goes on as another record", (Merge(game_id, ""),), "The other record's id"),
        phantom(game_id),
        DISMISS,
    )
    marks = tuple(dict.fromkeys(Citation(row["source"], row["line"], row["line"]) for row in found))
    causes = tuple(map(cause_in, found))
    return Item("stopped", game_id, causes, choices, marks, (game_id,), marks=marks, background=(_REMEDIES["stopped"],))


def _without_a_game(finding: Row) -> Item:
    kind, source, line = _KINDS[finding["code"]], finding["source"], finding["line"]
    subject = finding["fields"].get("number") or finding["fields"].get("zine") or f"{source}:{line}"
    promote = Choice("promote", "It is a game", (Reading("promote", (Place(source, line),)),))
    before, after = _LINES_AROUND.get(kind, (0, 0))
    return Item(
        kind=kind,
        subject=subject,
        causes=(cause_in(finding),),
        choices=(promote, DISMISS) if kind == "lead" else (DISMISS,),
        citations=(Citation(source, max(line - before, 1), line + after),) if line and after else (),
        marks=(Citation(source, line, line),),
        background=(_REMEDIES[kind],) if kind in _REMEDIES else (),
    )
