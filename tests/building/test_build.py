import io
import zipfile

import pytest

from dragonsteeth.builder import build
from dragonsteeth.documents.inputs import Input
from dragonsteeth.errors import UserError
from dragonsteeth.readers import dispatch
from dragonsteeth.readers.intake import _even_batches
from dragonsteeth.warehouse.connection import connect
from dragonsteeth.warehouse.schemas import schemas
from dragonsteeth.warehouse.tables import validated
from tests.ledgers import Built, as_ledger, game


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def everything(built):
    return {name: built.tuples(f"FROM {name} ORDER BY ALL") for name in schemas()}


def game_ids(built):
    return [game_id for (game_id,) in built.tuples("SELECT game_id FROM games ORDER BY 1")]


@pytest.fixture
def built(tmp_path):
    return Built(tmp_path, {"a.csv": game("1990A"), "old.zip": zipped({"b.csv": as_ledger(game("1990B"))})})


def test_a_rerun_gives_the_rows_of_a_fresh_build(built, tmp_path):
    (built.workspace.raw / "a.csv").unlink()
    Built(tmp_path, {"0.csv": game("1990C"), "junk.bin": bytes(range(256))})
    rerun = everything(built)
    assert game_ids(built) == ["1990B", "1990C"]
    assert build(built.workspace, fresh=True)
    assert everything(built) == rerun


def test_only_changed_files_are_read_again(built, tmp_path, monkeypatch):
    opened = []
    real = dispatch.is_summary
    monkeypatch.setattr(dispatch, "is_summary", lambda content: opened.append(content.decode()) or real(content))
    assert not build(built.workspace)
    Built(tmp_path, {"a.csv": game("1990Z")})
    assert opened == [as_ledger(game("1990Z"))]
    assert game_ids(built) == ["1990B", "1990Z"]


def test_every_table_and_view_meets_its_schema_and_has_comments(built):
    warehouse = connect(built.workspace.root)
    for name, schema in schemas().items():
        rows = warehouse.sql(f"FROM {name}").pl()
        assert sorted(rows.columns) == sorted(schema.columns)
        validated(rows, schema)
    query = (
        "SELECT table_name, column_name FROM duckdb_columns() WHERE database_name = 'dragonsteeth' AND comment IS NULL"
    )
    assert built.tuples(query) == []


def test_no_file_is_passed_over_and_litter_is_no_trouble(tmp_path):
    files = {
        "a.csv": game("1990A"),
        "empty.txt": "",
        "cut.zip": zipped({"x": "y" * 99})[:60],
        "notes.txt": "Buy stamps",
    }
    built = Built(tmp_path, files | {".DS_Store": b"\0\0", "~$a.xlsx": b"\0", "none.zip": zipped({})})
    reported = {source for (source,) in built.tuples("SELECT source FROM findings")}
    assert reported == {"empty.txt", "cut.zip", "notes.txt", "none.zip"}
    assert built.game("1990A")["rated"]


def test_a_reader_that_breaks_costs_one_file(tmp_path, monkeypatch):
    monkeypatch.setattr(dispatch, "is_summary", lambda content: b"1990B" in content and 1 / 0)
    built = Built(tmp_path, {"a.csv": game("1990A"), "b.csv": game("1990B"), "c.csv": game("1990C")})
    assert game_ids(built) == ["1990A", "1990C"]
    assert built.tuples("SELECT severity, source FROM findings") == [("error", "b.csv")]


def test_an_empty_folder_builds(tmp_path):
    assert game_ids(Built(tmp_path, {})) == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("\nexact_facter = true", "line 2: there is no setting 'exact_facter'. Did you mean 'exact_factor'"),
        ("minimum_games = 0", "line 1: minimum_games must be a whole number"),
        ("pool_media = yes", "line 1"),
        ("format = 2", "later release"),
    ],
)
def test_bad_settings_stop_the_build_and_leave_the_warehouse(built, tmp_path, settings, message):
    before = built.workspace.warehouse.read_bytes()
    with pytest.raises(UserError, match=message):
        Built(tmp_path, {"c.csv": game("1990C")}, settings)
    assert built.workspace.warehouse.read_bytes() == before


def test_a_reader_never_blocks_a_rebuild(built, tmp_path):
    reader = connect(tmp_path)
    Built(tmp_path, {"c.csv": game("1990C")})
    assert reader.execute("SELECT count(*) FROM games").fetchall() == [(2,)]
    assert len(game_ids(built)) == 3


@pytest.mark.parametrize(
    "damaged", ["cache/*.claims", "cache/*.empty", "dragonsteeth.duckdb", "dragonsteeth.duckdb.wal"]
)
def test_damaged_derived_files_are_made_anew(built, tmp_path, damaged):
    folder = built.workspace.warehouse.parent
    path = next(folder.glob(damaged), folder / damaged)
    content = path.read_bytes() if path.exists() else bytes(2000)
    path.write_bytes(content[:100] + b"damage" * 200 + content[1300:])
    Built(tmp_path, {"c.csv": game("1990C")})
    assert game_ids(built) == ["1990A", "1990B", "1990C"]


def test_text_cut_off_in_the_middle_of_a_character_is_a_finding(tmp_path):
    built = Built(tmp_path, {"a.csv": as_ledger(game("1990A")).encode("utf-16")[:-1]})
    assert "damaged or cut short" in built.rows("FROM findings")[0]["message"]


def test_batches_are_even_and_keep_every_file():
    inputs = [Input(f"{number:03}.zip", 2**20) for number in range(100)]
    batches = _even_batches(inputs)
    assert len(batches) % 2 == 0 and max(map(len, batches)) - min(map(len, batches)) <= 1
    assert sorted(listed for batch in batches for listed in batch) == inputs
