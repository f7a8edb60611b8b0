import io
from datetime import date

import pytest
import xlsxwriter

from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.documents.sheet import read_workbook
from dragonsteeth.documents.table import find_table
from dragonsteeth.errors import UnreadableError


def table(text):
    return find_table(Document("t.csv", text), {"game": (), "final_year": ("last year",)}, ["game", "final_year"])


@pytest.mark.parametrize(
    "text",
    [
        "game,final_year\n1974E1,1905\n",
        "sep=;\nGAME ; Final Year\n 1974E1 ;1905",
        'My games, so far\n\n"game"\t"Last\nyear"\n\t\n"1974E1"\t"1905"\n',
        "| game | FinalYear |\n|---|---|\n| 1974E1 | 1905 |\n",
        'game,final_year\n"=""1974E1""",1905,\n',
        "game,final_year\nThe seventies\n# no more, yet\nfinal_year,game\n1905,1974E1\n",
    ],
)
def test_forms_of_one_table(text):
    found = table(text)
    assert found.rows.select("game", "final_year").rows() == [("1974E1", "1905")]
    assert found.ragged == []


def test_rows_keep_their_lines_past_a_quoted_newline():
    assert table('game,final_year\n"a\nb",1\n\nc,\n d,2').rows.rows() == [(2, "a\nb", "1"), (6, "d", "2")]


def test_a_row_with_a_cell_too_many_is_kept_and_marked():
    found = table("game,final_year,note\na,1,\nb,Jr.,2,\nc,3,\nd,4\n")
    assert found.rows["game"].to_list() == ["a", "b", "c", "d"]
    assert found.ragged == [3]


@pytest.mark.parametrize("rows", ['"a,1\nb,2\n"c",3\n', '",1\n",2\nc,3\n', 'a,1\n",2,"\n"c,3'])
def test_a_stray_quote_or_a_ditto_mark_swallows_no_row(rows):
    assert table(f"game,final_year\n{rows}").rows["final_year"].to_list() == ["1", "2", "3"]


def test_a_cell_may_end_in_a_line_break():
    assert table('game,final_year\n"a,\nb\n",1\nc,2').rows["game"].to_list() == ["a,\nb", "c"]


def test_a_quote_within_a_cell_is_harmless():
    assert table('game,final_year\n"Ace" high,1\n12" rule,2\n').rows["game"].to_list() == ["Ace high", '12" rule']


def test_guarded_formulas_read_back():
    rows = table("game,final_year\n'=1+1,'-5\n''@a,'05\n").rows
    assert rows.drop("line").rows() == [("=1+1", "-5"), ("'@a", "'05")]


def test_other_columns_keep_their_headings():
    assert table("game,final_year,last year,^.*$,line,line\na,1,2,3,4,5").others == [
        *("last year", "^.*$", "line (2)", "line (3)")
    ]


def test_prose_is_no_table():
    assert table("The game, in its final year, was close.\n" * 100) is None


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "d/m/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return RawFile("book.xlsx", content.getvalue())


def test_a_sheet_has_row_n_on_line_n():
    [document] = read_workbook(workbook(Games=[[], ["a\nb", 1901], [date(1992, 2, 1), 4]], Spare=[]))
    assert document == Document("book.xlsx", "\t\na b\t1901\n1992-02-01\t4", "sheet", "Games")


def test_several_sheets_are_told_apart():
    documents = read_workbook(workbook(Old=[["a"]], New=[["b"]]))
    assert [document.source for document in documents] == ["book.xlsx#Old", "book.xlsx#New"]


def test_a_damaged_workbook_is_unreadable():
    with pytest.raises(UnreadableError, match="damaged"):
        read_workbook(RawFile("book.xlsx", workbook(Games=[["a"]]).content[:500]))


def test_a_stray_cell_in_the_far_corner_is_refused():
    with pytest.raises(UnreadableError, match="stray cell"):
        read_workbook(workbook(Games=[[None] * 16000 + ["a"], *[[]] * 4000, ["b"]]))
