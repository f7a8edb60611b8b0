"""The faults that are the user's to mend. Any other exception is our bug."""

from dragonsteeth.findings import Cause


class UserError(Exception):
    """Stops a command; the message names the cause and the fix."""


class UnreadableError(UserError):
    """One file cannot be read. Under `raw` that becomes a finding, and the build goes on."""

    def __init__(self, why: Cause, line: int | None = None) -> None:
        self.cause = why
        self.line = line
        super().__init__(self.cause.sentence)
