"""A chain of players: `Ann Ode (res S03); Bo Lind (won)`, however it is punctuated."""

import re
from dataclasses import dataclass, field

from dragonsteeth.hobby.seasons import WINTER
from dragonsteeth.hobby.vocabulary import EXITS, RESULTS, any_of
from dragonsteeth.readers.zines.endgame.succession import in_playing_order
from dragonsteeth.readers.zines.names import PARTICLES, SUFFIXES
from dragonsteeth.readers.zines.results import draw_size, without_draw_size
from dragonsteeth.readers.zines.terms import (
    FATES,
    When,
    fate_like,
    fate_spelled,
    part_of_year,
    power_in_prose,
    when_spelled,
)

_TOKEN = re.compile(r"=?[\w'’‘`$?|][\w'’‘`$?|.=!]*(?:-(?![A-Z]?'?\d)\w[\w'’.]*)*|[()\[\]{},;/:>→\t&+]")
_EMAIL = re.compile(r"\S{1,60}@\S{1,60}")
_NOISE = re.compile(
    r"\(\s*\d+(?:\.\d+)?\)|\(has [^)]*\)?|\b\d+\.\d+\b|(?:-\d|(?<=[a-z])\d| \d)?[- (]TD\b\)?"
    r"|(?<=[a-z])-\d\b|\bBEST \w+|[¹²³⁴]"
)
_UNIT = r"[ -]?(?:supply )?(?:cent(?:er|re)s?|scs?|dots?|ctrs?)\b"
_CENTERS = re.compile(rf"(?i)\b(\d\d?){_UNIT}|\b(?:with|on) (\d\d?)\b(?:{_UNIT})?")
_CENTER_LIST = re.compile(r":\s*(?:Home\b|none\b|[A-Za-z]{3}(?:, ?[A-Za-z]{3}\b|\s+\(has))")
_PLAINER = {phrase: fate for phrase, fate in FATES.items() if re.search("[ /]", phrase)} | {
    **dict.fromkeys(("shared the ", "by nobody", "without notice", "missed two moves and "), ""),
    "in the draw": "draw",
    "voted the win": "won",
}
_PHRASE = re.compile(rf"(?i)\b{any_of(_PLAINER)}\b")
_NEXT_COLUMN = re.compile(r"(\w [A-Z][\w'’-]+) {2,}(?=[A-Z]\w+ [A-Z])")
_EMPTY_CELLS = re.compile("\t\t+")
_ZERO_FOR_O = re.compile(r"0(?:(?<=[A-Za-z]0)|(?=[a-z]))")
_LAST_STOP = re.compile(r"\.(?<=\w{3}\.)$")
_PLACING = re.compile(r"=?\d(?:st|nd|rd|th)=?|\d=|=\d")
_SUFFIXES = {suffix + stop for suffix in SUFFIXES for stop in ("", ".")}
_PUNCTUATION = set("()[]{},;/:>\t&+")
_FILLERS = {
    *("in", "on", "at", "by", "of", "to", "then", "and", "away", "over", "after", "with", "civil", "a", "an", "as"),
    *("was", "into", "went", "who", "when", "for", "due", "played", "player", "shared", "voted", "conceded"),
    *("concession", "thereafter", "onwards", "onward"),
}
_NO_NAMES = {"the", "game", "best", "final", "supply", "this", "result", "centers", "centres", "players", "year", "end"}
_ALSO_NAMES = {
    *("Drew", "Dr", "Dr.", "Won", "Win", "Victor", "Eli", "Sur", "Til", "Till", "Solo", "Winner", "Lost", "Dias"),
}


@dataclass
class Player:
    words: list[str] = field(default_factory=list)
    fates: dict[str, When | None] = field(default_factory=dict)
    garbled: str | None = None  # a note that could not be read
    stood_in: bool = False  # called a standby, as against merely dated
    only_missed: bool = False  # a missed move is all that speaks for the drop

    @property
    def name(self) -> str | None:
        name = _ZERO_FOR_O.sub("o", " ".join(self.words))
        return _LAST_STOP.sub("", name) if name.strip("?") else None

    @property
    def exit(self) -> str | None:
        return next((fate for fate in ("excused", "dropped", "resigned", "replaced") if fate in self.fates), None)

    @property
    def result(self) -> str | None:
        return next((fate for fate in RESULTS if fate in self.fates), None)


