"""Decisions that no longer match the sources, and files that could not be read."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from dragonsteeth.decisions.corrections import Correction
from dragonsteeth.decisions.log import Decision, read_decisions
from dragonsteeth.findings import cause
from dragonsteeth.review.items import DISMISS, Choice, Citation, Item, cause_in
from dragonsteeth.review.requests import Fix, Transfer, Withdrawal
from dragonsteeth.warehouse.connection import Connection, Row, rows
from dragonsteeth.workspace import Workspace

_STALE = """
    SELECT findings.*, (games.source, games.line, games.last_line) AS report
    FROM findings LEFT JOIN games USING (game_id) WHERE findings.source LIKE 'decisions/%.toml'
"""
_UNREAD = """
    FROM findings WHERE severity = 'error' AND game_id IS NULL AND source NOT LIKE 'decisions/%.toml'
    ORDER BY source, line, message
"""


def stale_decisions(workspace: Workspace, warehouse: Connection) -> Iterator[Item]:
    found = rows(warehouse, _STALE)
    decided = {decision.id: decision for decision in read_decisions(workspace, "crm")} if found else {}
    for finding in found:
        decision = decided.get(finding["fields"].get("decision", ""))
        cited = {"source": finding["source"], "line": finding["line"], "subject": finding["message"]}
        yield Item(
            kind="stale",
            subject=finding["game_id"] or finding["source"],
            causes=(cause("lapsed", **{**finding["fields"], **cited, "why": finding["code"]}),),
            choices=(*(_ways_to_mend(decision, finding) if decision else ()), DISMISS),
            citations=(Citation(*finding["report"]),) if finding["game_id"] else (),
            game_ids=(finding["game_id"],) if finding["game_id"] else (),
            background=_recalled(decision) if decision else (),
        )


def _ways_to_mend(decision: Decision, finding: Row) -> Iterator[Choice]:
    yield Choice("withdraw", "Take the decision back", (Withdrawal(decision),))
    former = finding["fields"].get("game")
    if finding["code"] == "game-unsure":
        yield Choice("keep", f"It is about {former}", (Transfer(decision, former, former),))
    if finding["code"] in ("game-gone", "game-ambiguous", "game-unsure"):
        yield Choice("move", "Say which game it is about", (Transfer(decision, former, ""),), "The game's id")
    elif isinstance(decision, Correction) and finding["game_id"]:
        place = decision.power, decision.year, decision.seq, decision.joined, decision.exit_reason
        fix = Fix(finding["game_id"], decision.fact, decision.new, *place)
        yield Choice("renew", f"Correct {decision.subject()} all the same", (fix, Withdrawal(decision)))


def _recalled(decision: Decision) -> tuple[str, ...]:
    made = f" on {decision.decided_on}" if decision.decided_on else ""
    ended = (f"{game_id} ended on {marks.ended}." for game_id, marks in decision.games if marks and marks.ended)
    return f"Decision {decision.id}{made}: {decision}. The reason: {decision.reason}", *ended


def unread_files(warehouse: Connection) -> Iterator[Item]:
    for source, group in groupby(rows(warehouse, _UNREAD), itemgetter("source")):
        found = list(group)
        cited = (Citation(source, line, line),) if (line := found[0]["line"]) else ()
        yield Item("unread", source, tuple(map(cause_in, found)), (DISMISS,), cited)
