"""Open one source again by its name."""

from itertools import accumulate
from pathlib import Path

from dragonsteeth.documents.containers import unpack
from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.documents.forms import open_documents
from dragonsteeth.documents.refusal import refusal
from dragonsteeth.workspace import Workspace


def fetch_document(workspace: Workspace, source: str) -> Document:
    """Raises UnreadableError if the source has left `raw` or can no longer be read."""
    for document in open_documents(fetch_file(workspace, source), workspace.cache):
        if document.source == source:
            return document
    raise refusal("source-gone", source=source, place="in its workbook")


def fetch_file(workspace: Workspace, source: str) -> RawFile:
    """The file that is the source, or the workbook that holds it."""
    outer = _outer_file(workspace.raw, source)
    for file in unpack(outer, refuse=lambda source, error: None):
        if source == file.source or source.startswith(f"{file.source}#"):
            return file
    raise refusal("source-gone", source=source, place=f"in {outer.source}")


def _outer_file(raw: Path, source: str) -> RawFile:
    """The file on disk that holds a source, which may be a member of a zip or a sheet of a workbook."""
    for name in (source, source.rpartition("#")[0]):
        for path in accumulate(name.split("/"), "{}/{}".format):
            if ".." not in Path(path).parts and not Path(path).is_absolute() and (raw / path).is_file():
                return RawFile(path, (raw / path).read_bytes())
    raise refusal("source-gone", source=source, place="under raw")
