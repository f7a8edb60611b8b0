"""Findings for decisions that no longer fit the sources. `publish` waits until each is settled."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from dragonsteeth.archive.game_index import Located
from dragonsteeth.archive.record import FINDING
from dragonsteeth.decisions.log import Decision, file_of
from dragonsteeth.decisions.marks import GameRef
from dragonsteeth.findings import cause
from dragonsteeth.workspace import Workspace

_RIVALS_NAMED = 4


class Lapse(NamedTuple):
    decision: Decision
    code: str
    fields: dict[str, str | None]
    game_id: str | None = None  # the game that it is about now


def lapses_of(decision: Decision, reference: GameRef, located: Located) -> list[Lapse]:
    """Nothing where the game is found beyond doubt."""
    if located.game_id and not located.rivals:
        return []
    code = "game-unsure" if located.game_id else "game-ambiguous" if located.rivals else "game-gone"
    return [Lapse(decision, code, {"game": reference.game_id, "games": _listed(located.rivals)}, located.game_id)]


def lapse_findings(workspace: Workspace, lapses: Sequence[Lapse], games: pl.DataFrame) -> pl.DataFrame:
    columns = {
        "source": [file_of(workspace, lapse.decision) for lapse in lapses],
        "line": [lapse.decision.line for lapse in lapses],
        "cause": [cause(code, decision=decision.id, **fields)._asdict() for decision, code, fields, _ in lapses],
        "game_id": [lapse.game_id for lapse in lapses],
    }
    schema = {name: FINDING.get(name, pl.String()) for name in columns}
    found = pl.DataFrame(columns, schema).with_columns(severity=pl.lit("warning"))
    return found.join(games.select("game_id", "game"), on="game_id", how="left", maintain_order="left")


def _listed(game_ids: Sequence[str]) -> str | None:
    more = len(game_ids) - _RIVALS_NAMED
    return ", ".join(game_ids[:_RIVALS_NAMED]) + (f" and {more:,} more" if more > 0 else "") or None
