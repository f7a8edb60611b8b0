"""A chain of players: `Ann Ode (res S03); Bo Lind (won)`, however it is punctuated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from dragonsteeth.hobby.names import PARTICLES, PRINTED_SUFFIXES
from dragonsteeth.hobby.powers import INITIAL, POWER, POWER_SPELLINGS, POWERS
from dragonsteeth.hobby.provinces import CENTER_SPELLINGS, plain_spelling
from dragonsteeth.hobby.seasons import PART_OF_YEAR, WINTER
from dragonsteeth.hobby.vocabulary import EXITS, FOOTNOTE_SIGNS, RESULTS, any_of, cue
from dragonsteeth.readers.zines.clauses import unwrapped
from dragonsteeth.readers.zines.names import FULL_NAME, NAME, without_nicknames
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
# `ann@example.org`, `ann "of" example.org`
_EMAIL = re.compile(r"[^\s(]{1,60}(?:@| [\"“]?(?:of|at)[\"”]? (?=[\w.-]+\.[a-z]{2}))[^\s)]{1,60}")
_NOISE = re.compile(
    r"\(\s*\d+(?:\.\d+)?\)|\(has [^)]*\)?|\b\d+\.\d+\b|(?:-\d|(?<=[a-z])\d| \d)?[- (]TD\b\)?"
    rf"|(?<=[a-z])-\d\b|\bBEST \w+|[{FOOTNOTE_SIGNS}]"
)
_UNIT = r"[ -]?(?:supply )?(?:cent(?:er|re)s?|scs?|dots?|ctrs?)\b"
_CENTERS = re.compile(rf"(?i)\b(\d\d?){_UNIT}|\b(?:with|on) (\d\d?)\b(?:{_UNIT})?")
_CENTER_LIST = re.compile(r":\s*(?:Home\b|none\b|[A-Za-z]{3}, ?[A-Za-z]{3}\b|[^:()]*\(has )")
_PLAINER = {phrase: fate for phrase, fate in FATES.items() if re.search("[ /]", phrase)} | {
    **dict.fromkeys(("shared the ", "by nobody", "without notice", "missed two moves and "), ""),
    "in the draw": "draw",
    "voted the win": "won",
}
_PHRASE = re.compile(rf"(?i)\b{any_of(_PLAINER)}\b")
_NEXT_COLUMN = re.compile(r"(\w [A-Z][\w'’-]+) {2,}(?=[A-Z]\w+ [A-Z])")
_ZERO_FOR_O = re.compile(r"(?<=[A-Za-z])0|0(?=[a-z])")
_LAST_STOP = re.compile(r"(?<=\w{3})\.$")
_PLACING = re.compile(r"=?\d(?:st|nd|rd|th)=?|\d=|=\d")
_SUFFIXES = {suffix + stop for suffix in PRINTED_SUFFIXES for stop in ("", ".")}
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
_TOOK_OVER = r"(?:replac(?:ed|ing)|(?:took over|standby|sub) (?:from|for)) "
_IN_BRACKETS = rf" ?[(\[](?:who )?(?:ex[- ]|formerly |originally |{_TOOK_OVER}|for |vice )"
_LEAVER = rf"(?=[A-Z][a-z'’])({NAME})"
_BRACKETED = re.compile(rf"^\W*({NAME}){_IN_BRACKETS}{_LEAVER}([^()\[\]]*)[)\]]")
# Without brackets, `Ann Ode, replaced Bo Lind` may be short for `replaced by`, so it takes a `who`.
_OWN_NOTE = rf"(?:[^A-Z]|\b(?:(?=[A-Z]){PART_OF_YEAR}|[SFAW](?=['\d]))){{0,60}}?"
_RUN_ON = re.compile(
    rf"^\W*(?:\d\w*\W+)?({NAME})({_OWN_NOTE})[,;] (?:who {_TOOK_OVER}|{_TOOK_OVER}(?={NAME}, who )){_LEAVER}(.*)"
)
_LONGEST_CHAIN = 6
_NAMES = rf"(?={FULL_NAME}){NAME}(?:(?: ?/ ?| and |,? then ){NAME})*"
_TOLD = re.compile(
    rf"(?P<bracketed>{_NAMES}) \((?P<in_brackets>{POWER}\b)(?!\):)"
    rf"|(?P<playing>{_NAMES}),? (?:as|played|playing|(?:has )?won(?: \w+){{0,2}} (?:for|as|with)) (?P<played>{POWER}\b)"
    rf"|\b(?P<power>{POWER}\b),? (?:was )?(?:(?:played|led|run|started|held) )?by (?P<by>{_NAMES})"
)
_names_a_power = cue(map(str.lower, POWERS))
_CAPTION = re.compile(r"(\w+):")
_SENTENCE_END = re.compile(r"(?<=[\w)]{2})[.!?](?: |$)|\n")


@dataclass
class Player:
    words: list[str] = field(default_factory=list)
    fates: dict[str, When | None] = field(default_factory=dict)
    garbled: str | None = None  # a note that could not be read
    stood_in: bool = False  # called a standby, as against merely dated
    only_missed: bool = False  # a missed move is all that speaks for the drop

    @property
    def name(self) -> str | None:
        return _as_name(" ".join(self.words))

    @property
    def exit(self) -> str | None:
        return next((fate for fate in ("excused", "dropped", "resigned", "replaced") if fate in self.fates), None)

    @property
    def result(self) -> str | None:
        return next((fate for fate in RESULTS if fate in self.fates), None)

    def with_fate(self, fate: str, when: When | None) -> Player:
        return replace(self, fates=self.fates | {fate: when})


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


@lru_cache(maxsize=256)
def _as_name(words: str) -> str | None:
    return _LAST_STOP.sub("", _ZERO_FOR_O.sub("o", words)) if words.strip("?") else None


def read_chain(text: str) -> Chain:
    text = _plainer(text[:600])
    centers = _CENTERS.search(text)
    chain = Chain(centers=int(centers[1] or centers[2]) if centers else None, draw_size=draw_size(text))
    _ChainReader(chain, _TOKEN.findall(_CENTERS.sub(" ", without_draw_size(text)))).read()
    if chain.draw_size and chain.named and not (chain.result or chain.prose or chain.players[-1].exit):
        chain.players[-1].fates["draw"] = None  # a bare `2-way`
    if len(chain.players) == 2 and chain.players[0].words == chain.players[1].words and not chain.players[0].fates:
        del chain.players[0]  # under both `Started by` and `Finished by`
    return chain


def _plainer(text: str) -> str:
    text = re.sub("\t+", "\t", text)
    if centers_listed := _CENTER_LIST.search(text):
        text = text[: centers_listed.start()] + " won" * bool(re.search(r"(?i)\bwins?\b", text))
    if text.strip() and _lists_centers(text):
        return ""
    text = without_nicknames(text)
    text = _NOISE.sub(" ", _EMAIL.sub(" ", _NEXT_COLUMN.sub(r"\1\t", text))).replace(" of 19", " 19")
    return _PHRASE.sub(lambda words: _PLAINER[words[0].lower().replace("’", "'")], _in_playing_order(text))


def _lists_centers(text: str) -> bool:
    """`vie bud`, beside the counts of a running game. Den or Mar alone may be a person."""
    words = re.findall(r"\w+", plain_spelling(text))[:2]
    return all(word in CENTER_SPELLINGS for word in words) and (len(words) > 1 or not text.istitle())


class _ChainReader:
    """Takes each token as a date, a fate or a part of a name, until the chain turns into a sentence."""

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

    @property
    def before(self) -> str:
        return self.tokens[self.place - 1]

    @property
    def following(self) -> str:
        return self.tokens[self.place + 1]

    @property
    def lacks_surname(self) -> bool:
        return self.naming and len(self.player.words) == 1

    def _date_at(self, place: int, expected: bool = False) -> tuple[When, int] | None:
        """A date and its number of tokens."""
        if self.tokens[place] in _PUNCTUATION or not (first := self.tokens[place].rstrip(".!")):
            return None
        second, expected = self.tokens[place + 1].rstrip(".!"), expected or bool(self.fate)
        part = WINTER if first.lower() == "win" and self.fate else part_of_year(first)
        if part is not None and (when := when_spelled(second)) and (expected or not second.isalpha()):
            return When(when.year, part), 2
        return (when, 1) if (when := when_spelled(first)) and _may_be_date(first, expected) else None

    def _read_date(self) -> bool:
        if (not self.fate and fate_spelled(self.tokens[self.place])) or not (found := self._date_at(self.place)):
            return False
        fates = self.player.fates
        fate = self.fate or ("replaced" if fates else "joined")
        when = found[0].as_told(self.before) if fate in EXITS or self.before.lower() == "before" else found[0]
        if when and not fates.get(fate) and (self.fate or not self.player.result):
            fates[fate] = when
        self.place, self.naming, self.fate = self.place + found[1] - 1, False, None
        return True

    def _read_fate(self, token: str) -> bool:
        in_brackets = self.before in ("(", "[") and bool(self.player.words)
        dated = self._date_at(self.place + 1, expected=in_brackets) is not None
        if token.lower() in _FILLERS or token.lower() in PARTICLES.anywhere or (token in _SUFFIXES and not dated):
            return False
        fate = fate_like(token) if self._is_no_name(token, in_brackets, dated) else fate_spelled(token)
        if not fate or (token.title() in _ALSO_NAMES and not token.islower() and not dated and self._within_name()):
            return False
        self._note_missed_move(token, fate)
        if fate != "out" or not self.before.lower().startswith(("drop", "nmr")):
            self._note(self._seat_next_player(fate))
        return True

    def _is_no_name(self, token: str, in_brackets: bool, dated: bool) -> bool:
        """Only then may a word be taken for a fate that it merely resembles."""
        if token.lower() in _NO_NAMES:
            return False
        return (
            (in_brackets and (dated or self.following in (")", "]", ",")))
            or (token.islower() and (bool(self.player.words) or not self.following.isalpha()))
            or (dated and (not self.naming or len(self.player.words) > 1))
            or (len(token) > 7 and not self.naming)
        )

    def _within_name(self) -> bool:
        word = self.following
        return self.lacks_surname or (
            not self.naming and word[:1].isupper() and len(word) > 1 and not fate_spelled(word)
        )

    def _note_missed_move(self, token: str, fate: str) -> None:
        """`NMR F03` stands for the drop only until a note tells the real exit."""
        if token.lower().startswith("nmr") and self.following.lower() != "out":
            self.player.only_missed = self.player.only_missed or not self.player.exit
        elif self.player.only_missed and fate in EXITS and fate != "replaced":
            self.player.only_missed = False
            if fate != "dropped" or self._date_at(self.place + 1):
                del self.player.fates["dropped"]

    def _seat_next_player(self, fate: str) -> str:
        """If the fate is not that of the player named last. `Ann Ode (CD F03)` is her drop."""
        dated = self._date_at(self.place + 1)
        if fate == "vacant" and self.player.words and dated and not self.player.exit:
            return "dropped"
        names_standby = self.player.exit and self.before in (",", ";") and self.following.istitle() and not dated
        if (fate == "joined" and names_standby) or (fate == "vacant" and self.player.words):
            self.chain.players.append(Player())
        return fate

    def _note(self, fate: str) -> None:
        fates = self.player.fates
        dated_first = self.place > 0 and when_spelled(self.before) and list(fates) == ["joined"]
        fates.setdefault(fate, fates.pop("joined") if dated_first else None)
        self.naming, self.fate = False, fate
        self.player.stood_in = self.player.stood_in or (fate == "joined" and self.tokens[self.place].lower() != "from")

    def _read_word(self, token: str) -> None:
        lower, words = token.lower(), self.player.words
        if token in _SUFFIXES and words and not self.player.fates:
            words[-1:] = [words[-1] + "," * (self.before == ","), token]
        elif not (token[0].isalnum() or token[0] in "?$|") or lower in (*_FILLERS, "before") or token.isdigit():
            self._pass_over(token)
        elif lower in _NO_NAMES or (power_in_prose(token) and len(token) > 4 and not self.lacks_surname):
            self.chain.prose = True
        elif self._is_spoilt_note(token):
            self.player.garbled = token
        else:
            self._read_name(token)

    def _pass_over(self, token: str) -> None:
        self.naming = (self.naming and token == "A") or (token == "\t" and self.lacks_surname)
        self.player.words.extend([token] * (self.naming and token == "A"))
        self.fate = None if token in (";", ")") else self.fate

    def _is_spoilt_note(self, token: str) -> bool:
        if self.naming or not self.player.words or re.fullmatch(f"{_PLACING.pattern}|{INITIAL}{{2,7}}", token):
            return False
        alone = self.before in ("(", "[") and self.following in (")", "]") and not self.player.fates
        undated = self.fate in EXITS and any(map(str.isdigit, token))
        return alone or undated or (self._date_at(self.place + 1) is not None and not self.player.exit)

    def _read_name(self, token: str) -> None:
        if _PLACING.fullmatch(token) or (self.fate == "draw" and re.fullmatch(f"{INITIAL}+", token)):
            return
        is_another = not self.naming and (self.player.words or "vacant" in self.player.fates)
        is_word = token[0].islower() and token not in PARTICLES.noted and self.player.words and not self.lacks_surname
        if is_word or (is_another and self.player.result):
            self.chain.prose = True
            return
        self.chain.players += [Player()] * bool(is_another)
        self.player.words.append(token)
        self.naming, self.fate, self.chain.prose = True, None, len(self.player.words) > 5


def _may_be_date(token: str, expected: bool) -> bool:
    return expected and token.isupper() if token.isalpha() else expected or len(token) > 2 or token[0] == "0"


def _in_playing_order(text: str, room: int = _LONGEST_CHAIN) -> str:
    """A chain may name a standby first, as `Bo Lind (replaced Ann Ode, S03)`."""
    if not room:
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
    return (_in_playing_order(unclosed, room - 1) if " who " in note else unclosed) + ")"


def names_players(line: str) -> int:
    """How many players the line introduces in running text."""
    return len(_TOLD.findall(line)) if _names_a_power(line) and not re.search(r"\d\s+\d", line) else 0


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
