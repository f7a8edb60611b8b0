"""The custodian's corrections to the register of zines."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from dragonsteeth.decisions.files import DecisionFile, Entry
from dragonsteeth.errors import UserError
from dragonsteeth.hobby.dates import parse_date
from dragonsteeth.workspace import Workspace

_HEADER = """
Corrections to the register of zines. Of two on one fact, the later holds.
  zine        a zine's title as it was read; or else
  source      a file, as `dragonsteeth zines list ZINE` lists it
  title       the right title; the one that was read becomes an alias
  subzine_of  the zine that carries this one
  issue       the right number of the file's issue
  issued      its date: 1993-01-07, 1993-01 or 1993
  reason, date
"""
_FACTS = ("title", "subzine_of", "issue", "issued")
_TEXTS = ("zine", "source", *_FACTS, "reason")


class ZineCorrection(NamedTuple):
    zine: str | None = None
    source: str | None = None
    title: str | None = None
    subzine_of: str | None = None
    issue: str | None = None
    issued: str | None = None
    reason: str | None = None
    decided_on: date | None = None
    line: int | None = None
    id: str | None = None  # z1

    def __str__(self) -> str:
        facts = (f"{fact.replace('_', ' ')} {value}" for fact in _FACTS if (value := getattr(self, fact)))
        return f"{self.zine or self.source}: {', '.join(facts)}"

    def fault(self) -> str | None:
        if bool(self.zine) == bool(self.source):
            return "name either a zine or a source."
        if not any(getattr(self, fact) for fact in _FACTS):
            return f"give at least one of {', '.join(_FACTS)}."
        if self.subzine_of if self.source else self.issue or self.issued:
            return "an issue's number or date belongs to a source, and `subzine_of` to a zine."
        try:
            parse_date(self.issued or "2000")
        except ValueError as error:
            return f"{error}."
        return None


def zines_file(workspace: Workspace) -> DecisionFile:
    return DecisionFile(workspace.decisions / "zines.toml", ("correction",), _HEADER, numbered="correction")


def read_zine_corrections(workspace: Workspace) -> list[ZineCorrection]:
    return [_correction_from(entry) for entry in zines_file(workspace).read()]


def add_zine_correction(workspace: Workspace, correction: ZineCorrection) -> ZineCorrection:
    """The correction with its id."""
    if fault := correction.fault():
        raise UserError(fault[0].upper() + fault[1:])
    with zines_file(workspace).editing() as draft:
        number = draft.add("correction", {key: getattr(correction, key) for key in _TEXTS} | {"date": date.today()})
    return correction._replace(id=f"z{number}")


def withdraw_zine_correction(workspace: Workspace, number: int) -> None:
    with zines_file(workspace).editing() as draft:
        for entry in draft.entries:
            if entry.number == number:
                draft.remove(entry)


def zine_correction(stated: Mapping[str, object]) -> ZineCorrection:
    texts = {key: str(stated[key]).strip() for key in _TEXTS if stated.get(key) is not None}
    return ZineCorrection(**texts)  # type: ignore[arg-type]


def _correction_from(entry: Entry) -> ZineCorrection:
    entry.allow_only((*_TEXTS, "date"))
    correction = zine_correction(entry.values)
    if fault := correction.fault():
        raise entry.error(fault)
    return correction._replace(decided_on=entry.optional("date", date), line=entry.line, id=f"z{entry.number}")
