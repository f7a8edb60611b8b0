"""The issue here is fictional."""

from dragonsteeth.documents.html import is_html
from dragonsteeth.readers.zines.lines import classify

ISSUE = [
    ("masthead", "THE TIN KETTLE #40"),
    ("text", "Italy-Austria: a study of the alliance"),
    ("heading", "The Mailbag"),
    ("letter", "I hear that Turkey wins."),
    ("heading", "GLASS ONION: 1991C, Regular Diplomacy"),
    ("note", "THE DUE DATE FOR FALL 1902 IS JULY 1ST"),
    ("heading", "Spring 1902"),
    ("orders", "AUSTRIA (Brill): a vie-GAL, a bud-SER, f tri-ALB."),
    ("orders", "turkey\tf con – aeg, a smy – con"),
    ("blank", ""),
    ("heading", "Supply Center Chart"),
    ("chart_row", "AUSTRIA (Brill): VIE,BUD,TRI,ser (has 3, bld 1)"),
    ("player", "AUSTRIA: Ada Brill*, 12 Elm Street"),
    ("address", "ada@example.org"),
    ("footnote", "* Resigns after this season."),
    ("press", "(PARIS to ALL): Calm seas ahead."),
    ("press", "CAPTAIN MARROW (M): A Par-Bur, I say!"),
    ("press", "1) Turkey wins."),
    ("chart_row", "Austria 5 6 6 5 4"),
    ("note", "Turkey wins."),
]


def test_each_line_has_one_kind_by_its_shape_or_else_its_section():
    lines = [line for _, line in ISSUE]
    assert list(zip(classify(lines, "The Tin Kettle"), lines, strict=True)) == ISSUE


def test_a_page_that_has_lost_its_head_is_still_html():
    assert is_html("Saved by Otto Pym\n" + "<p class=MsoNormal>TEAPOT: 1990B</p>\n" * 30)
    assert not is_html("Write </p> to end a paragraph.\n" + "Plain text.\n" * 30)
