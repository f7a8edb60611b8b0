"""The line that a figure was read from. Only passages that the warehouse cites are shown, never a whole zine."""

from markupsafe import Markup

from dragonsteeth.queries import citations
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.columns import signed, words
from dragonsteeth_dashboard.parts.controls import asked, whole_number
from dragonsteeth_dashboard.parts.layout import notice, title
from dragonsteeth_dashboard.parts.table import table
from dragonsteeth_dashboard.sections.excerpt import show_excerpt
from dragonsteeth_dashboard.store import answer

_CONTEXT = 12


def show() -> None:
    source, line = asked("file") or "", whole_number("line", 1)
    report = answer(citations.report_at, source, line)
    if not report and not answer(citations.is_cited, source, line):
        title("Source")
        notice("Nothing in the archive was read from this line. The link may be older than the last build.")
        return
    issue = answer(citations.document, source)
    game = report and Markup("the report of {}").format(markup.game(report["game_id"]))
    page = answer(citations.page_of, source, line)
    zine = markup.zine(issue.get("zine"), issue.get("issue"))
    title(
        source,
        markup.joined(
            [page and f"Page {page}", f"line {line:,}" if page else f"Line {line:,}", game, zine, issue.get("issued")]
        ),
    )
    first, last = (report["first"], report["last"]) if report else (line - _CONTEXT, line + _CONTEXT)
    show_excerpt(source, max(first, 1), last, cited=line)
    findings = answer(citations.findings_at, source, line)
    table("Findings on this line", findings, [signed("Kind", "severity"), words("Cause", "message")])


if __name__ == "__main__":
    show()
