"""The real archive. The patterns here share nothing with those that remove contact details."""

import shutil
import zipfile

import polars as pl
import pytest

from benchmarks.people_accuracy import measure
from dragonsteeth.builder import build
from dragonsteeth.warehouse.connection import connect
from dragonsteeth.workspace import Workspace

CONTACT = "|".join(
    [
        r"[a-zA-Z0-9]@[a-zA-Z]",
        r"(?i:example\.org|example st\b|springfield, or|zorv|7946 0)",  # the corpus's stand-ins
        r"(?i: (of|at) \S+\.(com|net|org|edu|uk)\b| dot (com|net|org)\b)",  # a bare web site may be a poll's entry
        r"\b\d{3}\)?[ -]\d{3}-\d{4}\b|555-01",
        r"\b[A-Z]{2} \d{5}\b|\bBox \d",
        r"\d [A-Z][a-z]+ (Street|Road|Avenue)\b",
    ]
)


@pytest.fixture(scope="module")
def workspace(shared, tmp_path_factory):
    """Some of each kind, since one zine's issues repeat its addresses."""
    workspace, corpus = Workspace(tmp_path_factory.mktemp("corpus")), shared / "corpus"
    workspace.raw.mkdir()
    issues = sorted(corpus.glob("whole/*.htm*"))[::8]
    for path in (*issues, *corpus.glob("ocr/*"), corpus / "standings.zip", min(corpus.glob("judge/*.zip"))):
        shutil.copyfile(path, workspace.raw / path.name)
    build(workspace)
    return workspace


def contacts_in(frame):
    lists = [frame[name].explode() for name, dtype in frame.schema.items() if isinstance(dtype, pl.List)]
    columns = [*frame.select(pl.selectors.string(include_categorical=True)), *lists]
    texts = (column.unique().cast(pl.String) for column in columns)
    return [(text.name, found) for text in texts for found in text.filter(text.str.contains(CONTACT))]


def test_the_scan_finds_what_the_sources_print(shared):
    lines = (shared / "corpus" / "ocr" / "diplomacy-world-26.txt").read_text("utf-8").splitlines()
    assert len(contacts_in(pl.DataFrame({"line": lines}))) > 20


def test_no_contact_detail_reaches_the_warehouse(workspace):
    with connect(workspace.root) as warehouse:
        texts = warehouse.execute(
            "SELECT schema_name, table_name, column_name FROM duckdb_columns() "
            "WHERE database_name = 'dragonsteeth' AND data_type LIKE 'VARCHAR%' "
            "AND table_name IN (SELECT table_name FROM duckdb_tables())"
        ).fetchall()
        columns = [
            warehouse.sql(f'SELECT DISTINCT "{name}" FROM {schema}.{table}').pl() for schema, table, name in texts
        ]
    assert len(columns) > 50
    assert [found for column in columns for found in contacts_in(column)] == []


def test_no_contact_detail_reaches_the_cache(workspace):
    files = [path for path in workspace.cache.rglob("*") if path.is_file() and path.suffix != ".empty"]
    frames = [frame for path in files for frame in cached_frames(path)]
    assert sum(frame.height for frame in frames) > 5_000
    assert [found for frame in frames for found in contacts_in(frame)] == []


def cached_frames(path):
    if not zipfile.is_zipfile(path):
        return [pl.DataFrame({path.name: path.read_text("utf-8").splitlines()}, {path.name: pl.String})]
    with zipfile.ZipFile(path) as archive:
        return [pl.read_ipc(archive.read(name)) for name in archive.namelist()]


def test_judge_players_are_identified_as_the_jdpr_has_them(shared):
    figures = measure(shared)
    assert figures["precision"] >= 0.97
    assert figures["recall"] >= 0.95
