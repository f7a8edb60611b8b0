"""Players as running text names them: `Ann Ode (Austria)`, `Austria was played by Ann Ode`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dragonsteeth.hobby.powers import POWER_SPELLINGS, POWERS
from dragonsteeth.readers.zines.endgame.notes import When, fate_spelled, part_of_year

POWER = rf"(?i:austria[- /]hungary|{'|'.join(POWERS)})\b"
_WORD = rf"(?!{POWER}|(?:The|After|When|In|By|And|But|Then|Both|Spring|Summer|Fall|Autumn|Winter)\b)[A-Z][\w'’-]+"
NAME = rf"\b{_WORD}(?: (?:[A-Z]\. |(?:van|von|de|der) )*{_WORD}){{0,2}}"

_YEAR = re.compile(r"\b19[0-4]\d\b")
_DATE = re.compile(r"\b(?:((?i:spring|summer|fall|autumn|winter))(?: of)? |([SUFAW]))['’]?(?:19)?([0-4]\d)\b")

_NAMES = rf"(?={_WORD} (?:[A-Z]|v[ao]n |de)){NAME}(?:(?: ?/ ?| and |,? then ){NAME})*"
_TOLD = re.compile(
    rf"(?P<bracketed>{_NAMES}) \((?P<in_brackets>{POWER})(?!\):)"
    rf"|(?P<playing>{_NAMES}),? (?:as|played|playing|(?:has )?won(?: \w+){{0,2}} (?:for|as|with)) (?P<played>{POWER})"
    rf"|\b(?P<power>{POWER}),? (?:was )?(?:(?:played|led|run|started|held) )?by (?P<by>{_NAMES})"
)
_HINT = re.compile(rf"\({POWER}|as (?<= as ){POWER}|play(?:ed|ing) {POWER}|by (?<= by )[A-Z]")
_CAPTION = re.compile(r"(\w+):")
_SENTENCE_END = re.compile(r"(?<=[\w)]{2})[.!?](?: |$)|\n")


def names_players(line: str) -> int:
    """How many players the line introduces in running text."""
    return len(_TOLD.findall(line)) if _HINT.search(line) and not re.search(r"\d\s+\d", line) else 0


def has_date(text: str) -> bool:
    return bool(_DATE.search(text) or _YEAR.search(text))


def only_date(text: str) -> When | None:
    """The season or year of the game that the text gives, unless it gives several."""
    dates = {When(1900 + int(year), part_of_year(word or letter)) for word, letter, year in _DATE.findall(text)}
    dates = dates or {When(int(year)) for year in _YEAR.findall(text)}
    return dates.pop() if len(dates) == 1 else None


def unwrapped(text: str) -> str:
    """Without the line breaks that fall within a sentence."""
    lines = [line.strip() for line in text.split("\n")]
    joints = (" " if _runs_on(line, following) else "\n" for line, following in pairwise([*lines, ""]))
    return "".join(line + joint for line, joint in zip(lines, joints, strict=True))


def _runs_on(line: str, following: str) -> bool:
    opens_note = re.match(rf"[*†‡+#\[]|\((?!{POWER})|[\w ()]{{1,30}}:|$", following)
    return not opens_note and (following[0].islower() or (len(line) > 55 and line[-1] not in ".!?:"))


def players_told(text: str) -> Iterator[tuple[str, str, str]]:
    """The power, its player, and their note: the caption of the line and the sentence up to the next player."""
    text = unwrapped(text)
    for told, following in pairwise([*_TOLD.finditer(text), None]):
        if told and not re.search(r"(?:replac\w+|over|from|for|by) $", text[max(told.start() - 12, 0) : told.start()]):
            stop = following.start() if following else len(text)
            rest = text[told.end() : end.start() if (end := _SENTENCE_END.search(text, told.end(), stop)) else stop]
            power = POWER_SPELLINGS[(told["in_brackets"] or told["played"] or told["power"]).lower()]
            caption = _CAPTION.match(text, text.rfind("\n", 0, told.start()) + 1)
            fate = f"{caption[1].lower()} " if caption and fate_spelled(caption[1]) else ""
            note = f"({fate}{rest}" if told["bracketed"] else f"{fate}{rest}"
            yield power, told["bracketed"] or told["playing"] or told["by"], note
