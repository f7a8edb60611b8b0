"""Commands and pages hold no SQL, and what they ask instead starts without the build's libraries."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
SQL = re.compile(r"\b(SELECT|FROM|WHERE|JOIN|(GROUP|ORDER) BY)\s")


def holds_sql(node):
    match node:
        case ast.Constant(str(text)):
            return bool(SQL.search(text))
        case ast.Call(ast.Attribute(attr="execute" | "sql")):
            return True
        case ast.ImportFrom("dragonsteeth.warehouse.connection", names):
            return any(alias.name == "rows" for alias in names)
    return False


@pytest.mark.parametrize("folder", ["pipeline/dragonsteeth/cli", "dashboards"])
def test_there_is_no_sql_in(folder):
    files = list((PROJECT / folder).rglob("*.py"))
    nodes = ((path, node) for path in files for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    assert len(files) > 10
    assert [f"{path.name}:{node.lineno}" for path, node in nodes if holds_sql(node)] == []


def test_the_queries_import_no_heavy_library():
    modules = ", ".join(path.stem for path in PROJECT.glob("pipeline/dragonsteeth/queries/[a-z]*.py"))
    script = f"import sys; from dragonsteeth.queries import {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "duckdb" in loaded
    assert not {"polars", "pandera", "numpy"} & set(loaded)
