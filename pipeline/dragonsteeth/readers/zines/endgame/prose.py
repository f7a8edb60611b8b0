"""Players as running text names them: `Ann Ode (Austria)`, `Austria was played by Ann Ode`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dragonsteeth.hobby.powers import POWER, POWER_SPELLINGS
from dragonsteeth.readers.zines.clauses import unwrapped
from dragonsteeth.readers.zines.names import FULL_NAME, NAME
from dragonsteeth.readers.zines.terms import fate_spelled

_NAMES = rf"(?={FULL_NAME}){NAME}(?:(?: ?/ ?| and |,? then ){NAME})*"
_TOLD = re.compile(
    rf"(?P<bracketed>{_NAMES}) \((?P<in_brackets>{POWER}\b)(?!\):)"
    rf"|(?P<playing>{_NAMES}),? (?:as|played|playing|(?:has )?won(?: \w+){{0,2}} (?:for|as|with)) (?P<played>{POWER}\b)"
    rf"|\b(?P<power>{POWER}\b),? (?:was )?(?:(?:played|led|run|started|held) )?by (?P<by>{_NAMES})"
)
_HINT = re.compile(rf"\({POWER}\b|as (?<= as ){POWER}\b|play(?:ed|ing) {POWER}\b|by (?<= by )[A-Z]")
_CAPTION = re.compile(r"(\w+):")
_SENTENCE_END = re.compile(r"(?<=[\w)]{2})[.!?](?: |$)|\n")


def names_players(line: str) -> int:
    """How many players the line introduces in running text."""
    return len(_TOLD.findall(line)) if _HINT.search(line) and not re.search(r"\d\s+\d", line) else 0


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
