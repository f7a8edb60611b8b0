"""Reading and changing the TOML files that hold the custodian's decisions."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count, pairwise
from pathlib import Path
from typing import Any

lazy import tomlkit
lazy from filelock import FileLock, Timeout

from dragonsteeth.documents.document import decode
from dragonsteeth.errors import UserError
from dragonsteeth.workspace import write_atomically

FORMAT = 1
_LOCK_SECONDS = 30
_HEADING = re.compile(r"""^[ \t]*\[\[[ \t]*["']?([\w-]+)["']?[ \t]*\]\]""", re.MULTILINE)
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list in [brackets]"}
_KINDS[dict] = "a table in {braces}"
_LAST_NUMBER = re.compile(r"^[ \t]*last_number[ \t]*=[ \t]*(\d+).*\n?", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    """One `[[table]]` of a decision file."""

    path: Path
    table: str
    line: int
    values: dict[str, Any]
    number: int | None = None  # in a numbered table; it stays the same when other entries go

    def error(self, problem: str) -> UserError:
        return UserError(f"{self.path}, line {self.line}: {problem}")

    def allow_only(self, keys: Collection[str]) -> None:
        if unknown := [key for key in self.values if key not in keys]:
            raise self.error(f"`{unknown[0]}` means nothing in this [[{self.table}]]; it takes {', '.join(keys)}.")

    def optional[T](self, key: str, kind: type[T]) -> T | None:
        value = self.values.get(key)
        if value is not None and type(value) is not kind:
            raise self.error(f"`{key}` must be {_KINDS.get(kind, f'a {kind.__name__}, without quotes')}.")
        return value

    def required[T](self, key: str, kind: type[T]) -> T:
        value = self.optional(key, kind)
        if value is None or value == "":
            raise self.error(f"this [[{self.table}]] needs `{key}`.")
        return value

    def texts(self, key: str) -> list[str]:
        """A list of texts, which may be absent, or a single text without brackets."""
        value = self.values.get(key, [])
        texts = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) for text in texts):
            raise self.error(f"`{key}` must be a list of texts in quotes.")
        return texts


@dataclass(frozen=True)
class DecisionFile:
    path: Path
    tables: tuple[str, ...]  # the arrays of tables that it may hold
    header: str  # explains the file; a new one opens with it as a comment
    numbered: str | None = None  # the table whose entries have a `number`

    def read(self) -> list[Entry]:
        """The entries in the order of the file; none if there is no file."""
        return self.parse(self._text())

    @contextmanager
    def editing(self) -> Iterator[Draft]:
        """Change the file while nobody else can. It is written whole at the end, and not at all after an error."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=_LOCK_SECONDS):
                before = self._text()
                draft = Draft(self, before)
                yield draft
                if (after := draft.text()) != before:
                    self.parse(after)
                    write_atomically(self.path, after.encode())
        except Timeout:
            raise UserError(f"Another command is changing {self.path}. Try again when it has finished.") from None
        except OSError as error:
            raise UserError(f"{self.path} could not be changed: {error.strerror}.") from error

    def parse(self, text: str) -> list[Entry]:
        try:
            content = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            problem, _, place = str(error).partition(" (at ")
            line = found[0] if (found := re.search(r"\d+", place)) else text.rstrip().count("\n") + 1
            raise UserError(f"{self.path}, line {line}: this is not valid TOML: {problem}.") from None
        self._check_format(content.pop("format", FORMAT), text)
        if type(content.pop("last_number", 0)) is not int:
            raise self._error_at("last_number", text, "`last_number` must be a whole number.")
        headings = list(_headings(text))
        self._check_tables(content, [table for table, _ in headings], text)
        unread = {table: iter(tables) for table, tables in content.items()}
        entries = [Entry(self.path, table, line, next(unread[table])) for table, line in headings if table in unread]
        numbered = _with_numbers([entry for entry in entries if entry.table == self.numbered])
        return [next(numbered) if entry.table == self.numbered else entry for entry in entries]

    def _text(self) -> str:
        try:
            return decode(self.path.read_bytes()).replace("\r\n", "\n")
        except FileNotFoundError:
            comment = "".join(f"# {line}".rstrip() + "\n" for line in self.header.strip().splitlines())
            return f"{comment}\nformat = {FORMAT}\n"
        except OSError as error:
            raise UserError(f"{self.path} could not be read: {error.strerror}.") from error

    def _check_format(self, stated: object, text: str) -> None:
        if isinstance(stated, int) and stated > FORMAT:
            raise self._error_at("format", text, f"format {stated} is of a newer DragonsTeeth. Upgrade to read it.")
        if stated != FORMAT:
            raise self._error_at("format", text, f"`format` must be {FORMAT}.")

    def _check_tables(self, content: dict[str, Any], headings: list[str], text: str) -> None:
        for key, tables in content.items():
            if key not in self.tables or not isinstance(tables, list) or len(tables) != headings.count(key):
                allowed = " or ".join(f"[[{table}]]" for table in self.tables)
                raise self._error_at(key, text, f"`{key}` is out of place; each entry starts with a line {allowed}.")

    def _error_at(self, key: str, text: str, problem: str) -> UserError:
        lines = (number for number, line in enumerate(text.split("\n"), 1) if line.lstrip("[ \t").startswith(key))
        return UserError(f"{self.path}, line {next(lines, 1)}: {problem}")


class Draft:
    """A decision file being changed. Only the entries named are rewritten, so all else stays as it was typed.

    `entries` is the file as it was opened. A value of None is not written.
    """

    def __init__(self, file: DecisionFile, text: str) -> None:
        self.entries = file.parse(text)
        lines = re.findall(r".*\n|.+", text)
        starts = [1, *(entry.line for entry in self.entries), len(lines) + 1]
        self._passages = {start: "".join(lines[start - 1 : end - 1]) for start, end in pairwise(starts)}
        self._added: list[str] = []
        self._removed: set[int] = set()
        self._numbered = file.numbered
        undone = int(stated[1]) if (stated := _LAST_NUMBER.search(text)) else 0
        self._last_number = max([undone, *(entry.number or 0 for entry in self.entries)])

    def add(self, table: str, values: Mapping[str, object]) -> int:
        """Returns the entry's number, if the table is the numbered one."""
        if table == self._numbered:
            self._last_number += 1
            values = {"number": self._last_number, **values}
        stated = (f"{key} = {_inline(value)}\n" for key, value in values.items() if value is not None)
        self._added.append(f"\n[[{table}]]\n" + "".join(stated))
        return self._last_number

    def replace(self, entry: Entry, values: Mapping[str, object]) -> None:
        body, trailer = _split_off_trailer(self._passages[entry.line])
        document: Any = tomlkit.parse(body)
        table = document[entry.table][0]
        for key in [key for key in entry.values if key in table and values.get(key) is None]:
            del table[key]
        changed = {key: value for key, value in values.items() if value not in (None, table.get(key))}
        table.update({key: tomlkit.value(_inline(value)) for key, value in changed.items()})
        self._passages[entry.line] = tomlkit.dumps(document) + trailer

    def remove(self, entry: Entry) -> None:
        self._passages[entry.line] = _split_off_trailer(self._passages[entry.line])[1].lstrip("\n")
        self._removed.add(entry.line)

    def text(self) -> str:
        passages = self._passages | self._numbers_kept() if self._removed else self._passages
        kept = "".join(passages.values()).rstrip("\n") + "\n"
        if any(entry.number == self._last_number for entry in self.entries if entry.line in self._removed):
            kept = _with_last_number(kept, self._last_number)
        return kept + "".join(self._added)

    def _numbers_kept(self) -> dict[int, str]:
        """An entry that was numbered only by its place has that number written into it."""
        staying = (entry for entry in self.entries if entry.number and entry.line not in self._removed)
        return {entry.line: _with_number(self._passages[entry.line], entry.number or 0) for entry in staying}


def _with_numbers(entries: list[Entry]) -> Iterator[Entry]:
    """An entry without a number of its own, or copied with another's, takes the next that is free."""
    stated = {entry.optional("number", int): entry.line for entry in reversed(entries)}
    used, number = set(stated), 0
    for entry in entries:
        own = entry.values.get("number")
        if own and stated[own] == entry.line:
            number = own
        else:
            number = next(free for free in count(number + 1) if free not in used)
            used.add(number)
        yield replace(
            entry, number=number, values={key: value for key, value in entry.values.items() if key != "number"}
        )


def _with_number(passage: str, number: int) -> str:
    heading, _, body = passage.partition("\n")
    return f"{heading}\nnumber = {number}\n" + re.sub(r"(?m)^[ \t]*number[ \t]*=.*\n?", "", body)


def _with_last_number(text: str, number: int) -> str:
    """So that the number of the latest entry is not given again when that entry has gone."""
    text = _LAST_NUMBER.sub("", text)
    at = stated.end() if (stated := re.search(r"(?m)^format\b.*\n", text)) else 0
    return f"{text[:at]}last_number = {number}\n{text[at:]}"


def _headings(text: str) -> Iterator[tuple[str, int]]:
    line, counted_to = 1, 0
    for heading in _HEADING.finditer(text):
        line += text.count("\n", counted_to, heading.start())
        counted_to = heading.start()
        yield heading[1], line


def _inline(value: object) -> str:
    """Lists and tables go inline, so that an entry stays one passage."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{tomlkit.key(key).as_string()} = {_inline(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return str(tomlkit.item(value).as_string())


def _split_off_trailer(passage: str) -> tuple[str, str]:
    """An entry, and the comments and blank lines after it, which introduce the next one."""
    lines = passage.rstrip("\n").split("\n")
    last = max(number for number, line in enumerate(lines) if line.strip()[:1] not in ("", "#"))
    body = "\n".join(lines[: last + 1]) + "\n"
    return body, passage[len(body) :]
