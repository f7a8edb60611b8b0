"""Who holds a power in one report, and the changes of player that the GM announces."""

import re
from functools import lru_cache

from dragonsteeth.hobby.provinces import CENTER_SPELLINGS
from dragonsteeth.readers.report import Exit, Tenure
from dragonsteeth.readers.zines.entries import Entry

_NAME = r"[A-Z][\w'’-]*\.?(?: (?:(?:van|von|de|der) )*[A-Z][\w'’-]+){0,2}"
_FULL_NAME = re.compile(rf"[-– ]*({_NAME})(?:,|\.| \(|$)", re.M)
_REMARK = re.compile(r"(?i)(?: [-–—] |[,;] ?| )(?:nmr|nrr|nbr|ex-|resign|standby|\d).*")
_VACANT = re.compile(r"(?i)\W*(?:anarchy|civil disorder|cd|vacant|neutral)\b")
_MISSED = re.compile(r"\bNMR|(?i:no (?:moves|orders) received)")
_RESIGNS = re.compile(r"\bRESIGN|\b[Rr]esign(?:s|ed)\b")
_DEPARTURE = re.compile(
    rf"({_NAME}) (?:(?:has )?missed \w+(?: moves)? and )?(?:has |is |was |ha[sd] (?:had )?to |must )?"
    r"(?:(resign(?:s|ed|ing)?)|dropp(?:ed|ing)|been dropped"
    r"|NMR\S* (?:again and is )?out)\b"
)
_REPLACED = re.compile(rf"({_NAME}) (?:has been|is|was) replaced by ({_NAME})")
_ARRIVAL = re.compile(
    rf"({_NAME})(?: \([^()]*\))? (?:is the new|takes over|is taking over|replaces|has taken over)"
    rf"|\bnew \w+(?: player)? is ({_NAME})"
)
_NO_NAMES = {"home", *CENTER_SPELLINGS}
_SUPPOSED = re.compile(r"(?i)\b(?:if|unless|or|may|might|would)\b")


@lru_cache(maxsize=512)
def holder_named(label: str | None) -> str | None:
    """The player of record: in `Smith for Jones`, Smith only stands in."""
    name = " ".join(_REMARK.sub("", label or "").rpartition(" for ")[2].strip(" -–!*").split())
    if not name[:1].isalpha() or _VACANT.match(name) or _MISSED.match(name) or name.startswith("has "):
        return None
    return name.title() if name.isupper() and len(name) > 3 else name


def missed_move(entry: Entry) -> bool:
    opening = f"{entry.label} {entry.text[:60]}"
    return ("NMR" in opening or "received" in opening.lower()) and bool(_MISSED.search(opening.partition("\n")[0]))


def listed_name(entry: Entry) -> str | None:
    """The name in a list of the players, without the address that follows it."""
    return None if entry.label else _leading_name(entry.text[:50])


@lru_cache(maxsize=512)
def _leading_name(text: str) -> str | None:
    match = _FULL_NAME.match(text)
    if not match or " " not in match[1] or all(word in _NO_NAMES for word in match[1].lower().split()):
        return None
    return match[1].rstrip(".")


def tenures_of(entry: Entry, listed: list[str], news: str, season: int) -> list[Tenure]:
    """The holder, after the player they have just replaced if the news names one."""
    line, player = entry.place + 1, holder_named(entry.label)
    vacant = not player and bool(_VACANT.match(entry.label or ""))
    if not player and not vacant:
        return []
    player = _fullest(player, tuple(listed)) if player and listed else player
    is_mentioned = bool(news and player and player.rpartition(" ")[2].lower() in news.lower())
    former = _predecessor(player, news) if player and is_mentioned else None
    if former := former or (_leaver_of(entry.power, player, news) if entry.power in news else None):
        left = Tenure(entry.power, 1, line, former[0], left=season, exit_reason=former[1])
        return [left, Tenure(entry.power, 2, line, player, joined=season, vacant=vacant)]
    opening = entry.text[:80].partition("\n")[0]
    reason: Exit | None = "resigned" if player and "resign" in opening.lower() and _RESIGNS.search(opening) else None
    reason = reason or (_departure(player, news) if player and is_mentioned else None)
    return [Tenure(entry.power, 1, line, player, exit_reason=reason, vacant=vacant)]


@lru_cache(maxsize=512)
def _fullest(short: str, listed: tuple[str, ...]) -> str:
    forename, _, surname = short.lower().rpartition(" ")
    fitting = (n for n in listed if n.lower().endswith(f" {surname}") and n.lower().startswith(forename.rstrip(".")))
    return next((name for name in fitting if len(name) > len(short)), short)


def _same_surname(one: str, other: str) -> bool:
    return one.lower().split()[-1] == other.lower().split()[-1]


def _departures(news: str) -> list[tuple[int, str, Exit]]:
    return [
        (match.end(), match[1], "resigned" if match[2] else "dropped")
        for match in _DEPARTURE.finditer(news)
        if not _SUPPOSED.search(news[: match.start()].rpartition(".")[2] + match[1])
    ]


def _departure(player: str, news: str) -> Exit | None:
    return next((reason for _, name, reason in _departures(news) if _same_surname(name, player)), None)


def _leaver_of(power: str, holder: str | None, news: str) -> tuple[str, Exit] | None:
    """Somebody other than the holder, who is said to have left this very power."""
    if "resign" not in news and "dropp" not in news:
        return None
    told = re.compile(rf"(?: out)?(?: as {power}\b| (?:of|from) {power}\b|,? and {power} (?:is|goes) in(?:to)? )")
    leavers = ((name, reason) for end, name, reason in _departures(news) if told.match(news, end))
    return next((leaver for leaver in leavers if not (holder and _same_surname(leaver[0], holder))), None)


def _predecessor(player: str, news: str) -> tuple[str, Exit] | None:
    if player.split()[-1] not in news:
        return None
    for replaced in _REPLACED.finditer(news):
        if _same_surname(replaced[2], player):
            return re.sub(r"^Mr?s?\. ", "", replaced[1].replace("Mr. ", "")), _departure(
                replaced[1], news
            ) or "replaced"
    arrivals = [match.start() for match in _ARRIVAL.finditer(news) if _same_surname(match[1] or match[2], player)]
    gone = [(name, reason) for end, name, reason in _departures(news) if arrivals and 0 < arrivals[0] - end < 200]
    return gone[-1] if gone else None
