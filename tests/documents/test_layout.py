"""Tables and columns as they are printed. The players are fictional."""

from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.forms import open_documents
from tests.documents.test_forms import pdf_of


def lines_of(placed, cache):
    return open_documents(RawFile("f.pdf", pdf_of(placed)), cache)[0].lines


def stack(left, top, *lines):
    return [(left, top - 14 * place, line) for place, line in enumerate(lines)]


def test_a_wrapped_cell_is_one_line_with_its_row(tmp_path):
    row = [*stack(30, 300, "AUSTRIA", "Ann", "Arden"), (150, 286, "4"), (180, 286, "5")]
    note, footnotes = stack(90, 250, "Dropped", "Fall 1902"), stack(20, 210, "* One short", "! Two short")
    expected = ["AUSTRIA Ann Arden\t4\t5", "Dropped Fall 1902", "* One short", "! Two short"]
    assert lines_of([*row, *note, *footnotes], tmp_path) == expected


def test_columns_that_begin_level_keep_their_lines(tmp_path):
    columns = [*stack(30, 300, "Austria", "England", "France"), *stack(150, 300, "Ann", "Bo")]
    assert lines_of(columns, tmp_path) == ["Austria\tAnn", "England\tBo", "France"]


def test_three_columns_are_read_in_turn(tmp_path):
    columns = [[f"{word} is on line {n} of it" for n in range(6)] for word in ("Ann", "Bob", "Cy")]
    placed = [line for left, lines in zip((10, 140, 275), columns, strict=True) for line in stack(left, 300, *lines)]
    assert lines_of(placed, tmp_path) == [line for lines in columns for line in lines]


def test_a_chart_below_the_columns_keeps_its_short_rows(tmp_path):
    left, right = ([f"{word} is on the line {n} of this page" for n in range(5)] for word in ("Ann", "Bob"))
    chart = [(10, 200, "Austria"), (80, 200, "4"), (110, 200, "0"), (10, 186, "England")]
    chart += [(x, 186, "5") for x in range(80, 300, 30)]
    lines = lines_of([*stack(10, 300, *left), *stack(210, 300, *right), *chart], tmp_path)
    assert lines[:11] == [*left, *right, "Austria\t4\t0"]
