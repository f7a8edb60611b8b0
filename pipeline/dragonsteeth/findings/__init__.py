"""Why something was doubted: a code and its fields. Code goes by those, and the sentence is made last, for people.

`sentences/*.toml` gives each code its sentence, in which `{name}` stands for a field.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


class Cause(NamedTuple):
    code: str
    fields: Mapping[str, str | None]

    @property
    def sentence(self) -> str:
        known = {name: "?" if value is None else value for name, value in self.fields.items()}
        return sentences()[self.code].format_map(known)


class Finding(NamedTuple):
    """An error on a report holds its game for review; a warning or a note does not."""

    severity: Severity
    source: str
    line: int | None
    cause: Cause

    @property
    def message(self) -> str:
        return self.cause.sentence


def cause(code: str, /, **fields: object) -> Cause:
    return Cause(code, {name: None if value is None else str(value) for name, value in fields.items()})


@cache
def sentences() -> dict[str, str]:
    files = sorted(Path(__file__).with_name("sentences").glob("*.toml"))
    return {code: text for file in files for code, text in tomllib.loads(file.read_text(encoding="utf-8")).items()}
