"""Chains that name a standby first, as `Bo Lind (replaced Ann Ode, S03)`, put in playing order."""

import re

from dragonsteeth.readers.zines.names import NAME

_TOOK_OVER = r"(?:replac(?:ed|ing)|(?:took over|standby|sub) (?:from|for)) "
_IN_BRACKETS = rf" ?[(\[](?:who )?(?:ex[- ]|formerly |originally |{_TOOK_OVER}|for |vice )"
_LEAVER = rf"(?=[A-Z][a-z'’])({NAME})"
_HINT = re.compile(r"(?:ex|formerly|originally|replaced|replacing|from|for|vice)[- ][A-Z]")
_BRACKETED = re.compile(rf"^\W*({NAME}){_IN_BRACKETS}{_LEAVER}([^()\[\]]*)[)\]]")
# Without brackets, `Ann Ode, replaced Bo Lind` may be short for `replaced by`, so it takes a `who`.
_OWN_NOTE = r"(?:[^A-Z]|\b(?:Spring|Fall|Autumn|Winter|[SFAW](?=['\d]))){0,60}?"
_RUN_ON = re.compile(
    rf"^\W*(?:\d\w*\W+)?({NAME})({_OWN_NOTE})[,;] (?:who {_TOOK_OVER}|{_TOOK_OVER}(?={NAME}, who )){_LEAVER}(.*)"
)
_LONGEST_CHAIN = 6


def in_playing_order(text: str, room: int = _LONGEST_CHAIN) -> str:
    if not room or not _HINT.search(text):
        return text
    if told := _BRACKETED.match(text):
        standby, leaver, note = told.groups()
        return f"{_replaced(leaver, note, room)}, {standby}{text[told.end() :]}"
    if told := _RUN_ON.match(text):
        standby, own_note, leaver, note = told.groups()
        return f"{_replaced(leaver, note, room)}, {standby} {own_note}"
    return text


def _replaced(leaver: str, note: str, room: int) -> str:
    """The note may go on to tell whom the leaver had replaced in turn."""
    unclosed = f"{leaver} (replaced {note}"
    return (in_playing_order(unclosed, room - 1) if " who " in note else unclosed) + ")"
