"""One game: its chart, its players, its verdicts and its sources."""

from markupsafe import Markup

from dragonsteeth.hobby.powers import FIRST_YEAR, POWERS
from dragonsteeth.queries import search
from dragonsteeth.queries.game_record import GameRecord, board_scores, by_system, game_record
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.charts.lines import centers_by_year
from dragonsteeth_dashboard.launch import may_write
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import POWER, SOURCE, number, text, words
from dragonsteeth_dashboard.parts.controls import named
from dragonsteeth_dashboard.parts.layout import chart, figures, heading, note, notice, title
from dragonsteeth_dashboard.parts.markup import joined, link
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections import game_parts
from dragonsteeth_dashboard.sections.excerpt import show_excerpt
from dragonsteeth_dashboard.sections.game_lists import ending_of
from dragonsteeth_dashboard.sections.ownership import show_ownership
from dragonsteeth_dashboard.sections.timeline import show_timeline
from dragonsteeth_dashboard.store import answer

_FEW = 10


def show() -> None:
    record = answer(game_record, named(search.find_game, "game"))
    game = record.game
    name = markup.further_name(game["game_id"], game["name"])
    title(f"{game['game_id']} {name}" if name else game["game_id"], _setting(game))
    if may_write():
        note(link("Edit this game", "edit", id=game["game_id"]))
    _headline(record)
    if not game["rated"] and game["ending"] != "running":
        notice(Markup("<b>Not rated:</b> {}.").format(game["unrated_because"].rstrip(".")))
    show_ownership(game["game_id"])
    _growth(record)
    game_parts.chart_table(record)
    game_parts.players_table(record)
    show_timeline(game["game_id"])
    game_parts.findings_table(record.findings)
    game_parts.decisions_tables(record.corrections, record.rulings)
    scores = answer(board_scores, game["game_id"])
    columns = [text("System", "system"), *(number(markup.power(power), power, ",.2f") for power in POWERS)]
    table("Under other scoring systems", scores and by_system(scores), columns)
    game_parts.verdicts_table(record)
    table(f"Spring {FIRST_YEAR}", record.openings, [POWER, words("Orders", "orders"), SOURCE])
    table("Missed moves", record.missed_moves, [text("Season", "season"), POWER, SOURCE], most=_FEW)
    _sources(record)


def _setting(game: Row) -> Markup:
    return joined(
        [
            link(game["variant"].capitalize(), "games", variant=game["variant"]),
            link(game["medium"], "games", medium=game["medium"]),
            game["press"] and f"press: {game['press']}",
            game["judge"] and f"judge {game['judge']}",
            markup.zine(game["zine"], game["issue"]),
            game["gm"] and Markup("GM {}").format(markup.player(game["gm"], game["gm_id"])),
            game["tournament"] and link(game["tournament"], "tournaments", tournament=game["tournament"]),
            game["round"] and f"round {game['round']}",
            game["board"] and f"board {game['board']}",
        ]
    )


def _headline(record: GameRecord) -> None:
    game = record.game
    victors = ", ".join(row["power"] for row in record.chart if row["result"] in ("won", "draw"))
    figures(
        {
            "ending": ending_of(game).capitalize(),
            "drawn by" if game["draw_size"] else "won by": victors or None,
            "last year played": game["final_year"] and str(game["final_year"]),
            "ended": game["ended"],
            "for DragonsTeeth": "Rated" if game["rated"] else "Not rated",
        }
    )


def _growth(record: GameRecord) -> None:
    years = record.years()
    counts = {row["power"]: {int(y): row[y] for y in years if row.get(y) is not None} for row in record.chart}
    if any(len(series) > 1 for series in counts.values()):
        heading("Centers by year")
        changes = [_change(row) for row in record.tenures if row["seq"] > 1 and row["joined_season"]]
        chart(centers_by_year(counts, changes), "Centers of each power by year")
    else:
        note("The sources give no year-by-year chart of this game.")


def _change(tenure: Row) -> Row:
    what = f"{tenure['power']}, {tenure['joined_season']}: {tenure['player'] or 'somebody unknown'}"
    return {"power": tenure["power"], "year": int(tenure["joined_season"][1:]), "what": what}


def _sources(record: GameRecord) -> None:
    game = record.game
    heading("Source")
    note(joined([markup.source(game, game["source"]), game["citation"] and f"taken from {game['citation']}"]))
    if game["line"]:
        show_excerpt(game["source"], game["line"], game["last_line"] or game["line"])
    repaired = [text("Printed", "printed"), text("Read as", "read_as"), words("Why", "reason"), SOURCE]
    table("Repairs", record.repairs, [POWER, number("Year", "year", "d"), *repaired])
    if len(record.sources) > 1:
        table(
            "Every report of this game",
            record.sources,
            [text("Kind", "kind"), text("Season", "season"), SOURCE],
            most=_FEW,
        )


if __name__ == "__main__":
    show()
