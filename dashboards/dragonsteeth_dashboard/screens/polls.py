"""Zine polls: the tally, places over the years, and the preference matrix."""

import streamlit as st
from markupsafe import Markup

from dragonsteeth.queries import polls, search, zines
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.bars import ranking
from dragonsteeth_dashboard.charts.lines import ranks_by_year
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import RANK, Column, number, score, spare, text
from dragonsteeth_dashboard.parts.controls import asked, choose, filters, search_box
from dragonsteeth_dashboard.parts.layout import chart, heading, note, notice, title
from dragonsteeth_dashboard.parts.table import similar, table
from dragonsteeth_dashboard.sections.list_parts import ENTRY, LINE
from dragonsteeth_dashboard.sections.poll_history import show_poll_history
from dragonsteeth_dashboard.store import answer

_CHARTED = 10
_IN_MATRIX = 20


def show() -> None:
    title("Polls", "What the readers thought of zines and GMs. Only totals are kept, never a ballot.")
    if not (names := answer(polls.polls)):
        notice("The archive has no poll yet. They are counted from ballots, or read from the zines that print them.")
        return
    if entry := asked("entry"):
        _history(entry)
        return
    with filters():
        results = answer(polls.results, choose("Poll", "poll", names, width=260))
        year = choose("Year", "year", map(_year, reversed(results)), width=120, depends=True)
        categories = sorted({row["category"] for row in results if _year(row) == year}, reverse=True)
        category = choose("Category", "category", categories, width=200, depends=True)
        words = search_box("Or one zine or GM through the years", "polled", "A name")
    if words:
        found = [ENTRY, number("Results", "results"), number("Best place", "best_place"), text("Last", "last_year")]
        table("Entries", answer(polls.entries, words), found, f"No entry is called anything like “{words}”.", similar)
    else:
        _category([row for row in results if row["category"] == category], year)


def _category(results: list[Row], year: str) -> None:
    tallies = [[r for r in results if _year(r) == year and r["printed"] == printed] for printed in (False, True)]
    for tally in filter(None, tallies):
        _tally(tally)
    shown = tallies[0] or tallies[1]
    _over_the_years(results, [row["entry"] for row in shown if row["rank"] and row["entry"]])
    _matrix([row for row in tallies[0] if row["rank"]])


def _year(row: Row) -> str:
    return str(row["year"] or "undated")


def _tally(rows: list[Row]) -> None:
    first = rows[0]
    is_counted = not first["printed"]
    name = f"{first['category'][:1].upper()}{first['category'][1:]}, {_year(first)}" + (
        "" if is_counted else ", as printed"
    )
    parts = [number("Mean", "mean", ".2f"), number("Pairs won", "matrix_points", "g"), number("Votes", "votes")]
    columns = [RANK, ENTRY, score(), *spare(*parts, LINE)]
    left, right = st.columns([3, 2], gap="large")
    with left:
        apart = any(row["eligibility"] not in (None, "listed") for row in rows)
        table(name, rows, columns, group=(lambda row: row["eligibility"]) if apart else None)
        how = f"{first['method']}: {first['settings']}".capitalize().rstrip(".")
        note(f"{how}. {markup.counted(first['ballots'], 'ballot')}." if is_counted else f"From {first['source']}.")
    if leaders := [row for row in rows if row["rank"] and row["entry"] and row["score"] is not None][:_CHARTED]:
        with right:
            heading("The leaders")
            chart(ranking(leaders, "entry", "score", "Score"), f"Scores in {name}")


def _history(entry: str) -> None:
    placings = answer(polls.placings, [entry])
    [person] = answer(search.with_namesakes, [{"player": entry}])
    zine = answer(zines.zine_called, entry)
    pages = [
        person["person_id"] and markup.player("Their games", person["person_id"]),
        zine and markup.zine(zine["zine"]),
    ]
    heading(entry)
    note(markup.joined([*pages, markup.link("All polls", "polls")]))
    show_poll_history(placings)
    if not placings:
        notice(f"No poll has an entry called “{entry}”.")


def _over_the_years(results: list[Row], entries: list[str]) -> None:
    placed = [row for row in reversed(results) if row["rank"] and row["year"] and row["entry"] in entries]
    years = sorted({row["year"] for row in placed})
    if len(years) > 1:
        ranks = {entry: {row["year"]: row["rank"] for row in placed if row["entry"] == entry} for entry in entries}
        rows = [{"entry": entry} | {str(year): ranks[entry].get(year) for year in years} for entry in entries]
        heading("Places over the years")
        leading = {entry: ranks[entry] for entry in entries[:_CHARTED]}
        chart(ranks_by_year(leading), "Places of the leading entries by year")
        table("Places by year", rows, [ENTRY, *(number(year, str(year)) for year in years)], most=2 * _CHARTED)


def _matrix(listed: list[Row]) -> None:
    pairs = answer(polls.preferences, listed[0]["poll"]) if listed else []
    pairs = [pair for pair in pairs if all(pair[fact] == listed[0][fact] for fact in ("year", "category"))]
    if not pairs:
        return
    votes = {(pair["entry"], pair["opponent"]): f"{pair['preferred']}:{pair['opposed']}" for pair in pairs}
    names = [row["entry"] for row in listed]
    rows = [
        {"place": place, "entry": name} | {f"against {other}": votes.get((name, other)) for other in names}
        for place, name in enumerate(names, 1)
    ]
    columns = [_against(place, name) for place, name in enumerate(names[:_IN_MATRIX], 1)]
    table("Preference matrix", rows, [number("No.", "place")._replace(style="rank"), ENTRY, *columns])
    note("Of the ballots that grade both, how many prefer the row's entry and how many the column's. Bold wins.")


def _against(place: int, name: str) -> Column:
    def cell(row: Row) -> object:
        if (votes := row[f"against {name}"]) is None:
            return "·"
        preferred, opposed = map(int, votes.split(":"))
        return markup.styled(f"{preferred}–{opposed}", "good" if preferred > opposed else "quiet")

    return Column(Markup('<abbr title="{}">{}</abbr>').format(name, place), cell, "count")


if __name__ == "__main__":
    show()
