"""The views of the countries page, each over one sample of games."""

from collections.abc import Iterable, Sequence

import streamlit as st
from markupsafe import Markup

from dragonsteeth.queries import powers
from dragonsteeth.queries.powers import Sample
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.bars import rates
from dragonsteeth_dashboard.charts.lines import centers_by_year
from dragonsteeth_dashboard.intervals import EXPLAINED
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import DRAWS, GAMES, POWER, Column, number, rate, text, words
from dragonsteeth_dashboard.parts.controls import choose
from dragonsteeth_dashboard.parts.layout import chart, heading, note, notice
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.store import answer

_OUTCOMES = {
    "wins": ("Won", "games"),
    "draws": ("Drew", "games"),
    "survived": ("Survived", "games_in_full"),
    "eliminated": ("Eliminated", "games_in_full"),
}
_MOST_POWERS = 12
_MOST_SAMPLES = 15
_EXAMPLES = 3


def results(sample: Sample) -> None:
    if not (rows := answer(powers.results, sample)):
        notice("The results of these games are not known.")
        return
    for column, part, name in zip(st.columns(2, gap="large"), ("wins", "draws"), ("Wins", "Draws"), strict=True):
        with column:
            heading(name)
            chart(rates(rows, part, "games", "Share of games"), f"{name} of each power")
    wins, draws, *lost = (rate(label, part, whole) for part, (label, whole) in _OUTCOMES.items())
    table("Results", rows, [POWER, GAMES, wins, draws, number("Known in full", "games_in_full"), *lost])
    note(
        "Every finished game counts here, rated or not. Survival means outside the win or draw; it and elimination "
        f"are counted over the games in which every power's fate is known. {EXPLAINED}"
    )


def comparisons(sample: Sample) -> None:
    part = choose("Result", "result", {part: label.lower() for part, (label, _) in _OUTCOMES.items()})
    label, whole = _OUTCOMES[part]
    found = answer(powers.results_around, sample)
    names = _names(row for row in found["era"] if sample.era in (None, row["sample"]))
    shares = [rate(markup.power(name), name, f"{name} games") for name in names]
    for fact, counts in found.items():
        rows = [
            row
            for row in _side_by_side(counts, part, whole)
            if row["sample"] and row["games"] and row["powers"] == names
        ]
        if fact != "era":
            rows.sort(key=lambda row: -row["games"])
        table(f"{label}, by {fact}", rows, [text(fact.capitalize(), "sample"), GAMES, *shares], most=_MOST_SAMPLES)
    note(f"Each row is a sample of its own. Variants are compared where they have the same powers. {EXPLAINED}")


def growth(sample: Sample) -> None:
    rows = answer(powers.growth, sample)
    if not rows:
        notice("None of these games has a year in which every power's count is known.")
        return
    names, games = _names(rows), {row["year"]: row["games"] for row in rows}
    means = {name: dict.fromkeys(games, 0.0) for name in names}
    for row in rows:
        means[row["power"]][row["year"]] = row["centers"]
    well_known = [year for year in games if games[year] >= max(games.values()) / 10]
    heading("Mean centers by year")
    lines = {name: {year: means[name][year] for year in well_known} for name in names}
    chart(centers_by_year(lines, means=True), "Mean centers of each power by year")
    note("Over the games that reached each year; an eliminated power counts 0. Thinly played years are not drawn.")
    years = [{"year": year, "games": games[year]} | {name: means[name][year] for name in names} for year in games]
    table("Year by year", years, [text("Year", "year"), GAMES, *(number(markup.power(n), n, ".1f") for n in names)])


def draw_partners(sample: Sample) -> None:
    pairs = answer(powers.draw_partners, sample)
    together = {(row["power"], row["partner"]): row["draws"] for row in pairs}
    names = _names(pairs)
    rows = [
        {"power": name, "draws": together[name, name]} | {other: together.get((name, other), 0) for other in names}
        for name in names
    ]
    columns = [POWER, DRAWS, *map(_partner, names)]
    table("Who draws with whom", rows, columns, empty="None of these games was drawn.")
    note(f"Read along a row: of this power's draws, the share that each other power was in too. {EXPLAINED}")
    drawn = sum(row["games"] for row in _drawn(sample))
    twos = [
        {"pair": f"{one} and {other}", "draws": draws, "all": drawn}
        for (one, other), draws in sorted(together.items(), key=lambda pair: -pair[1])
        if one < other
    ]
    if twos:
        heading("The commonest pairs")
        chart(rates(twos[:_MOST_POWERS], "draws", "all", "Share of all draws", "pair"), "Pairs of powers in draws")


def openings(sample: Sample) -> None:
    rows = answer(powers.openings, sample)
    if not rows:
        notice("No Spring 1901 orders are known for these games. They are read from the season reports in zines.")
        return
    fared = [rate(label, part, "finished") for part, (label, _) in _OUTCOMES.items() if part != "survived"]
    examples = Column("For example", lambda row: markup.joined(map(markup.game, row["games"][:_EXAMPLES]), ", "))
    played = [
        number("Played", "played"),
        number("Centers in 1901", "centers_1901", ".1f"),
        number("Finished", "finished"),
    ]
    table("Spring 1901", rows, [words("Orders", "orders"), *played, *fared, examples], group=lambda row: row["power"])
    note(f"Running games count as played. The rates are over the finished ones. {EXPLAINED}")


def dropouts(sample: Sample) -> None:
    if not (rows := answer(powers.dropouts, sample)):
        notice("The starters of these games are not known.")
        return
    heading("Starters who did not finish")
    chart(rates(rows, "left_early", "starters", "Share of starters"), "Starters who left, by power")
    ways = {
        "left_early": "Left",
        "dropped": "Dropped",
        "resigned": "Resigned or excused",
        "replaced": "No reason given",
    }
    shares = [rate(label, way, "starters") for way, label in ways.items() if any(row[way] for row in rows)]
    table("Dropouts", rows, [POWER, number("Starters", "starters"), *shares])
    note(f"Judges record that a player was replaced, and never why. {EXPLAINED}")


def _drawn(sample: Sample) -> list[Row]:
    return [row for row in answer(powers.choices, sample, "ending") if row["value"] == "draw"]


def _names(rows: Iterable[Row]) -> list[str]:
    return sorted({row["power"] for row in rows})


def _partner(name: str) -> Column:
    share = rate(markup.power(name), name, "draws")
    return share._replace(cell=lambda row: Markup("·") if row["power"] == name else share.cell(row))


def _side_by_side(rows: Sequence[Row], part: str, whole: str) -> list[Row]:
    """One row per sample, with the counts of each power."""
    samples: dict[str, Row] = {}
    for row in rows:
        sample = samples.setdefault(row["sample"], {"sample": row["sample"], "games": 0, "powers": []})
        sample["powers"].append(row["power"])
        sample["games"] = max(sample["games"], row[whole])
        sample |= {row["power"]: row[part], f"{row['power']} games": row[whole]}
    return list(samples.values())
