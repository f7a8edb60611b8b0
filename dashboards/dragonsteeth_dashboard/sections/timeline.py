"""A game as its zine told it, issue by issue."""

from itertools import groupby
from operator import itemgetter

from markupsafe import Markup

from dragonsteeth.queries.game_record import timeline
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import Column, spare, text
from dragonsteeth_dashboard.parts.layout import note
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.game_parts import SEASONS
from dragonsteeth_dashboard.store import answer

_SHOWN = 30
_REPORT = ("season", "zine", "issue", "issued", "source")


def show_timeline(game_id: str) -> None:
    told = answer(timeline, game_id)
    reports, holders = [], dict[str, str]()
    for _, rows in groupby(told, itemgetter(*_REPORT)):
        powers = list(rows)
        news = [f"{row['power']}: {what}" for row in powers if (what := _news(row, holders.get(row["power"])))]
        holders |= {row["power"]: row["player"] for row in powers if row["player"]}
        report = {fact: powers[0][fact] for fact in _REPORT} | {"line": min(row["line"] or 0 for row in powers)}
        reports.append(report | {row["power"]: row["centers"] for row in powers} | {"news": news})
    season = Column("Season", lambda row: markup.source(row, row["season"] or "notice"))
    counts = [_count(power) for power in sorted({row["power"] for row in told})]
    happened = Column("Players and news", lambda row: markup.joined(row["news"], "; "), "words below")
    table(
        "Timeline",
        reports,
        [season, text("Issue", "issue"), *spare(text("Date", "issued")), *counts, happened],
        most=_SHOWN,
    )
    if reports:
        note(f"{SEASONS} Each leads to its report. A player is named when first seen. A blank count is unknown.")


def _news(row: Row, holder: str | None) -> str:
    parts = [row["player"] != holder and row["player"], row["missed_move"] and "no moves received", row["note"]]
    return ", ".join(filter(None, parts))


def _count(power: str) -> Column:
    return Column(Markup('<abbr title="{}">{}</abbr>').format(power, power[:3]), lambda row: row.get(power), "count")
