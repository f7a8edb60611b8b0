"""Headings that announce a rating list, a poll or a tournament, and those that end such a section."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import polars as pl

from dragonsteeth.hobby import events
from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.hobby.numbers import BOARDMAN_IN_TEXT
from dragonsteeth.hobby.variants import names_other_game
from dragonsteeth.readers.printed.header import header_roles
from dragonsteeth.readers.printed.lines import CELL_BREAK, plain
from dragonsteeth.readers.printed.table import Topic
from dragonsteeth.readers.zines.headings import season_heading
from dragonsteeth.readers.zines.lines import Kind

_TOPICS: dict[Topic, str] = {
    "poll": r"\bpolls?\b",
    "rating": r"\bratings?\b|\brankings\b|\branking list|dragons ?teeth|calhamer point|\bjdpr\b",
    "tournament": r"tournament|tourney|championship|(?:[a-z]{3}con|[a-z]{2}(?-i:Con))\b|\bwdc\b"
    r"|final (?:results|standings|placings)|diplomacy results",
}
_TOPIC = {topic: re.compile(words, re.I) for topic, words in _TOPICS.items()}
_RANK_HEADING = r"^[\t |*]*(?:rank(?:ing)?|place|pos(?:ition)?|#)[ .:*]*[\t|]"
_ANY_TOPIC = f"(?i-u){'|'.join(_TOPICS.values())}|{_RANK_HEADING}"

# Beside the other games that zines run, much else has polls and tournaments.
_OTHER_PASTIME = re.compile(
    r"\b(?:snowball|acquire|chess|bridge|britannia|catan|settlers|civili[sz]ation|bourse|poker|backgammon|golf|tennis"
    r"|soccer|football|cricket|baseball|basketball|hockey|ncaa|nfl|nhl|nba|formula|grand prix|quiz|trivia|music|albums?"
    r"|movies?|films?|beers?|president(?:ial)?|election|tv|television)\b",
    re.I,
)
_NOT_A_TITLE = re.compile(
    r"^\W*\d{1,3}[.)]?\s|://|^www\.|"
    r"^[^(]*\b(?:director|champions?|winner|teams?|ceremony|staff|schedule|lexicon|silicon|rubicon|falcon|beacon)\b",
    re.I,
)
_HOBBY_POLL = re.compile(r"zine|\bgms?\b|game ?s?master|hobby|gaming|dip|player|variant|leeder|runestone|marco", re.I)
_ANNOUNCEMENT = re.compile(r"^(?:and )?here (?:are|is) ", re.I)
_FILLER = re.compile(
    r"\([^()]*\)|\b(?:results?|standings|placings|report|final|official|preliminary|overall|individual|current|full|complete"
    r"|top (?:ten|twenty|\d+)|and such)\b(?: (?:of|from|for)\b)?",
    re.I,
)
_GENERIC = re.compile(
    r"\b(?:the|a|and|scores?|tournament|ratings?|rankings|list|system|polls?|country|players?|[ivx]+)\b|\W", re.I
)
_SYSTEMS = {"dragons ?teeth": "DragonsTeeth", "calhamer point": "Calhamer points", "jdpr": "JDPR"}
_DATE = re.compile(r"\bDates?:\s*([^\t]{2,28}\d\d)(?:\t|$)")
_LONGEST_HEADING = 100
_LINES_ABOUT_AN_EVENT = 5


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
    if not topic or _NOT_A_TITLE.search(heading) or _names_other_pastime(heading):
        return None
    above = next((text for line in reversed(lines[max(place - 2, 0) : place]) if (text := plain(line))), "")
    below = [plain(line) for line in lines[place + 1 : place + _LINES_ABOUT_AN_EVENT]]
    if above.endswith(("'s", "’s")) and is_caption(above):
        heading = f"{above} {heading}"
    if _is_outside_the_hobby(topic, heading, above, below):
        return None
    year = year_in(heading) or (_year_of_event([above, *below]) if topic == "tournament" else None)
    return Subject(topic, title_in(heading), year)


def _names_other_pastime(text: str) -> bool:
    return names_other_game(text) or bool(_OTHER_PASTIME.search(text))


def _is_outside_the_hobby(topic: Topic, heading: str, above: str, below: list[str]) -> bool:
    if _names_other_pastime(above) and (len(above.split()) <= 3 or not title_in(heading)):
        return True
    return topic == "poll" and not _HOBBY_POLL.search(" ".join([heading, *below[:3]]))


def _year_of_event(nearby: list[str]) -> int | None:
    """From its date where it states one. Sentences and rows of figures may speak of any year."""
    if dated := _DATE.search("\t".join(nearby)):
        with suppress(ValueError):
            return parse_date(dated[1], day_first=False).year
    return year_in(" ".join(text for text in nearby if is_caption(text) and not re.match(r"\d{1,3}\W", text)))


def ends_section(line: str, kind: Kind) -> bool:
    """Whether the line starts something else: an article or a game report."""
    if kind is Kind.ORDERS or len(text := plain(line)) > _LONGEST_HEADING:
        return kind is Kind.ORDERS
    of_a_game = kind is Kind.HEADING and (season_heading(text) is not None or "supply" in text.lower())
    return bool(line.startswith("# ") or re.search(r"(?i)\bturn \d", text) or (of_a_game and not header_roles(text)))


def heads_other_pastime(text: str) -> bool:
    return not text[:1].isdigit() and "\t" not in text and is_caption(text) and _names_other_pastime(text)


def is_caption(text: str) -> bool:
    """Whether the words are set as a title, not as a sentence."""
    words = [word for word in text.split() if len(word) > 3 and word[0].isalpha()]
    capitals = sum(word[0].isupper() for word in words)
    return len(text) <= _LONGEST_HEADING and (3 * capitals >= 2 * len(words) or len(text.split()) <= 3)


def year_in(text: str) -> int | None:
    return events.year_in(re.sub(BOARDMAN_IN_TEXT, "", text))


def _heading_in(line: str) -> str:
    """The cell that names the subject, or a last sentence that leads up to a table; empty if the line has neither."""
    if line.rstrip().endswith((":", ";")):
        sentence = plain(line[-_LONGEST_HEADING:].rpartition(". ")[2])
        if "\t" not in sentence and len(sentence.split()) <= 12:
            return sentence
    if len(line) > 2 * _LONGEST_HEADING or header_roles(text := plain(line)):
        return ""
    heading = _cell_on_topic(CELL_BREAK.split(text))
    announces = (
        is_caption(_FILLER.sub("", heading))
        or line.startswith("#")
        or (_ANNOUNCEMENT.match(heading) and len(text.split()) <= 12)
    )
    return heading if announces and not re.match(r"\W*\d{1,3}\s", text) else ""


def _cell_on_topic(cells: list[str]) -> str:
    """A label such as `Tournament Results` has the name in the next cell."""
    on_topic = [cell for cell in cells if any(words.search(cell) for words in _TOPIC.values())]
    heading = max(on_topic, key=lambda cell: title_in(cell) is not None, default="")
    if heading and not title_in(heading) and heading == cells[0] and cells[1:] and not cells[1].endswith(":"):
        return f"{heading}: {cells[1]}"
    return heading


def title_in(heading: str) -> str | None:
    """The name that a heading gives; None if it has only such words as `Final results`, or is part of a sentence."""
    if system := next((name for words, name in _SYSTEMS.items() if re.search(words, heading, re.I)), None):
        return system
    words = re.sub(r"\b(?:after|as of|at the end of)\b.*", "", _ANNOUNCEMENT.sub("", heading))
    parts = [part.strip(" -–·:;,.!*=") for part in re.split(r" [-–·]+ |: ", _FILLER.sub("", words))]
    title = " ".join(" ".join(part for part in parts if _GENERIC.sub("", part)).split())
    title = re.sub(r"^(?:the +)+", "", title, flags=re.I)
    return title if title and not re.match(r"[a-z]+ ", title) else None
