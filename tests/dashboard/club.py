"""A fictional club: two editions' worth of games, a tournament, polls, and a name that tries to be markup."""

from dragonsteeth.builder import build
from dragonsteeth.editions.publication import publish
from tests.ledgers import SOLO, Built, as_ledger, game, leaves

HOSTILE = "=SUM(A1) **bold** <img src=x> [link](y) Quill"
RENAMED = f'format = 1\n[[decision]]\naction = "rename"\nperson = "hal-quill"\nname = "{HOSTILE}"\n'
THREE_WAY = dict.fromkeys(("France", "Italy", "Russia"), "draw")
GRADES = {"The Quill": (9, 8, 7), "Dot Grab": (8, 9, 5), HOSTILE: (3, 2, 6)}


def club(root):
    first = [
        *game("1988A", ended="1990-03-15", zine="The Quill"),
        *game("1988B", ended="1990-06-30", years=8, results=THREE_WAY, players=leaves("Turkey", "F1903", "dropped")),
        *game("1989C", ended="1991-02-01", players={"Italy": ["Hal Quill"]}, name=HOSTILE, zine=HOSTILE),
        *game("1989D", ended="1991-05-01", players={"Italy": ["Hal Quill"]}),
        *game(
            "Blindfold", variant="gunboat", ended="1991-01-01", players={"France": ["Uma Vale"], "Italy": ["Kay Lamb"]}
        ),
        *game("1992E", years=3, ended="", ending="running", results=dict.fromkeys(SOLO, "")),
        *game("Con-1", medium="face-to-face", tournament="QuillCon", round="1", board="1"),
    ]
    (root / "decisions").mkdir()
    (root / "decisions" / "people.toml").write_text(RENAMED)
    built = Built(root, {"games.csv": first, **_poll(1990), **_poll(1991)})
    publish(built.workspace, "Spring")
    swapped = {"Russia": ["Ann Arden"], "Austria": ["Rex Rudd"]}
    (built.workspace.raw / "more.csv").write_text(as_ledger(game("1990F", ended="1992-04-01", players=swapped)))
    build(built.workspace)
    return built


def _poll(year):
    votes = [
        f'Voter {voter},"{entry}",{grade}'
        for entry, grades in GRADES.items()
        for voter, grade in enumerate(grades if year == 1991 else [10 - grade for grade in grades])
    ]
    return {
        f"poll-{year}.toml": f'poll = "Quill Poll"\nyear = {year}\nmethod = "graded"\n',
        f"poll-{year}.csv": "\n".join(["voter,zine,grade", *votes]),
    }