@dataclass
class Chain:
    players: list[Player] = field(default_factory=list)
    centers: int | None = None
    draw_size: int | None = None
    prose: bool = False  # it ran on into a sentence
    unread: str = ""  # that sentence

    @property
    def named(self) -> bool:
        return any(player.words for player in self.players)

    @property
    def result(self) -> str | None:
        return next((player.result for player in reversed(self.players) if player.result), None)

    @property
    def ended(self) -> When | None:
        return next((player.fates[player.result] for player in reversed(self.players) if player.result), None)


def read_chain(text: str) -> Chain:
    text = _EMPTY_CELLS.sub("\t", text[:600])
    if centers_listed := _CENTER_LIST.search(text):
        text = text[: centers_listed.start()] + " won" * bool(re.search(r"(?i)\bwins?\b", text))
    text = _NEXT_COLUMN.sub(r"\1\t", text) if "  " in text else text
    text = _NOISE.sub(" ", _EMAIL.sub(" ", text) if "@" in text else text).replace(" of 19", " 19")
    text = _PHRASE.sub(lambda words: _PLAINER[words[0].lower().replace("’", "'")], in_playing_order(text))
    centers = _CENTERS.search(text)
    chain = Chain(centers=int(centers[1] or centers[2]) if centers else None, draw_size=draw_size(text))
    if centers or chain.draw_size:
        text = _CENTERS.sub(" ", without_draw_size(text))
    _ChainReader(chain, _TOKEN.findall(text)).read()
    if chain.draw_size and chain.named and not (chain.result or chain.prose or chain.players[-1].exit):
        chain.players[-1].fates["draw"] = None  # a bare `2-way`
    if len(chain.players) == 2 and chain.players[0].words == chain.players[1].words and not chain.players[0].fates:
        del chain.players[0]  # under both `Started by` and `Finished by`
    return chain


