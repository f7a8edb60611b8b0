"""What marks invented records, and keeps them apart from real ones."""

from dragonsteeth.workspace import Workspace

NOTICE = "FICTIONAL: invented by the DragonsTeeth demo. No person or game here is real."
MARKER = "FICTIONAL.txt"

_HEAD_BYTES = 1024


def is_fictional(workspace: Workspace) -> bool:
    return (workspace.root / MARKER).is_file()


def bears_notice(content: bytes) -> bool:
    return NOTICE.encode() in content[:_HEAD_BYTES]
