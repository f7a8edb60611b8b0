"""Whole real zines and a magazine's articles, built untouched: `python -m benchmarks.real_archive [COMMIT]`.

The answers are model-labelled. They leave out tournament boards and most of ishkibibble's running games,
so those are not counted as phantoms.
"""

import csv
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from benchmarks.gains import SHARED, dump

EDITORS = {
    "abyss": "The Abyssinian Prince",
    "dps": "Dead Poets Society",
    "hblues": "Houdini Blues",
    "ishkibibble": "ishkibibble",
    "tin": "Tinamou",
}
_FIGURES = (
    "finished standard games",
    "rated",
    "rated wrongly",
    "other finished games",
    "with their result",
    "asked about",
    "unnoticed",
    "phantoms and splits",
)
_ENDINGS = {"draw": "draw", "solo|win|concession": "solo|concession", "called off": "abandoned", "not read": "(?!run)"}
_Row = dict[str, Any]
_Tables = dict[str, pl.DataFrame]


def _answers(name: str) -> list[_Row]:
    with (SHARED / "answers" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _editor(source: str) -> str:
    return next(
        editor for prefix, editor in EDITORS.items() if source.lower().removeprefix("whole/").startswith(prefix)
    )


def _letters(text: str | None) -> str:
    return re.sub(r"[\W_]|^dr\b", "", (text or "").lower())


def _tells_of(game: _Row, answer: _Row) -> bool:
    if game["number"] and answer["game"][:4].isdecimal() and "?" not in answer["game"]:
        return bool(game["number"] == answer["game"])
    name, wanted = _letters(game["name"]), _letters(answer["name"])
    return len(name) > 4 and (wanted in name or wanted.startswith(name))


def _is_right(game: _Row, answer: _Row, tables: _Tables) -> bool:
    """Its ending, and its winners where the answer names them by power."""
    ending = next(ending for told, ending in _ENDINGS.items() if re.search(told, answer["result"]))
    positions = tables["positions"].filter(game_id=game["game_id"])
    winners = set(positions.filter(pl.col("result").is_in(["won", "draw"]))["power"])
    named = {winner.partition(" (")[0] for winner in answer["winners"].split("; ")} & set(positions["power"])
    return bool(re.match(ending, game["ending"])) and (winners == named or not named or ending == "abandoned")


def _has_right_points(game: _Row, tables: _Tables) -> bool:
    """True where no points are known."""
    known = [row for row in _answers("postal_points.csv") if row["game"] == game["game_id"]]
    given = tables["game_points"].filter(game_id=game["game_id"]).to_dicts()
    expected, found = (
        sorted((row["power"], round(float(row["points"]), 2)) for row in rows) for rows in (known, given)
    )
    return not known or expected == found


def _verdicts(game: _Row | None, answer: _Row, tables: _Tables) -> Iterator[str]:
    is_right = game is not None and _is_right(game, answer, tables)
    if answer["variant"] == "standard":
        yield "finished standard games"
    if game and game["rated"] == "true":
        yield "rated" if is_right and _has_right_points(game, tables) else "rated wrongly"
        return
    asked = tables["findings"].filter(pl.col("severity") != "note")
    about = (pl.col("game_id") == (game or {}).get("game_id", "")) | pl.col("message").str.starts_with(answer["game"])
    yield "other finished games"
    yield "with their result" if is_right else "unnoticed" if asked.filter(about).is_empty() else "asked about"


def judged(tables: _Tables) -> Iterator[tuple[str, str, str]]:
    """Editor, figure and game."""
    unmatched = tables["games"].filter(pl.col("tournament").is_null()).sort("rated", descending=True).to_dicts()
    for answer in _answers("whole_games.csv"):
        records = sorted((game for game in unmatched if _tells_of(game, answer)), key=lambda game: not game["number"])
        if game := next(iter(records), None):
            unmatched.remove(game)
        if answer["where it ends"]:
            editor = _editor(answer["where it ends"])
            yield from ((editor, verdict, answer["game"]) for verdict in _verdicts(game, answer, tables))
    for game in unmatched:
        if (editor := _editor(game["source"])) != "ishkibibble" or game["ending"] != "running":
            yield editor, "phantoms and splits", game["game_id"]


def games_from_articles(tables: _Tables) -> list[str]:
    summaries = tables["game_sources"].filter(kind="judge")
    return tables["games"].join(summaries, on="game_id", how="anti")["game_id"].to_list()


def main(commit: str | None = None) -> None:
    verdicts = list(judged(dump(commit, "whole")))
    counted = Counter((editor, figure) for editor, figure, _ in verdicts)
    print("| | " + " | ".join([*EDITORS.values(), "All"]) + " |")
    for figure in _FIGURES:
        counts = [counted[editor, figure] for editor in EDITORS.values()]
        print(f"| {figure.capitalize()} | " + " | ".join(map(str, [*counts, sum(counts)])) + " |")
    named = defaultdict(list)
    for _, figure, game in verdicts:
        named[figure].append(game)
    for figure in ("rated", "rated wrongly", "asked about", "unnoticed", "phantoms and splits"):
        print(f"{figure.capitalize()}: {', '.join(named[figure]) or 'none'}")
    games = games_from_articles(dump(commit, "articles"))
    print(f"Games from the articles, besides judge summaries: {len(games)}", *games, sep="\n  ")


if __name__ == "__main__":
    main(*sys.argv[1:2])
