"""The polls, zines and voters here are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragonsteeth.documents.document import Document
from dragonsteeth.findings.columns import worded
from dragonsteeth.polls import tally_polls
from dragonsteeth.polls.count import count_polls
from dragonsteeth.readers.ballots import recognise_poll_file
from dragonsteeth.warehouse.schemas.polls import CountedPolls, PollPreferences

RANKED = 'poll = "Zine Poll"\nyear = 2025\nmethod = "ranked"\n'
GRADED = RANKED.replace("ranked", "graded")
VOTES = """\
voter,category,entry,place
Ann,Zines,Inkblot,1
Ann,Zines,The Quill,2
Ann,Zines,Stamp,3
Bo,Zines,quill,1
Bo,Zines,Stamp,1
Bo,Zines,Inkblot,3
Cy,Zines,The Quill,1
"""
# Quill 4 + 4.5 + 5; Inkblot 5 + 3; Stamp 3 + 4.5.
RESULT = [(1, "The Quill", 13.5, 3), (2, "Inkblot", 8, 2), (3, "Stamp", 7.5, 2)]


def count_files(files):
    documents = {source: Document(source, text) for source, text in files.items()}
    roles = {source: recognise_poll_file(document)["poll_files"]["role"][0] for source, document in documents.items()}
    by_role = ([source for source in sorted(roles) if roles[source] == role] for role in ("description", "ballots"))
    return count_polls(*by_role, documents.__getitem__)


def count(description, ballots):
    return count_files({"poll.toml": description, "votes.csv": ballots})


def results(tables):
    return tables["counted_polls"].select("rank", "entry", "score", "votes").rows()


def messages(tables):
    return "\n".join(worded(tables["findings"]["cause"]))


@pytest.mark.parametrize(
    "ballots",
    [
        VOTES,
        VOTES.replace("Inkblot,3", "Inkblot,2"),
        VOTES.replace("Ann,Zines,Stamp", "ANN,zines.,Stamp"),
        "Voter;Zine;Rank\nAnn;Inkblot;1st\n;The Quill;2nd\n;Stamp;3rd\nBo;Quill;1=\n"
        ";Stamp;1=\n;Inkblot;3\nCy;The Quill;1",
        "Name,Best zine 1,Best zine 2,Best zine 3,Comments\n"
        "Ann,Inkblot,The Quill,Stamp,Thanks; all\nBo,Quill = Stamp,,Inkblot,\nCy,The Quill,-,,\n",
        "Timestamp,Zines [Inkblot],Zines [The Quill],Zines [Stamp],Years in the hobby\n"
        "2025-03-01,1st choice,2nd choice,3rd choice,\n2025-03-01,3,1,1,\n2025-03-02,,First,,\n",
        "ID,Email,Zines\n1,anonymous,Inkblot;The Quill;Stamp;\n"
        "2,anonymous,Quill=Stamp;Inkblot;\n3,anonymous,The Quill;\n",
    ],
)
def test_ranked_poll_in_each_layout(ballots):
    tables = count(RANKED, ballots)
    assert results(tables) == RESULT
    assert messages(tables) == ""


@given(st.permutations(VOTES.splitlines()[1:]))
def test_the_order_of_votes_changes_nothing(rows):
    assert results(count(RANKED, "\n".join([VOTES.splitlines()[0], *rows]))) == RESULT


def test_graded_poll():
    """Inkblot loses its 0 and its 10, leaving 56 / 8. Nine votes drop none: 70 / 9. Inkblot wins the pair 5 to 4."""
    inkblot, quill = [0, 10, 7, 7, 7, 7, 7, 7, 7, 7], ["", 9, 6, 6, 6, 6, 10, 9, 9, 9]
    rows = [f"{n},{one},{other},{'' if n else 10}" for n, (one, other) in enumerate(zip(inkblot, quill, strict=True))]
    ballots = "\n".join(["voter,Inkblot,Quill,Stamp", *rows, "Average,6.6,7.8,10"])
    tables = count(GRADED, ballots)
    assert results(tables) == [(1, "Quill", pytest.approx(70 / 9), 9), (2, "Inkblot", 7, 10), (None, "Stamp", None, 1)]
    assert tables["counted_polls"]["eligibility"][-1] == "too few votes"
    pairs = tables["poll_preferences"].select("entry", "opponent", "preferred", "opposed", "level", "points")
    assert pairs.rows() == [("Inkblot", "Quill", 5, 4, 0, 1), ("Quill", "Inkblot", 4, 5, 0, 0)]
    assert results(count(GRADED + "matrix_weight = 0.5", ballots))[0] == (1, "Inkblot", (7 + 10) / 2, 10)
    CountedPolls.validate(tables["counted_polls"])
    PollPreferences.validate(tables["poll_preferences"])


def test_damped_mean():
    ballots = "voter,Zine 1,Grade 1,Zine 2,Grade 2\nAnn,Inkblot,90,Quill,99\nBo,Quill,99,Inkblot,80\nCy,Inkblot,70,,\n"
    assert results(count(RANKED.replace("ranked", "damped mean"), ballots)) == [
        *((1, "Inkblot", 240 / 4, 3), (None, "Quill", None, 2))
    ]


@pytest.mark.parametrize(
    ("votes", "cause"),
    [
        (["Secret,1", "secret,2"], "one entry twice"),
        (["Secret,6"], "from 1 to 5"),
        (["Secret,top"], "from 1 to 5"),
        (["Secret,"], "no place"),
        (["Secret, The,1"], "more cells"),
        ([f"Secret {n},1" for n in range(6)], "more than 5"),
    ],
)
def test_a_spoilt_ballot_is_named_by_line_and_cause_alone(votes, cause):
    tables = count(RANKED, VOTES + "".join(f"Di Vulge,Zines,{vote}\n" for vote in votes))
    assert results(tables) == RESULT
    [(_, source, line, _)], message = tables["findings"].rows(), messages(tables)
    assert (source, line >= 9, cause in message) == ("votes.csv", True, True)
    assert "Vulge" not in message
    assert "ecret" not in message


@pytest.mark.parametrize(("setting", "winners"), [("last", ["Quill"]), ("first", ["Stamp"]), ("neither", [])])
def test_a_second_ballot_goes_by_its_time(setting, winners):
    ballots = (
        "Timestamp,Email,1st,2nd\n3/14/2025 1:00 PM,A@example.org,Quill,Ode\n3/14/2025 9:00 AM,a@example.org,Stamp,\n"
    )
    tables = count(f'{RANKED}second_ballot = "{setting}"', ballots)
    assert tables["counted_polls"].filter(rank=1)["entry"].to_list() == winners
    assert "set aside" in messages(tables)
    assert "example.org" not in messages(tables)


def test_a_second_ballot_typed_further_down_replaces_the_first():
    tables = count(RANKED, VOTES + "ANN,Zines,Stamp,1\nANN,Zines,Ode,2\n")
    assert [row[1:3] for row in results(tables)] == [("Stamp", 9.5), ("The Quill", 9.5), ("Ode", 4), ("Inkblot", 3)]
    assert [row[0] for row in results(tables)] == [1, 1, 3, 4]


def test_own_votes_may_be_struck():
    ballots = VOTES + "Cy,GMs,Cy,1\nCy,GMs,Bo,2\n"
    tables = count(f'{RANKED}own_votes = false\n[editors]\nInkblot = "Ann"', ballots)
    assert results(tables) == [(1, "Bo", 4, 1), RESULT[0], (2, "Stamp", 7.5, 2), (3, "Inkblot", 3, 1)]


@pytest.mark.parametrize("setting", ['ineligible = ["quill"]', 'entries = ["Inkblot", "Stamp"]'])
def test_an_ineligible_entry_takes_no_rank(setting):
    assert count(RANKED + setting, VOTES)["counted_polls"].select("rank", "eligibility").rows() == [
        *((1, "listed"), (2, "listed"), (None, "ineligible"))
    ]


def test_a_likely_misspelling_is_suggested_but_joined_only_when_told():
    ballots = VOTES.replace("Inkblot,3", "Inkblott,3")
    assert '"Inkblot" = ["Inkblott"]' in messages(count(RANKED, ballots))
    assert results(count(RANKED + '[spellings]\n"Inkblot" = ["Inkblott"]', ballots)) == RESULT


def test_categories_and_years_are_counted_apart():
    ballots = "voter,year,category,entry,vote\nAnn,2024,Zines,Ode,2\nAnn,2025,Zines,Ode,1\nAnn,2025,GMs,Gil,8\n"
    description = 'poll = "P"\nmethod = "ranked"\n[categories.GMs]\nmethod = "graded"'
    assert count(description, ballots)["counted_polls"].select("year", "category", "score", "method").rows() == [
        *((2024, "Zines", 4, "ranked"), (2025, "GMs", None, "graded"), (2025, "Zines", 5, "ranked"))
    ]
    assert "another poll or year" in messages(count("year = 2025\n" + description, ballots))


def test_the_lines_suggested_for_undescribed_ballots_work():
    suggested = messages(count_files({"votes.csv": VOTES})).partition("\n")[2]
    assert results(count(suggested, VOTES)) == RESULT


def test_next_years_ballots_do_not_slip_into_this_years_poll():
    files = {"polls/2025.toml": RANKED, "polls/2025.csv": VOTES, "polls/2026.csv": VOTES.replace("Cy", "Di")}
    tables = count_files(files)
    assert results(tables) == RESULT
    assert tables["findings"]["source"].to_list() == ["polls/2026.csv"]


def test_ballots_may_be_split_over_files():
    files = {"p.toml": RANKED + 'ballots = "in/*.csv"', "in/a.csv": VOTES.replace("Cy,Zines,The Quill,1\n", "")}
    assert results(count_files(files | {"in/b.csv": "voter,category,entry,place\nCy,zines,The Quill,1"})) == RESULT


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("minimum_vote = 3", "Did you mean `minimum_votes`"),
        ("scale = [1, 2]", "from first place down"),
        ("own_votes = no", "not valid TOML"),
    ],
)
def test_a_faulty_description_counts_nothing(line, cause):
    tables = count(f"{RANKED}{line}\n", VOTES)
    assert results(tables) == []
    assert worded(tables["findings"].filter(source="poll.toml", line=4)["cause"]).str.contains(cause).any()


@pytest.mark.parametrize(
    "text",
    [
        "poll,year,category,rank,entry,score,votes\nP,1980,Zines,1,Ode,8.1,20\n",
        "Name,R1,R2,Total\nAnn,3,4,7\n",
        "Name,Address,Phone\nAnn,Somewhere,555\n",
        "Date:\t8/1/97\tPlayers:\n1\t0\t5\tAnn\n2\t0\t4\tBo\n",
        "Send your name, address and votes.\n",
    ],
)
def test_other_files_are_not_ballots(text):
    assert recognise_poll_file(Document("other.csv", text)) is None


def test_recognising_ballots_keeps_nothing_of_them():
    assert recognise_poll_file(Document("votes.csv", VOTES))["poll_files"].rows() == [("votes.csv", "ballots")]
    assert tally_polls({}, workspace=None) == {}


def test_serial_numbers_and_totals_are_no_entries():
    tables = count(
        GRADED + "minimum_votes = 2", "No,Voter,Inkblot,Quill,Total,Years in hobby\n1,Ann,2,7,9,4\n2,Bo,8,6,14,5\n"
    )
    assert [row[1:3] for row in results(tables)] == [("Quill", 6.5), ("Inkblot", 5)]


def test_a_single_choice_is_a_ballot():
    assert results(count(RANKED, "Name,1st choice\nAnn,Quill\nBo,Quill\n")) == [(1, "Quill", 10, 2)]


def test_voters_across_the_top_are_not_ranked():
    tables = count(GRADED, "Name,Ann Arden,Bo Baker\nInkblot,2,8\nQuill,7,7\n")
    assert results(tables) == [] and "voters across the top" in messages(tables)


@pytest.mark.parametrize(
    ("heading", "remarks"),
    [
        ("Anything else you want to tell us?", ("Gil is useless; I quit", "", "Thanks")),
        ("Last words", ("Useless; Quitting", "Thanks; Bye", "")),
        ("Why is that your 1st choice?", ("Useless", "Funny", "Prompt")),
        ("Question 5", ("Useless", "", "")),
        ("Best zine 3", ("Gil is useless", "Nib", "")),
    ],
)
def test_free_text_is_never_counted(heading, remarks):
    rows = (f"Voter {n},Inkblot,Quill,{remark}" for n, remark in enumerate(remarks))
    tables = count(RANKED, "\n".join([f"Your name,Best zine 1,Best zine 2,{heading}", *rows]))
    assert results(tables)[:2] == [(1, "Inkblot", 15, 3), (2, "Quill", 12, 3)]
    assert "useless" not in str([table.rows() for table in tables.values()]).lower()
    assert messages(tables)


def test_names_beside_figures_are_ballots_only_if_described():
    figures = "Name,Inkblot,Quill\nAnn,3,4\nBo,5,6\nCy,4,5\n"
    assert "look like ballots" not in messages(count_files({"club.csv": figures}))
    assert results(count(GRADED, figures)) == [(1, "Quill", 5, 3), (2, "Inkblot", 4, 3)]