class _ChainReader:
    def __init__(self, chain: Chain, tokens: list[str]) -> None:
        self.chain, self.tokens, self.place = chain, [*tokens, "", "", ""], 0
        self.naming = False  # the last token was part of a name
        self.fate: str | None = None  # the fate that the next date belongs to

    def read(self) -> None:
        while (token := self.tokens[self.place]) and not self.chain.prose:
            if token in _PUNCTUATION or not (self._read_date() or self._read_fate(token)):
                self._read_word(token)
            self.place += 1
        self.chain.unread = " ".join(self.tokens[self.place - 1 :]).strip() if self.chain.prose else ""

    @property
    def player(self) -> Player:
        if not self.chain.players:
            self.chain.players.append(Player())
        return self.chain.players[-1]

    def _date_at(self, place: int, expected: bool = False) -> tuple[When, int] | None:
        """A date and its number of tokens."""
        if self.tokens[place] in _PUNCTUATION:
            return None
        first, second = self.tokens[place].rstrip(".!"), self.tokens[place + 1].rstrip(".!")
        expected = expected or bool(self.fate)
        part = WINTER if first.lower() == "win" and self.fate else part_of_year(first) if first else None
        if part is not None and (when := when_spelled(second)) and (expected or not second.isalpha()):
            return When(when.year, part), 2
        when = when_spelled(first)
        if first.isalpha():
            return (when, 1) if when and expected and first.isupper() else None
        return (when, 1) if when and (expected or len(first) > 2 or first[0] == "0") else None

    def _read_date(self) -> bool:
        if not (found := self._date_at(self.place)):
            return False
        fates = self.player.fates
        fate = self.fate or ("joined" if "joined" not in fates and not fates else "replaced")
        word = self.tokens[self.place - 1]
        when = found[0].as_told(word) if fate in EXITS or word.lower() == "before" else found[0]
        if when and not fates.get(fate) and not (self.player.result and not self.fate):
            fates[fate] = when
        self.place, self.naming, self.fate = self.place + found[1] - 1, False, None
        return True

    def _read_fate(self, token: str) -> bool:
        following, before = self.tokens[self.place + 1], self.tokens[self.place - 1]
        dated = self._date_at(self.place + 1, expected=before in ("(", "[") and bool(self.player.words)) is not None
        in_note = before in ("(", "[") and bool(self.player.words) and (dated or following in (")", "]", ","))
        if token.lower() in _FILLERS or token.lower() in PARTICLES or (token in _SUFFIXES and not dated):
            return False
        slip = (
            in_note
            or (token.islower() and (bool(self.player.words) or not following.isalpha()))
            or (dated and (not self.naming or len(self.player.words) > 1))
            or (len(token) > 7 and not self.naming)
        )
        fate = fate_like(token) if slip and token.lower() not in _NO_NAMES else fate_spelled(token)
        if not fate or (
            token.title() in _ALSO_NAMES and not token.islower() and not dated and self._within_name(following)
        ):
            return False
        self._note_missed_move(token, fate)
        self._note(fate)
        return True

    def _within_name(self, following: str) -> bool:
        starts_name = following[:1].isupper() and not fate_spelled(following) and len(following) > 1 and not self.naming
        return starts_name or (self.naming and len(self.player.words) == 1)

    def _note_missed_move(self, token: str, fate: str) -> None:
        """`NMR F03` stands for the drop only until a note tells the real exit."""
        if token.lower().startswith("nmr") and self.tokens[self.place + 1].lower() != "out":
            self.player.only_missed = self.player.only_missed or not self.player.exit
        elif self.player.only_missed and fate in EXITS and fate != "replaced":
            self.player.only_missed = False
            if fate != "dropped" or self._date_at(self.place + 1):
                del self.player.fates["dropped"]

    def _note(self, fate: str) -> None:
        if fate == "out" and self.tokens[self.place - 1].lower().startswith(("drop", "nmr")):
            return
        if fate == "joined" and self.player.exit and self.tokens[self.place - 1] in (",", ";") and self._name_follows():
            self.chain.players.append(Player())
        if fate == "vacant" and self.player.words:
            if not self.player.exit and self._date_at(self.place + 1):
                fate = "dropped"
            else:
                self.chain.players.append(Player())
        fates = self.player.fates
        dated_first = self.place > 0 and when_spelled(self.tokens[self.place - 1]) and list(fates) == ["joined"]
        fates.setdefault(fate, fates.pop("joined") if dated_first else None)
        self.naming, self.fate = False, fate
        self.player.stood_in = self.player.stood_in or (fate == "joined" and self.tokens[self.place].lower() != "from")

    def _name_follows(self) -> bool:
        return self.tokens[self.place + 1].istitle() and not self._date_at(self.place + 1)

    def _read_word(self, token: str) -> None:
        lower, words = token.lower(), self.player.words
        if token in _SUFFIXES and words and not self.player.fates:
            words[-1] += "," * (self.tokens[self.place - 1] == ",")
            words.append(token)
        elif not (token[0].isalnum() or token[0] in "?$|") or lower in _FILLERS or lower == "before" or token.isdigit():
            self.naming = self.naming and (token == "A" or (token == "\t" and len(words) == 1))
            words.extend([token] * (self.naming and token == "A"))
            self.fate = None if token in (";", ")") else self.fate
        elif lower in _NO_NAMES or (power_in_prose(token) and len(token) > 4 and not (self.naming and len(words) == 1)):
            self.chain.prose = True
        elif self._is_spoilt_note(token):
            self.player.garbled = token
        elif not token[0].islower() or lower in PARTICLES or (self.naming and len(words) == 1) or not words:
            self._read_name(token)
        else:
            self.chain.prose = True

    def _is_spoilt_note(self, token: str) -> bool:
        if self.naming or not self.player.words or re.fullmatch(f"{_PLACING.pattern}|[AEFGIRT]{{2,7}}", token):
            return False
        following = self.tokens[self.place + 1]
        alone = self.tokens[self.place - 1] in ("(", "[") and following in (")", "]") and not self.player.fates
        undated = self.fate in EXITS and any(map(str.isdigit, token))
        return alone or undated or (self._date_at(self.place + 1) is not None and not self.player.exit)

    def _read_name(self, token: str) -> None:
        if _PLACING.fullmatch(token) or (self.fate == "draw" and re.fullmatch("[AEFGIRT]+", token)):
            return
        if not self.naming and (self.player.words or "vacant" in self.player.fates):
            if self.player.result:
                self.chain.prose = True
                return
            self.chain.players.append(Player())
        self.player.words.append(token)
        self.naming, self.fate = True, None
        self.chain.prose = len(self.player.words) > 5
