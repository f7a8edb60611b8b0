from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from dragonsteeth.decisions.files import DecisionFile
from dragonsteeth.errors import UserError

TYPED = """format = 1

# about one
[[note]]
text = "one"  # beside one
old = 1

# about two
[[other]]
text = "two"

# about three
[[note]]
text = "three"
# the end"""


@pytest.fixture
def file(tmp_path):
    return DecisionFile(tmp_path / "notes.toml", ("note", "other"), "Notes.\n\nOne each.")


def test_a_new_file_explains_itself_and_gives_back_what_was_added(file):
    values = {"text": 'a "b"\n[[note]]\\ é', "on": date(2001, 2, 3), "seats": [{"game": "1990B"}], "by": {"a": 1}}
    assert file.read() == []
    with file.editing() as draft:
        draft.add("note", values | {"absent": None})
    assert file.path.read_text("utf-8").startswith("# Notes.\n#\n# One each.\n\nformat = 1\n")
    assert [entry.values for entry in file.read()] == [values]


def test_comments_and_order_survive_every_change(file):
    file.path.write_text(TYPED)
    with file.editing() as draft:
        draft.replace(draft.entries[0], {"text": "uno", "seats": [{"game": "1990B"}]})
        draft.remove(draft.entries[1])
        draft.add("other", {"text": "four"})
    assert [entry.values["text"] for entry in file.read()] == ["uno", "three", "four"]
    assert file.read()[0].values == {"text": "uno", "seats": [{"game": "1990B"}]}
    comments = ("about one", "beside one", "about two", "about three", "the end")
    assert all(comment in file.path.read_text() for comment in comments)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(file, encoding):
    file.path.write_text(TYPED.replace('"one"', '"René"'), encoding, newline="\r\n")
    assert [(entry.line, entry.values["text"]) for entry in file.read()] == [(4, "René"), (9, "two"), (13, "three")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 1\n[[note]]\ntext = one\n", "line 3: this is not valid TOML"),
        ("# later\nformat = 2\n", "line 2: format 2 is of a newer"),
        ("format = 1\n[[notes]]\n", "line 2: `notes` is out of place"),
        ("format = 1\n\n[note]\n", "line 3: `note` is out of place"),
    ],
)
def test_a_faulty_file_is_refused_and_left_alone(file, text, message):
    file.path.write_text(text)
    with pytest.raises(UserError, match=f"notes.toml, {message}"), file.editing() as draft:
        draft.add("note", {"text": "lost"})
    assert file.path.read_text() == text


def test_simultaneous_changes_are_all_kept(file):
    def add(number):
        with file.editing() as draft:
            draft.add("note", {"number": number})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    assert sorted(entry.values["number"] for entry in file.read()) == list(range(8))
