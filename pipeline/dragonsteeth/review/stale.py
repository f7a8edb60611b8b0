"""Decisions that no longer match the sources, and files that could not be read."""

from collections.abc import Iterator

from dragonsteeth.decisions.corrections import Correction, read_corrections
from dragonsteeth.decisions.rulings import Ruling, read_rulings
from dragonsteeth.review.items import DISMISS, Choice, Citation, Item, Withdrawal
from dragonsteeth.review.requests import Fix
from dragonsteeth.warehouse.reading import Connection, Row, rows
from dragonsteeth.workspace import Workspace

_STALE = """
    SELECT findings.*, (games.source, games.line, games.last_line) AS report
    FROM findings LEFT JOIN games USING (game_id) WHERE findings.source LIKE 'decisions/%.toml'
"""
_UNREAD = """
    SELECT source, min(line) AS line, list(message ORDER BY line, message) AS messages FROM findings
    WHERE severity = 'error' AND game_id IS NULL AND source NOT LIKE 'decisions/%.toml' GROUP BY source
"""


def stale_decisions(workspace: Workspace, warehouse: Connection) -> Iterator[Item]:
    decided: dict[tuple[str, int | None], Correction | Ruling] = {
        **{("decisions/corrections.toml", one.line): one for one in read_corrections(workspace)},
        **{("decisions/rulings.toml", one.line): one for one in read_rulings(workspace)},
    }
    for finding in rows(warehouse, _STALE):
        decision = decided.get((finding["source"], finding["line"]))
        # The file may have changed since the build, and another decision stand on that line.
        choices = _ways_to_mend(decision, finding) if decision and decision.game_id in finding["message"] else ()
        yield Item(
            kind="stale",
            subject=finding["game_id"] or finding["source"],
            problems=(f"{finding['source']} line {finding['line']}: {finding['message']}",),
            choices=(*choices, DISMISS),
            citations=(Citation(*finding["report"]),) if finding["game_id"] else (),
            game_id=finding["game_id"],
        )


def _ways_to_mend(decision: Correction | Ruling, finding: Row) -> tuple[Choice, ...]:
    withdraw = Choice("withdraw", "Take the decision back", (Withdrawal(decision),))
    if isinstance(decision, Ruling) or not finding["game_id"]:
        return (withdraw,)
    fix = Fix(decision.game_id, decision.fact, decision.new, decision.power, decision.year, decision.seq)
    return withdraw, Choice("renew", f"Correct {decision.subject()} all the same", (fix, Withdrawal(decision)))


def unread_files(warehouse: Connection) -> Iterator[Item]:
    for file in rows(warehouse, _UNREAD):
        cited = (Citation(file["source"], file["line"], file["line"]),) if file["line"] else ()
        yield Item("unread", file["source"], tuple(file["messages"]), (DISMISS,), cited)
