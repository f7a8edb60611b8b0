import ast
import tomllib
from pathlib import Path

import polars as pl

from dragonsteeth.findings import cause, sentences
from dragonsteeth.findings.columns import FIELDS, cause_column, field, in_values, worded

LIBRARY = Path(__file__).parents[1] / "pipeline" / "dragonsteeth"


def test_no_code_has_two_sentences():
    files = (LIBRARY / "findings" / "sentences").glob("*.toml")
    assert sum(len(tomllib.loads(file.read_text(encoding="utf-8"))) for file in files) == len(sentences())


def test_every_code_in_the_source_has_a_sentence():
    nodes = (node for path in LIBRARY.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    calls = [
        node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) in ("cause", "cause_column")
    ]
    codes = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert codes and codes - sentences().keys() == set()


def test_a_field_stays_text_in_its_sentence():
    assert cause("tesseract-failed", why="{0} {why}").sentence.count("{0} {why}") == 1


def test_causes_in_columns_read_as_single_ones_do():
    found = pl.DataFrame({"error": ["KeyError", None]}).select(cause_column("reader-fault", "error"))
    assert found.select(field("error"))["error"].to_list() == ["KeyError", None]
    assert worded(found["cause"]).to_list() == [
        cause("reader-fault", error=error).sentence for error in ("KeyError", None)
    ]


def test_changing_the_fields_keeps_their_order_and_empty_ones():
    maps = pl.Series("fields", [{"b": "x", "a": None}, {}, None], FIELDS).to_frame()
    changed = maps.select(in_values(pl.col("fields"), lambda text: text.str.to_uppercase()))["fields"].to_list()
    assert changed == [{"b": "X", "a": None}, {}, None] and list(changed[0]) == ["b", "a"]
