"""The Markdown that OCR programs write, as plain text on the same lines. Headings keep their `#`."""

import re
import tomllib
from collections import Counter
from html import unescape

from dragonsteeth.documents.html import raised, struck_out

_DATA_SUFFIXES = (".csv", ".tsv", ".toml")
_RULE = re.compile(r"\|[ :]*-{3}[-|: ]*$", re.M)
_BOLD = re.compile(r"\*\*(?<![\w*]\*\*)(?=[^\s*])((?:[^*\n]|\*(?!\*)){1,500}?)(?<=\S)\*\*(?!\d)")
# A star beside a figure marks a unit short, so emphasis opens on a letter.
_ITALIC = re.compile(r"\*(?<![\w*\\]\*)((?:[^\W\d]|[\"“(\[])[^*\n]{0,2000})(?<=[^\s\\])\*(?![\w*])")
_STRUCK = re.compile(r"~~([^~\n]{1,500})~~|<(?:s|del|strike)>([^<\n]{1,500})</\w+>")
_RAISED = re.compile(r"<sup>(\d)</sup>")
_TAG = re.compile(r"</?(?:[biu]|em|strong|su[bp]|a|span|mark)(?: \w+=[^<>\n]{0,300})?>")
_LINK = re.compile(r"\[([^\[\]\n]{0,300})\]\((?:https?:|mailto:|#)[^()\s]{0,500}\)")
_ESCAPE = re.compile(r"\\([*$_#|\[\]().+-])")
_ENTITY = re.compile(r"&(?:amp|lt|gt|nbsp|quot|#\d{1,5});")
_PIPE_ROW = re.compile(r"^ *\|(.*)\| *$", re.M)
_PIPE = re.compile(r"(?<!\\)\|")
_BOLD_WORDS = re.compile(r"\*\*\w[^*\n]{0,200}\*\*(?!\*)")


def is_markdown(source: str, text: str) -> bool:
    """Data files are never Markdown, whatever marks their cells and comments hold."""
    if source.lower().endswith(_DATA_SUFFIXES):
        return False
    marked = any(mark.search(text) for mark in (_RULE, _BOLD_WORDS, _ITALIC, _STRUCK, _TAG))
    return marked and not _is_delimited(text) and not _is_toml(text)


def markdown_text(text: str) -> str:
    text = _STRUCK.sub(lambda struck: struck_out(struck[1] or struck[2]), text)
    text = _RAISED.sub(lambda number: raised(number[1]), text)
    text = _ITALIC.sub(r"\1", _BOLD.sub(r"\1", _LINK.sub(r"\1", _TAG.sub("", text))))
    text = _PIPE_ROW.sub(_cells, text) if "|" in text else text
    return _ENTITY.sub(lambda entity: unescape(entity[0]).replace("\n", " "), _ESCAPE.sub(r"\1", text))


def _cells(row: re.Match[str]) -> str:
    if _RULE.match(row[0].lstrip()):
        return ""
    return "\t".join(cell.replace("<br>", " ").strip() for cell in _PIPE.split(row[1]))


def _is_delimited(text: str) -> bool:
    lines = [line for line in text[:20_000].split("\n") if line]
    widths = Counter((mark, count) for line in lines for mark in ",;\t" if (count := line.count(mark)) >= 2)
    return 2 * max(widths.values(), default=0) > len(lines)


def _is_toml(text: str) -> bool:
    try:
        return bool(tomllib.loads(text))
    except tomllib.TOMLDecodeError, RecursionError:
        return False
