"""The line that a figure was read from. Only passages that the warehouse cites are shown, never a whole zine."""

from markupsafe import Markup

from dragonsteeth.queries.printed import KINDS
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import signed, words
from dragonsteeth_dashboard.parts.controls import asked, whole_number
from dragonsteeth_dashboard.parts.layout import note, notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.excerpt import show_excerpt
from dragonsteeth_dashboard.store import ask

_CONTEXT = 12
_REPORTS = """SELECT game_id, line AS first, coalesce(last_line, line) AS last FROM game_sources
              WHERE source = $source AND $line BETWEEN first AND last ORDER BY last - first, game_id"""
_CITING = [
    *("findings", "repairs", "tenures", "positions", "center_counts", "openings", "missed_moves"),
    *(f"published_{kind}" for kind in KINDS),
]
_CITED = " UNION ALL ".join(f"SELECT 1 FROM {name} WHERE source = $source AND line = $line" for name in _CITING)
_ISSUE = "SELECT zine, issue, issued_on FROM documents WHERE source = $source"


def show() -> None:
    source, line = asked("file") or "", whole_number("line", 1)
    reports = ask(_REPORTS, source=source, line=line)
    if not reports and not ask(f"{_CITED} LIMIT 1", source=source, line=line):
        title("Source")
        notice("Nothing in the archive was read from this line. The link may be older than the last build.")
        return
    issue = next(iter(ask(_ISSUE, source=source)), dict.fromkeys(("zine", "issue", "issued_on")))
    game = reports and Markup("the report of {}").format(markup.game(reports[0]["game_id"]))
    title(
        source, markup.joined([f"Line {line:,}", game, markup.zine(issue["zine"], issue["issue"]), issue["issued_on"]])
    )
    first, last = (reports[0]["first"], reports[0]["last"]) if reports else (line - _CONTEXT, line + _CONTEXT)
    show_excerpt(source, max(first, 1), last, cited=line)
    note("Only the words that were understood are shown. “…” stands for the rest.")
    findings = ask("FROM findings WHERE source = $source AND line = $line", source=source, line=line)
    table("Findings on this line", findings, [signed("Kind", "severity"), words("Cause", "message")])


if __name__ == "__main__":
    show()
