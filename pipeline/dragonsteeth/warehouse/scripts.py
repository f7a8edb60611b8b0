"""The SQL in `views/`, whose file names say what each file makes: `15_statements.view.sql`.

A `view` or `table` file holds the one query of that name, and a `macros` file its CREATE statements. The numbers put
each after those that it uses.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class Script(NamedTuple):
    name: str
    kind: str
    sql: str


@cache
def scripts() -> list[Script]:
    return [_script(path) for path in sorted(Path(__file__).with_name("views").glob("*.sql"))]


def queries_of(kind: str) -> dict[str, str]:
    return {script.name: script.sql for script in scripts() if script.kind == kind}


def _script(path: Path) -> Script:
    name, kind = path.stem.partition("_")[2].split(".")
    return Script(name, kind, path.read_text(encoding="utf-8"))
