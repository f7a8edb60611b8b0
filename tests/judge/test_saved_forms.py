import re
import textwrap

import polars as pl
import pytest

from dragonsteeth.documents.containers import unpack
from dragonsteeth.documents.document import Document, RawFile
from dragonsteeth.readers.judge import is_summary, read_quoted_summaries, read_summaries
from tests.judge.summaries import DPJUDGE, NJUDGE, STUB, read

HEADERS = "From: judge@example.org\nSubject: Summary of game 'teapot'\nReceived: by one\n  and another\n\n"
ZINE = "THE FICTIONAL TEAPOT #4\n" + "Letters, and what the editor thinks of them.\n" * 30

FORMS = {
    "CRLF": NJUDGE.replace("\n", "\r\n").encode(),
    "UTF-16": NJUDGE.encode("utf-16"),
    "BOM": NJUDGE.encode("utf-8-sig"),
    "Windows-1252": NJUDGE.encode("cp1252"),
    "mail": (HEADERS + "Here it is.\n\n" + NJUDGE + "--\nGil\n").encode(),
    "quoted twice": re.sub(r"(?m) +$", "", re.sub(r"(?m)^", "> > ", HEADERS + NJUDGE)).encode(),
    "indented": textwrap.indent(NJUDGE, "    ").encode(),
    "tabs": re.sub(" {2,}", "\t", NJUDGE).encode(),
    "single spaces": re.sub("(?m)^ ", "", re.sub(" +", " ", NJUDGE)).encode(),
    "no-break spaces": NJUDGE.replace("  ", "\xa0 ").encode(),
    "trailing blanks": NJUDGE.replace("\n", "  \n").encode(),
    "double spaced": NJUDGE.replace("\n", "\r\r\n").encode(),
}


def facts(claims):
    return {table: frame.drop("line", "last_line", "source", strict=False).rows() for table, frame in claims.items()}


@pytest.mark.parametrize("form", FORMS)
def test_a_summary_reads_the_same_however_it_was_saved(form):
    assert is_summary(FORMS[form])
    assert facts(read(FORMS[form])) == facts(read(NJUDGE))


def test_several_summaries_in_one_file_keep_their_own_lines():
    together = read(HEADERS + STUB + DPJUDGE + NJUDGE)
    assert facts(together) == facts(read(STUB, DPJUDGE, NJUDGE))
    assert together["reports"].select("line", "last_line").rows() == [(6, 34), (35, 76), (77, 131)]


@pytest.mark.parametrize(
    "text",
    [
        ZINE + NJUDGE,
        "THE FICTIONAL TEAPOT #5\n" + NJUDGE + ZINE * 2,
        f"<html><pre>\n{NJUDGE}</pre></html>",
        "Summary of game results\ngame,power,player,result\n",
        "game,source\n1990B,Summary of game 'teapot' through F1904B.\n",
    ],
)
def test_a_file_that_only_quotes_a_summary_is_not_one(text):
    assert not is_summary(text.encode())


def test_summaries_within_a_zine_are_read():
    zines = [Document("4.txt", ZINE + NJUDGE + ZINE), Document("5.txt", "Summary of game 'x' is next issue.\n" + ZINE)]
    claims = read_quoted_summaries(zines)
    assert facts(claims) == facts(read(NJUDGE))
    assert claims["reports"].select("source", "line", "last_line").rows() == [("4.txt", 32, 86)]


def test_the_whole_archive(shared):
    zips = [RawFile(path.name, path.read_bytes()) for path in sorted((shared / "corpus" / "judge").glob("*.zip"))]
    files = [file for packed in zips for file in unpack(packed, refuse=pytest.fail)]
    claims = read_summaries([file for file in files if is_summary(file.content)])
    assert claims["reports"].height == 6810
    assert claims["findings"].filter(severity="error")["report"].n_unique() < 110
    assert not claims["tenures"]["player"].str.contains("@").any()
    read_winners = (
        claims["positions"]
        .filter(pl.col("result").is_in(["won", "draw"]))
        .join(claims["reports"], "report")
        .select(file=pl.col("source").str.split("/").list.last(), power=pl.col("power").cast(pl.String))
    )
    answers = pl.read_csv(shared / "answers" / "judge_results.csv")
    differences = set(read_winners.rows()) ^ set(answers.filter(won_or_drew=1).select("file", "power").rows())
    games = set(answers["file"])
    assert len({file for file, _ in differences} & games) <= 0.006 * len(games)
