"""Clear a line of the typography that stands between its words and figures."""

import re

_MARKUP = re.compile(
    r"\*\*(?=\w)(?!\d+\b)|(?<=[A-Za-z:).])\*\*|__| ?</?sup>|</?[bi]>|^\s*(?:[-*•>]|\d[.)])\s+(?=[A-Z*])"
)
_GLUED = re.compile(r"^([A-Z][A-Za-z]{2,6})(?=\d{3})")
_LEADERS = re.compile(r"\.{3,}|(?<=\w)-{2,}(?=\d)|^-+(?=\d)")
_JOINED_COUNTS = re.compile(r"\w(?:[-/]{1,4} ?\d\d?\*?){3,}(?![\d/])|(?<=[A-Za-z:)] )\d\d?(?: +- +\d\d?\*?){3,}")


def tidy(line: str) -> str:
    """Without markup and leaders, and with tabs between the cells of a table."""
    line = _MARKUP.sub("", line.replace("\xa0", " "))
    line = _GLUED.sub(r"\1 ", line).replace("=1 st", "=1st")
    if "|" in line and line.count("]") != line.count("["):
        line = re.sub(r"(?<![A-Za-z'][0-9]{2})[\]{}]|\[(?=\d)", "|", line)  # rules that OCR took for brackets
    if "-" in line or "/" in line:
        line = _JOINED_COUNTS.sub(lambda run: re.sub("[-/]", " ", run[0]), line)
    if line.count("|") > 2 or "│" in line or line.count(" | ") == 2:
        line = re.sub("[|│]", "\t", line) if re.search(r"^\s*\||│|\|[^|]{1,9}\|[^|]{1,9}\||^\D+\|\D+\|", line) else line
    return _LEADERS.sub(lambda leader: " " * len(leader[0]), line) if "--" in line or "..." in line else line
