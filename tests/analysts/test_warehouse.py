"""What analysts are promised of the warehouse, and the notebooks."""

import shutil
from pathlib import Path

import duckdb
import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import dragonsteeth
from dragonsteeth.demo.files import fictional_files
from dragonsteeth.documents.fiction import MARKER
from dragonsteeth.warehouse.dictionary import data_dictionary
from dragonsteeth.workspace import write_atomically
from tests.ledgers import Built, game

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    data = tmp_path_factory.mktemp("project") / "data"
    shutil.copytree(PROJECT / "data" / "raw", data / "raw")
    return Built(data, {})


def test_every_table_and_column_has_a_comment(shipped):
    for catalog in ("duckdb_tables", "duckdb_views", "duckdb_columns"):
        ours = shipped.rows(f"FROM {catalog}() WHERE database_name = 'dragonsteeth' AND NOT internal")
        assert ours and [row for row in ours if not row["comment"]] == []


def test_the_data_dictionary_is_current():
    assert (PROJECT / "docs" / "data-dictionary.md").read_text(encoding="utf-8") == data_dictionary()


def test_a_connection_cannot_write_and_does_not_block_a_rebuild(tmp_path):
    Built(tmp_path, {"a.csv": game("1990A")})
    with dragonsteeth.connect(tmp_path) as before:
        with pytest.raises(duckdb.Error, match="read-only"):
            before.execute("DELETE FROM games")
        Built(tmp_path, {"b.csv": game("1990B")})
        with dragonsteeth.connect(tmp_path) as after:
            assert [each.sql("SELECT count(*) FROM games").fetchall() for each in (before, after)] == [[(1,)], [(2,)]]


def test_the_notebooks_run_and_fall_back_on_the_demo(shipped):
    """In one kernel, and with the demo's files already there, which spares making its editions."""
    folder = shipped.workspace.root.with_name("notebooks")
    for name, text in fictional_files().items():
        write_atomically(folder / "demo" / "raw" / name, text.encode())
    (folder / "demo" / MARKER).touch()
    shutil.copy(PROJECT / "notebooks" / "sample.py", folder)
    cells = [cell for path in PROJECT.glob("notebooks/*.ipynb") for cell in nbformat.read(path, as_version=4).cells]
    code = new_notebook(cells=[new_code_cell(cell.source) for cell in cells if cell.cell_type == "code"])
    shown = [
        str(cell.outputs) for cell in NotebookClient(code, resources={"metadata": {"path": folder}}).execute().cells
    ]
    assert sum("FICTIONAL" in outputs for outputs in shown) == 3
    assert [outputs for outputs in shown if "shape: (0," in outputs or outputs == "[]"] == []
