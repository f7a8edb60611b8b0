"""Clear a line of the typography that stands between its words and figures."""

import re

_MARKUP = re.compile(r"\*\*(?=\w)(?!\d+\b)|(?<=[A-Za-z:).])\*\*|__| ?</?sup>|</?[bi]>")
_FOOTNOTE = re.compile(r"\s*(?:\*|\d[.)])\s+(?:Resigned|Dropped|Replaced|NMR|Took|Standby|Civil)")
_BULLET = re.compile(r"\s*(?:[-*•>]|\d[.)])\s+(?=[A-Z*])")
_PICTURES = re.compile("[\U0001f000-\U0001faff\ufe0f]+ ?")
_FIELD = re.compile(
    r"^ *(?:Players?: +(?=[A-Z][a-z]+ [A-Z][a-z])|Cent(?:er|re)(?:s| counts): (?=[2-6],? \d))"
    r"|^ +Result: +(?=(?i:won|drew|(?:\w+-way )?draw|survived|eliminated)(?: \w*\d+)?\s*$)"
)
_QUOTED = re.compile(r"^(?:> ?)+")
_ADJUSTMENT = re.compile(r"\((?<=\d\()[+-]?\d\d?\)|\((?<=\d \()[+-]\d\)")
_DATED_COUNTS = re.compile(r"(?:19|')?01 ?[-:=] ?\d(?:[,; ]+(?:19|')?\d\d ?[-:=] ?\d\d?\b)+\.?")
_FIRST_OF_PLAYERS = re.compile(r"\s*[A-Za-z-]+:? +1\. [A-Z]")
_YEAR_OF_COUNTS = re.compile(r"(?i)\W*19[0-4]\d(?:[\s|]+(?:\d\d?|out|-+)){3,8}[\s|]*")
_GLUED = re.compile(r"[A-Z][A-Za-z]{2,6}(?=\d{3})")
# Tesseract sees two zeros in one, brackets around it, and brackets in the rules of a table.
_DOUBLED_ZERO = re.compile(r"[OQ@0](?:(?<!0)0|(?<=0)[OQ@]|(?<=Q)@)(?=[1-9]\b)(?<![0-9]..)")
_BRACKETED_ZERO = re.compile(r"[(I][0Oceo]\)(?<=[\s].{3})(?!\S)")
_MISREAD_RULES = re.compile(r"\d ?[\]{}] ?[\d|]{1,2}[ \t]?[\]\[{}|/]|\|[\]{}]|[\]{}]\|")
_RULE = re.compile(r"[|{}]|(?<![A-Za-z])[\]\[/;](?![A-Za-z]{2})")
_LEADERS = re.compile(r"\.{3,}|(?<=\w)-{2,}(?=\d)|^-+(?=\d)")
_JOINT = re.compile(r"[-/] *\d")
_JOINED_COUNTS = re.compile(
    r"\w(?:[-/]{1,4} ?\d\d?\*?){3,}(?![\d/])|(?<=[A-Za-z:)] )\d\d?(?: +- +\d\d?\*?){3,}"
    r"|(?<=[A-Za-z:)] )[2-6](?:-\d)?-0$"
)


def tidy(line: str) -> str:
    """Without markup and leaders, and with tabs between the cells of a table."""
    return _with_cells_apart(_without_markup(line))


def _without_markup(line: str) -> str:
    line = line.replace("\xa0", " ")
    if (bullet := _BULLET.match(line)) and not _FOOTNOTE.match(line):
        line = line[bullet.end() :]
    if "**" in line or "__" in line or "<" in line:
        line = _MARKUP.sub("", line)
    line = _ADJUSTMENT.sub(lambda builds: " " * len(builds[0]), _QUOTED.sub("", _FIELD.sub("", line)))
    return line if line.isascii() else _PICTURES.sub("", line)


def _with_cells_apart(line: str) -> str:
    if "out" in line.lower() and _YEAR_OF_COUNTS.fullmatch(line):
        line = re.sub("(?i)out", "  0", line)
    if "02" in line:
        line = _DATED_COUNTS.sub(lambda run: " ".join(re.findall(r"\d\d ?[-:=] ?(\d+)", run[0])), line)
    if " 1. " in line and _FIRST_OF_PLAYERS.match(line):
        line = re.sub(r" \d\. ", "  ; ", line.replace(" 1. ", " "))
    if glued := _GLUED.match(line):
        line = f"{glued[0]} {line[glued.end() :]}"
    line = _BRACKETED_ZERO.sub("0", _DOUBLED_ZERO.sub("0", line.replace("=1 st", "=1st")))
    if ("]" in line or "{" in line or "}" in line) and _MISREAD_RULES.search(line):
        line = _RULE.sub(" ", line).replace("\t", " ")
    if _JOINT.search(line):
        line = _JOINED_COUNTS.sub(lambda run: re.sub("[-/]", " ", run[0]), line)
    if line.count("|") > 2 or "│" in line or line.count(" | ") == 2:
        line = re.sub("[|│]", "\t", line) if re.search(r"^\s*\||│|\|[^|]{1,9}\|[^|]{1,9}\||^\D+\|\D+\|", line) else line
    return _LEADERS.sub(lambda leader: " " * len(leader[0]), line) if "--" in line or "..." in line else line
