"""The faults that are the user's to mend. Any other exception is our bug."""


class UserError(Exception):
    """Stops a command; the message names the cause and the fix."""


class UnreadableError(UserError):
    """One file cannot be read. Under `raw` that becomes a finding, and the build goes on."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
