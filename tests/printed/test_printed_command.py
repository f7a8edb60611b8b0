"""`dragonsteeth printed`, on a warehouse of the shipped tables."""

import json
from pathlib import Path

import duckdb
import pytest

from benchmarks.printed_accuracy import entered_claims
from dragonsteeth.archive.printed import printed_tables
from dragonsteeth.cli.options import Format
from dragonsteeth.cli.printed import printed
from dragonsteeth.documents.document import Document
from dragonsteeth.errors import UserError
from dragonsteeth.readers.printed import read_entered_table


@pytest.fixture(scope="module")
def tables():
    return printed_tables(entered_claims())


@pytest.fixture(scope="module")
def warehouse(tables, tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("printed")
    with duckdb.connect(folder / "w.duckdb") as connection:
        for name, table in tables.items():
            table.write_parquet(folder / "t.parquet")
            connection.execute(f"CREATE TABLE {name} AS FROM read_parquet(?)", [str(folder / "t.parquet")])
        connection.execute("CREATE TABLE people (player TEXT, person_id TEXT)")
    return folder / "w.duckdb"


def test_the_catalog_numbers_every_table(warehouse, capsys):
    printed(None, warehouse, Format.JSON)
    catalog = json.loads(capsys.readouterr().out)
    assert [table["number"] for table in catalog] == list(range(1, 9))
    assert sum(table["rows"] for table in catalog) == 225


def test_a_table_is_chosen_by_words_or_number(warehouse, capsys):
    printed(["glockorla"], warehouse)
    by_words = capsys.readouterr().out
    printed(["1"], warehouse)
    assert capsys.readouterr().out == by_words
    assert by_words.splitlines()[3].split() == ["1", "Turkey", "510.9"]


@pytest.mark.parametrize(
    ("words", "message"), [("dragonsteeth", "Give a number: 3 for"), ("sopwith", "no printed table")]
)
def test_words_that_fit_no_one_table_are_refused(warehouse, words, message):
    with pytest.raises(UserError, match=message):
        printed([words], warehouse)


@pytest.mark.parametrize(
    ("words", "name"), [("dragonsteeth ratings", "published_ratings"), ("leeder", "published_polls")]
)
def test_the_csv_can_be_entered_again(warehouse, tables, capsys, words, name):
    printed([words], warehouse, Format.CSV)
    again = printed_tables(read_entered_table(Document("again.csv", capsys.readouterr().out.replace("\r\n", "\n"))))
    assert again[name].drop("source", "line").equals(tables[name].drop("source", "line"))
