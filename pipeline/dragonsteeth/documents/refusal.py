"""Why a file cannot be read. `findings/sentences/documents.toml` has the sentences."""

from collections.abc import Callable

from dragonsteeth.errors import UnreadableError
from dragonsteeth.findings import cause

Refuse = Callable[[str, UnreadableError], None]  # hears of each source that is left unread

# The fault lay with the machine and not with the file, so the next build tries again.
PASSING = ("tesseract-failed", "tesseract-slow")


def refusal(code: str, line: int | None = None, /, **fields: object) -> UnreadableError:
    return UnreadableError(cause(code, **fields), line)
