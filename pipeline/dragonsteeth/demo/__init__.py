"""A fictional archive to try the program on."""

from dragonsteeth.workspace import Workspace

MARKER = "FICTIONAL.txt"


def is_fictional(workspace: Workspace) -> bool:
    return (workspace.root / MARKER).is_file()
