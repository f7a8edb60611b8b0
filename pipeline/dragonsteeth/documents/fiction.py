"""What marks invented records, and keeps them apart from real ones."""

from collections.abc import Sequence

from dragonsteeth.documents.listing import Input
from dragonsteeth.workspace import Workspace

NOTICE = "FICTIONAL: invented by the DragonsTeeth demo. No person or game here is real."
MARKER = "FICTIONAL.txt"

_HEAD_BYTES = 1024
_MISPLACED = "It is a fictional file of `dragonsteeth demo`, and is never read beside real records. Remove it."


def is_fictional(workspace: Workspace) -> bool:
    return (workspace.root / MARKER).is_file()


def with_fiction_refused(workspace: Workspace, inputs: Sequence[Input]) -> list[Input]:
    """In a real workspace, a file that opens with the notice gets a fault, and so is reported instead of read."""
    if is_fictional(workspace):
        return list(inputs)
    return [one._replace(sha256=None, fault=_MISPLACED) if _bears_notice(workspace, one) else one for one in inputs]


def _bears_notice(workspace: Workspace, listed: Input) -> bool:
    if listed.fault:
        return False
    with (workspace.raw / listed.file).open("rb") as file:
        return NOTICE.encode() in file.read(_HEAD_BYTES)
