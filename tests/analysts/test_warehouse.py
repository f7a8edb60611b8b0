"""What analysts are promised of the warehouse, and the notebooks."""

import shutil
from pathlib import Path

import duckdb
import nbformat
import pytest
from nbclient import NotebookClient

import dragonsteeth
from dragonsteeth.demo.making import fictional_files
from dragonsteeth.warehouse.dictionary import data_dictionary
from dragonsteeth.workspace import write_atomically
from tests.ledgers import Built, game

PROJECT = Path(__file__).parents[2]
NOTEBOOKS = {"tour": "FICTIONAL", "balance_of_powers": "Russia", "systems_compared": "ghost"}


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


@pytest.fixture(scope="module")
def folder(shipped):
    """With the demo's files already there, which spares making its editions."""
    notebooks = shipped.workspace.root.with_name("notebooks")
    for name, text in fictional_files().items():
        write_atomically(notebooks / "demo" / "raw" / name, text.encode())
    shutil.copy(PROJECT / "notebooks" / "sample.py", notebooks)
    return notebooks


@pytest.mark.parametrize(("name", "shown"), NOTEBOOKS.items())
def test_a_notebook_runs(folder, name, shown):
    notebook = nbformat.read(PROJECT / "notebooks" / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    assert shown in str([cell.get("outputs") for cell in notebook.cells])
