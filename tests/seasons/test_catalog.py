"""The zines here are fictional."""

from datetime import date

import pytest

from dragonsteeth.documents.document import Document
from dragonsteeth.readers.zines.catalog import identify_issue


@pytest.mark.parametrize(
    ("source", "masthead", "number", "issued_on"),
    [
        ("lantern12.txt", "THE TIN LANTERN #12\nJune 3, 1991", "12", date(1991, 6, 3)),
        ("scan004.txt", "# The Tin Lantern\n\nIssue 12 (February 1992)\nDeadline 3 May 1992", "12", date(1992, 2, 29)),
        ("ttl12.txt", "The Tin Lantern\nNo. 12\n1991", "12", date(1991, 12, 31)),
        ("the-tin-lantern-12.txt", "The Tim Lantem\nNumber 12\nNext deadline: May 1991", "12", None),
        ("the_tin_lantern_012.txt", "3rd March 1991\nHello again.", "12", date(1991, 3, 3)),
        ("a.txt", "The Tin Lantern, Vol. 2, No. 3, Spring 1991", "2.3", date(1991, 5, 31)),
    ],
)
def test_an_issue_is_known_by_masthead_or_file_name(source, masthead, number, issued_on):
    issue = identify_issue(Document(source, masthead))
    assert (issue.zine, issue.number, issue.issued_on) == ("The Tin Lantern", number, issued_on)


def test_a_note_is_no_zine():
    issue = identify_issue(Document("notes.txt", "Remember to write to Ann."))
    assert (issue.zine, issue.number, issue.issued_on) == (None, None, None)


@pytest.mark.parametrize(("news", "issued_on"), [("We met on June 7, 1991.", date(1991, 12, 31)), ("We met.", None)])
def test_an_undated_issue_takes_the_year_of_its_newest_game_if_a_date_agrees(news, issued_on):
    text = "The Tin Lantern #12\n" + "Hello again.\n" * 9 + f"1989B goes on and 1991C begins.\n{news}\n"
    assert identify_issue(Document("lantern12.txt", text)).issued_on == issued_on
