"""Headings that announce a rating list, a poll or a tournament, and those that end such a section."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import polars as pl

from dragonsteeth.readers.printed.header import header_roles
from dragonsteeth.readers.printed.lines import CELL_BREAK, plain

Topic = Literal["poll", "rating", "tournament"]

_TOPICS: dict[Topic, str] = {
    "poll": r"\bpolls?\b",
    "rating": r"\bratings?\b|\brankings\b|\branking list|dragons ?teeth|calhamer point|\bjdpr\b",
    "tournament": r"tournament|tourney|championship|[a-z]{3}con\b|\bwdc\b|final (?:results|standings|placings)"
    r"|diplomacy results",
}
_TOPIC = {topic: re.compile(words, re.I) for topic, words in _TOPICS.items()}
_ANY_TOPIC = f"(?i-u){'|'.join(_TOPICS.values())}"

_OTHER_GAMES = (
    r"sopwith|snowball|machiavelli|bingo|breaking away|railway rivals|by popular demand|acquire|scrabble|chess|bridge"
    r"|kingmaker|britannia|catan|settlers|civili[sz]ation|bourse|poker|backgammon|golf|tennis|soccer|football|cricket"
    r"|baseball|basketball|hockey|ncaa|nfl|nhl|nba|formula|grand prix|quiz|trivia|music|albums?|movies?|films?|beers?"
    r"|president(?:ial)?|election|tv|television"
)
_OTHER_GAME = re.compile(rf"\b(?:{_OTHER_GAMES})\b", re.I)
# For a line in lower case, after its line break.
_GAME_REPORT = re.compile(
    r"\n\W*(?:spring|summer|fall|autumn|winter) '?(?:19)?[0-3]\d\b|supply cent|turn(?<!\w.{4}) \d"
)
_NOT_A_TITLE = re.compile(
    r"^\W*\d{1,3}[.)]?\s|^[^(]*\b(?:director|champion|staff|schedule|lexicon|silicon|rubicon|falcon|beacon)\b", re.I
)
_HOBBY_POLL = re.compile(r"zine|\bgms?\b|game ?s?master|hobby|gaming|dip|player|variant|leeder|runestone|marco", re.I)
_ANNOUNCEMENT = re.compile(r"^(?:and )?here (?:are|is) ", re.I)
_FILLER = re.compile(
    r"\([^()]*\)|\b(?:results?|standings|placings|report|final|official|preliminary|overall|individual|current"
    r"|top (?:ten|twenty|\d+)|and such)\b(?: (?:of|from|for)\b)?",
    re.I,
)
_GENERIC = re.compile(r"\b(?:the|a|tournament|ratings?|rankings|list|system|polls?|country|players?|[ivx]+)\b|\W", re.I)
_SYSTEMS = {"dragons ?teeth": "DragonsTeeth", "calhamer point": "Calhamer points", "jdpr": "JDPR"}
_YEAR = re.compile(r"\b(?:19[6-9]|20\d)\d\b(?![ -]?[A-Z]{1,2}\b)")
_LONGEST_HEADING = 100


class Subject(NamedTuple):
    topic: Topic
    title: str | None  # None under a heading that names nothing, such as `Final results`
    year: int | None


def lines_on_topic(lines: pl.DataFrame) -> dict[int, list[int]]:
    """For each issue that has any, the places of the lines that might be headings. Most text goes no further."""
    on_topic = lines.filter(pl.col("line").str.contains(_ANY_TOPIC))
    return dict(on_topic.group_by("issue", maintain_order=True).agg("place").iter_rows())


def subject_at(lines: Sequence[str], place: int) -> Subject | None:
    """What the line announces, if it is a heading of the hobby's own."""
    if not (heading := _heading_in(lines[place])):
        return None
    topic = next((topic for topic, words in _TOPIC.items() if words.search(heading)), None)
    if not topic or _NOT_A_TITLE.search(heading) or _OTHER_GAME.search(heading):
        return None
    above = [text for line in lines[max(place - 2, 0) : place] if (text := plain(line))]
    if above and _OTHER_GAME.search(above[-1]) and (len(above[-1].split()) <= 3 or not _title(heading)):
        return None
    if above and above[-1].endswith(("'s", "’s")) and is_caption(above[-1]):
        heading = f"{above[-1]} {heading}"
    if topic == "poll" and not _HOBBY_POLL.search(" ".join([heading, *map(plain, lines[place + 1 : place + 4])])):
        return None
    nearby = [*above, *map(plain, lines[place + 1 : place + 5])] if topic == "tournament" else []
    return Subject(topic, _title(heading), year_in(" ".join([heading, *nearby])))


def ends_section(line: str, text: str) -> bool:
    """Whether the line, whose plain form is `text`, starts something else: an article, a game report, another game."""
    if len(text) > _LONGEST_HEADING:
        return False
    other_game = not text[:1].isdigit() and "\t" not in text and is_caption(text) and _OTHER_GAME.search(text)
    return bool(line.startswith("# ") or _GAME_REPORT.search(f"\n{text.lower()}") or other_game)


def is_caption(text: str) -> bool:
    """Whether the words are set as a title, not as a sentence."""
    words = [word for word in text.split() if len(word) > 3 and word[0].isalpha()]
    capitals = sum(word[0].isupper() for word in words)
    return len(text) <= _LONGEST_HEADING and (3 * capitals >= 2 * len(words) or len(text.split()) <= 3)


def year_in(text: str) -> int | None:
    return int(match[0]) if (match := _YEAR.search(text)) else None


def _heading_in(line: str) -> str:
    """The cell that names the subject, or a last sentence that leads up to a table; empty if the line has neither."""
    if line.rstrip().endswith((":", ";")):
        sentence = plain(line[-_LONGEST_HEADING:].rpartition(". ")[2])
        if "\t" not in sentence and len(sentence.split()) <= 12:
            return sentence
    if len(line) > 2 * _LONGEST_HEADING or header_roles(text := plain(line)):
        return ""
    cells = [cell for cell in CELL_BREAK.split(text) if any(words.search(cell) for words in _TOPIC.values())]
    heading = max(cells, key=lambda cell: _title(cell) is not None, default="")
    announces = (
        is_caption(_FILLER.sub("", heading))
        or line.startswith("#")
        or (_ANNOUNCEMENT.match(heading) and len(text.split()) <= 12)
    )
    return heading if announces and not re.match(r"\W*\d{1,3}\s", text) else ""


def _title(heading: str) -> str | None:
    if system := next((name for words, name in _SYSTEMS.items() if re.search(words, heading, re.I)), None):
        return system
    words = re.sub(r"\b(?:after|as of|at the end of)\b.*", "", _ANNOUNCEMENT.sub("", heading))
    parts = [part.strip(" -–·:;,.!*=") for part in re.split(r" [-–·] |: ", _FILLER.sub("", words))]
    title = " ".join(" ".join(part for part in parts if _GENERIC.sub("", part)).split())
    return re.sub(r"^(?:the +)+", "", title, flags=re.I) or None
