"""The warehouse, as the commands that only read it open it."""

import sys
from pathlib import Path
lazy from importlib.metadata import version

from dragonsteeth.queries.provenance import build, settings
from dragonsteeth.warehouse.connection import Connection, connect
from dragonsteeth.workspace import Workspace
lazy from dragonsteeth.settings import load_settings


def open_warehouse(data: Path) -> Connection:
    warehouse = connect(data)
    if changed := _changed_settings(Workspace(data), warehouse):
        advice = "This is still by the old settings; run `dragonsteeth build`."
        print(f"Warning: {', '.join(changed)} changed since the last build. {advice}", file=sys.stderr)
    return warehouse


def is_of_another_release(workspace: Workspace) -> bool:
    """Then its tables may be other than those that this release expects."""
    with connect(workspace.root) as warehouse:
        return bool(build(warehouse)["release"] != version("dragonsteeth"))


def _changed_settings(workspace: Workspace, warehouse: Connection) -> list[str]:
    if not workspace.settings.is_file() or workspace.settings.stat().st_mtime < workspace.warehouse.stat().st_mtime:
        return []

    built = settings(warehouse)
    return [name for name, value in load_settings(workspace.settings).as_texts().items() if built.get(name) != value]
