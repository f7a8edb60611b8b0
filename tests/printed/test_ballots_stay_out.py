"""However a ballot is sent, it is no printed table. The voters and zines are fictional."""

import pytest

from dragonsteeth.documents.containers import unpack
from dragonsteeth.documents.document import RawFile
from dragonsteeth.readers.dispatch import read_files

MAIL = "From: Ann Voter <ann@example.org>\nTo: gil@example.org\nSubject: Hello\nMIME-Version: 1.0\n\n"
GRADES = "1. Secret Heron 9\n2. Tin Kettle 7.5\n3. Glass Onion 2\n"
VOTES = "Ann Voter,Secret Heron,1\nBob Voter,Tin Kettle,1\nCy Voter,Glass Onion,2\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("reply.eml", f"{MAIL}Re: Zine Poll results\n{GRADES}"),
        ("fine.eml", f"{MAIL}Zine Poll 2025\n1. Secret Heron 9.15\n2. Tin Kettle 7.33\n3. Glass Onion 2.10\n"),
        ("ann.eml", f"{MAIL}GM Ratings 2025\n{GRADES}"),
        ("ann.txt", f"My zine ratings\n{GRADES}"),
        ("votes3.txt", f"Votes\nZine Poll 2025\n{GRADES}"),
        ("zine poll results.csv", f"member,zine,rank\n{VOTES}"),
        ("gm ratings.csv", f"name,gm,score\n{VOTES}"),
        (
            "poll.html",
            "<p>Zine Poll results<table>"
            + f"\nname,entry,rank\n{VOTES}".replace("\n", "<tr><td>").replace(",", "<td>"),
        ),
    ],
)
def test_nothing_of_it_is_claimed(tmp_path, name, text):
    claims = read_files(list(unpack(RawFile(name, text.encode()), pytest.fail)), tmp_path)
    assert "unreadable" not in claims["documents"]["kind"]
    assert "Secret" not in str([frame.rows() for frame in claims.values()])


@pytest.mark.parametrize(
    "lead_in",
    [
        "Here is how I voted:",
        "Grade each from 0 to 10, for example:",
        "The results are due in June. These zines qualify:",
    ],
)
def test_a_list_that_a_zine_introduces_as_something_else_is_only_a_lead(tmp_path, lead_in):
    issue = f"The Paper Heron #41\nMarch 1991\n\nZine Poll 1991\n{lead_in}\n{GRADES}"
    claims = read_files([RawFile("issue.txt", issue.encode())], tmp_path)
    assert "printed_rows" not in claims and len(claims["leads"]) == 1
