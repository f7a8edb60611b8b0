"""The zines here are fictional."""

from datetime import date

import pytest

from dragonsteeth.documents.document import Document
from dragonsteeth.hobby.precision import precision_of
from dragonsteeth.readers.zines.mastheads import identify_issue, issues_in


@pytest.mark.parametrize(
    ("source", "masthead", "number", "issued_on"),
    [
        ("lantern12.txt", "THE TIN LANTERN #12\nJune 3, 1991", "12", date(1991, 6, 3)),
        ("scan004.txt", "# The Tin Lantern\n\nIssue 12 (February 1992)\nDeadline 3 May 1992", "12", date(1992, 2, 29)),
        ("ttl12.txt", "The Tin Lantern\nNo. 12\n1991", "12", date(1991, 12, 31)),
        ("the-tin-lantern-12.txt", "The Tim Lantem\nNumber 12\nNext deadline: May 1991", "12", None),
        ("the-tin-lantern-12.txt", "The Tin Lantern\nNumber 12\nSpring 1907 Deadline:\n4 May 1991", "12", None),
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


@pytest.mark.parametrize(
    ("masthead", "zine", "number", "issued_on", "precision"),
    [
        ("The Lantern #71   January 1993", "The Lantern", "71", date(1993, 1, 31), "month"),
        ("The Lantern #7 January 1993", "The Lantern", "7", date(1993, 1, 31), "month"),
        ("The Lantern\nIssue 12, June2002", "The Lantern", "12", date(2002, 6, 30), "month"),
        ("The Lantern #252.5\n7 January 1993", "The Lantern", "252.5", date(1993, 1, 7), "day"),
        ("The Lantern #7, 1993", "The Lantern", "7", date(1993, 12, 31), "year"),
        ("Welcome to Paper Heron #9, June 1994.", "Paper Heron", "9", date(1994, 6, 30), "month"),
        ("Moss & Mortar\nNumber 12\nOtto Pym, editor. Lot 00000-2041", "Moss & Mortar", "12", None, None),
        ("The Lantern\nNumber 12\nOtto Pym, Nowhere NSW 2010", "The Lantern", "12", None, None),
    ],
)
def test_a_date_is_read_as_far_as_it_is_printed(masthead, zine, number, issued_on, precision):
    issue = identify_issue(Document("a.txt", masthead))
    assert (issue.zine, issue.number, issue.issued_on) == (zine, number, issued_on)
    assert precision_of(issue.issued_on) == precision


def test_running_heads_give_the_title_that_a_file_name_abbreviates():
    pages = "".join(f"Some words.\nnumber 4, page {page}\tTin Lantern Society\n" for page in (2, 3))
    assert identify_issue(Document("TLS_04.pdf", f"my dear readers\tNumber 4\n{pages}")).zine == "Tin Lantern Society"


def test_a_file_may_hold_several_issues_whose_lines_keep_their_numbers():
    rest = "Hello again.\n" * 9
    text = f"The Lantern #71, January 1993\n{rest}The Lantern #71\n{rest}THE LANTERN\nIssue 130\nJune 1998\n{rest}"
    first, second = issues_in(Document("lantern71.txt", text))
    assert (first.number, first.issued_on) == ("71", date(1993, 1, 31))
    assert (second.zine, second.number, second.issued_on) == ("The Lantern", "130", date(1998, 6, 30))
    assert second.document.lines[20] == "THE LANTERN"
    assert "Issue 130" not in first.document.text


def test_a_list_of_back_issues_is_no_bound_volume():
    back = "The Lantern #69, May 1992\nThe Lantern #70, June 1992\n"
    assert len(issues_in(Document("a.txt", "The Lantern #71\n" + "Hello.\n" * 9 + back + "Hello.\n" * 9))) == 1
