"""Ballots and the descriptions of their polls. A build only marks these files, so that no vote is ever cached."""

import re

import polars as pl

from dragonsteeth.documents.document import Document
from dragonsteeth.readers.ballots.layout import find_ballots
from dragonsteeth.readers.claims import Claims

_DESCRIPTION = re.compile(r"""^ *(?:poll *=|method *= *["“']?(?:ranked|graded|damped))""", re.IGNORECASE | re.MULTILINE)
_CHARACTERS_TO_POLL = 3000


def recognise_poll_file(document: Document) -> Claims | None:
    """A `poll_files` frame with the `source` and its `role`, ballots or description; None for any other document."""
    if document.form == "text" and _DESCRIPTION.search(document.text, 0, _CHARACTERS_TO_POLL):
        role = "description"
    elif find_ballots(document):
        role = "ballots"
    else:
        return None
    return {"poll_files": pl.DataFrame({"source": [document.source], "role": [role]})}
