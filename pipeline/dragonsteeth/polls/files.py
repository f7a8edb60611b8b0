"""Which files of ballots each description is about."""

import posixpath
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from dragonsteeth.polls.description import Description

_SHEET = re.compile(r"(.*\.(?:xls[xmb]?|ods))#(.+)", re.IGNORECASE)


def file_and_sheet(source: str) -> tuple[str, str | None]:
    match = _SHEET.fullmatch(source)
    return (match[1], match[2]) if match else (source, None)


def pair_up(polls: list[Description], ballots: list[str]) -> dict[str, list[str]]:
    """Sources of ballots by source of description: those it names, those of its own name, or the only ones left."""
    paired = {poll.source: _named(poll, ballots) for poll in polls}
    for folder_of in (posixpath.dirname, lambda _: ""):  # beside the description, then anywhere
        taken = {source for sources in paired.values() for source in sources}
        waiting = [poll.source for poll in polls if not poll.ballots and not paired[poll.source]]
        for description in waiting:
            rivals, free = (
                [source for source in sources if source not in taken and folder_of(source) == folder_of(description)]
                for sources in (waiting, ballots)
            )
            if len(rivals) == 1 and _is_one_file(free):
                paired[description] = free
    return paired


def _named(poll: Description, ballots: list[str]) -> list[str]:
    if not poll.ballots:
        stem = posixpath.splitext(poll.source)[0].lower()
        return [source for source in ballots if posixpath.splitext(file_and_sheet(source)[0])[0].lower() == stem]
    return sorted({source for pattern in poll.ballots for source in matching(pattern, poll.source, ballots)})


def matching(pattern: str, description: str, ballots: list[str]) -> list[str]:
    """A name is looked for beside the description, then from the top of `raw`, then anywhere if just one has it."""
    name = pattern.replace("\\", "/").replace("[", "[[]")
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(description).replace("[", "[[]"), name))
    anywhere = _like(f"*/{name}", ballots)
    return _like(beside, ballots) or _like(name, ballots) or (anywhere if _is_one_file(anywhere) else [])


def _like(pattern: str, ballots: list[str]) -> list[str]:
    return [
        source
        for source in ballots
        if any(fnmatchcase(name.lower(), pattern.lower()) for name in (source, file_and_sheet(source)[0]))
    ]


def _is_one_file(sources: Iterable[str]) -> bool:
    return len({file_and_sheet(source)[0] for source in sources}) == 1
