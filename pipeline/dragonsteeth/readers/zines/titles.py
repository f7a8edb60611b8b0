"""What a line above a report says of its game."""

import re

from dragonsteeth.hobby.glyphs import DIGIT_LIKE, digit_like, number_like
from dragonsteeth.hobby.numbers import game_number, with_centuries
from dragonsteeth.hobby.seasons import PART_OF_YEAR
from dragonsteeth.hobby.variants import variant_named, without_kind
from dragonsteeth.readers.zines.terms import DAY, MONTH, power_spelled

NUMBER = re.compile(
    rf"(?<![\w'])({digit_like('1')}[9g]{digit_like('6789')}|2{digit_like('0')}{DIGIT_LIKE})({DIGIT_LIKE})([ -]?)"
    r"((?:[A-Z]{1,2}0|[A-Z]{1,3})(?:[ /]?[a-z]{2}\d{2,3})?|(?<=\d)[a-z]{1,3})(?![\w'])"
)
BOARD = re.compile(
    r"(?i)\b(?:round|rd\.?|r) ?#?(\d+|one|two|three|four)\W{0,3}(?:board|table|bd\.?|b) ?#?(\d+|[A-Z]\b|one|two|three)"
)
_NO_GAME = re.compile(rf"(?i)due date|deadline|\b{MONTH},? (?:{DAY},? )?\d{{4}}")
_CAPTION = re.compile(
    r"(?i)\b(?:(?:the )?(?:final )?(?:supply[ -])?(?:cent(?:er|re)s?|s\.?c\.?s?|supply)(?: (?:chart|count|history"
    r"|table)s?)?"
    r"|end[ -]?(?:of[ -])?game(?: (?:report|summary|statistics|stats|statements?))?(?: for)?|game (?:end )?"
    r"(?:report|summary|over|end)"
    r"|final (?:report|results?|standings|stat\w+)(?: for)?|summary|wrap-?up"
    r"|(?:regular|standard|postal) (?:diplomacy|dip)|(?:the )?players"
    r"|finis|eog|egs"
    r"|boardman(?: number| no\.?)?|miller(?: number)?|country(?:/player)?|power|player|year|results?|totals?|chart"
    r"|press|cast)\b(?! [a-z])"
)
_NEXT_FIELD = r"(?i:zine|start|date|end|game|result|supply|final|players)\w*\b|The\b|\w+:"
_GM = re.compile(  # `GM: Gil Vane`, `GMed by Gil Vane`
    r"\b(?:G\.?M\.?s?|(?i:games? ?master))(?:'?e?d by | was | is |\s*[:=-]\s*|\s+)"
    rf"((?:[A-Z]\.|[A-Z][\w'’-]*)(?: (?!{_NEXT_FIELD})(?:[A-Z]\.|[A-Z][\w'’-]*)){{1,2}})"
)
_MASTHEAD = re.compile(rf"{_NO_GAME.pattern}|\bissue \d|\w #\d+ *(?:$|[-(,])")
_SET_OFF = re.compile(rf"^#|^[\"“].*(?:Dip|Report|{PART_OF_YEAR} \d{{4}})")
_FIELD = re.compile(
    r"(?i)\b(?:g\.?m\b|games?master|zine:|date |started|finished|ended|completed|commentator|notes?:|result:).*"
)
_NO_NAME = re.compile(
    r"(?i)\b(?:draws?|drawn|wins?|winner|won|declared|concession|conceded|victory"
    rf"|{PART_OF_YEAR} '?\d+)\b"
    r"|[=@]|\d\s+\d|^\w/\w\b"
)


def gm_named(text: str) -> str | None:
    """The first GM that the text credits."""
    if not (match := _GM.search(text)):
        return None
    return match[1].title() if match[1].isupper() else match[1]


def opens_report(text: str) -> bool:
    """Whether the line is the title of a game, and so parts one report from the next."""
    is_caption = re.match(r"(?i)\W*(?:final )?(?:supply|cent|s\.?c)", text)
    return len(text) < 160 and not is_caption and bool(number_in(text) or BOARD.search(text))


def opens_with_number(text: str) -> bool:
    """Whether a title runs on into its paragraph."""
    number = NUMBER.search(text, 0, 50)
    return (
        number is not None
        and not re.search(r"\b[a-z]{2}", text[: number.start()])
        and text[number.end() :][:1] in ".:)"
    )


def is_set_off(text: str) -> bool:
    """Whether the line is marked as a title, although it may have no number."""
    return len(text) < 120 and bool(_SET_OFF.search(text) or (variant_named(text) and name_in(text)))


def is_illegible(title: str) -> bool:
    """A quotation that never closes, or stray characters in the title of a report."""
    strays = len(re.findall(r"(?<![\w'’.#/-])[B-HJ-Zb-z\d](?![\w'’./-])", title))
    spoilt = title.count("“") > title.count("”") or (strays > 1 and bool(re.search(r"(?i)game report", title)))
    return spoilt and not number_in(title)


def number_in(text: str) -> str | None:
    """The first game number, in its usual spelling, although it be misread or lack its century."""
    text = with_centuries(text)
    for match in NUMBER.finditer(text):
        dated = match[3] == " " and _NO_GAME.search(text[max(match.start() - 22, 0) : match.end(2)])
        letters = re.sub("^([A-Z]+)0", r"\1O", match[4])
        number = game_number(f"{number_like(match[1] + match[2])}{letters}")
        if number and not dated and match[3] + match[4] not in ("s", " GM"):
            return number
    return None


def name_in(text: str) -> str | None:
    """The game's name, if the line reads like a title."""
    if quoted := re.search(r"(?:[\"“]|``)([^\"“”]{2,50}?),?(?:[\"”]|'')", text[:120]):
        return " ".join(quoted[1].split()) if len(text) < 120 or number_in(text) else None
    line = _FIELD.sub("", with_centuries(text))
    if len(line) > 120 or is_illegible(line) or (_is_other_matter(line) and not number_in(line)):
        return None
    line = _CAPTION.sub(":", re.sub(r"(?i)^\W*(?:game(?: name)?|name):", "", NUMBER.sub(":", line)))
    line = f"{without_kind(line)}:{line}"  # the variant is the name only of a game that has no other
    parts = [part.strip(" #*=_,.-–—") for part in re.split(r"[:()\[\]\t]| [-–—]+ |, (?=(?:[\w ]+ )?Dip)", line)]
    names = [part for part in parts if _reads_like_name(part, loosely=bool(number_in(text)))]
    return names[0] if names else None


def _is_other_matter(line: str) -> bool:
    """A masthead, a result, a list of people, a sentence or an order."""
    is_prose = line.count(",") > 2 or re.search(r"[a-z]{3}\.$|^[AF] \w{3}\b", line)
    return bool(is_prose or _MASTHEAD.search(line) or _NO_NAME.search(line))


def _reads_like_name(text: str, loosely: bool) -> bool:
    words = re.findall(r"[^\W\d_][\w'’]*", text)
    long_words = [word for word in words if len(word) > 3]
    capitalised = loosely or all(word[0].isupper() for word in long_words)
    plain = text.lower() not in ("game", "diplomacy", "diplomacy game", "final", "the", "none") and not _NO_NAME.search(
        text
    )
    if "   " in text or all(power_spelled(word) for word in words):  # a row of a table, or the winners
        return False
    return 0 < len(words) <= 8 and len(text) > 2 and text[0].isupper() and capitalised and plain
