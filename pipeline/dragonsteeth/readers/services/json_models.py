"""JSON into checked models, each of which knows its line."""

import json
from bisect import bisect_left
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from dragonsteeth.documents.document import Document
from dragonsteeth.documents.refusal import refusal
from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, FIRST_YEAR, POWER_SPELLINGS
from dragonsteeth.readers.services import JSON_START


class _Object(dict[str, Any]):
    line = 1


class Model(BaseModel):
    """Keys that a model does not name, such as a player's place of residence, are never kept."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, str_strip_whitespace=True)

    line: int = Field(validation_alias="\n")

    @model_validator(mode="before")
    @classmethod
    def _with_line(cls, stated: object) -> object:
        """A null or an empty text is as good as no key."""
        if not isinstance(stated, dict):
            return stated
        known = {key: _spaced(value) for key, value in stated.items() if value not in (None, "")}
        return known | {"\n": getattr(stated, "line", 1)}


def _spaced(value: object) -> object:
    return " ".join(value.split()) if isinstance(value, str) else value


def _power(spelled: str) -> str:
    if spelled.lower() not in POWER_SPELLINGS:
        raise ValueError("this is none of the seven powers")
    return POWER_SPELLINGS[spelled.lower()]


Power = Annotated[str, AfterValidator(_power)]
Centers = Annotated[int, Field(ge=0, le=CENTERS_ON_BOARD)]
Year = Annotated[int, Field(ge=FIRST_YEAR - 1, le=FIRST_YEAR + 200)]
Number = Annotated[int, Field(ge=0, lt=2**31)]
Score = Annotated[float, Field(gt=-1e9, lt=1e9)]


def parsed[Value](document: Document, shape: TypeAdapter[Value], what: str) -> Value:
    """Raises UnreadableError, which names the line and the key but repeats no value."""
    text, opening = document.text.rstrip("`\n\t "), JSON_START.search(document.text)
    above = "\n" * text.count("\n", 0, start := opening.start() if opening else 0)
    try:
        stated = _decoder(text := above + text[start:]).decode(text)
    except (ValueError, RecursionError) as error:
        raise refusal("json-damaged", getattr(error, "lineno", None), what=what) from None
    try:
        return shape.validate_python(stated)
    except ValidationError as error:
        first = error.errors()[0]
        place = " > ".join(str(key) for key in first["loc"] if key != "[key]") or "the top"
        fault = first["msg"].removeprefix("Value error, ")
        raise refusal("json-value", _line_at(stated, first["loc"]), what=what, place=place, fault=fault) from None


def _decoder(text: str) -> json.JSONDecoder:
    """The services write one line. In a file that has been laid out, each object is given the line of its brace."""
    decoder: Any = json.JSONDecoder()
    if "\n" in text:
        breaks, plain = [at for at, character in enumerate(text) if character == "\n"], decoder.parse_object

        def located(start: tuple[str, int], *rest: object) -> tuple[_Object, int]:
            pairs, end = plain(start, *rest)
            found = _Object(pairs)
            found.line = bisect_left(breaks, start[1]) + 1
            return found, end

        decoder.parse_object = located
        decoder.scan_once = py_make_scanner(decoder)
    return decoder  # type: ignore[no-any-return]


def _line_at(stated: Any, path: tuple[int | str, ...]) -> int:
    try:
        return max(_line_at(stated[path[0]], path[1:]), getattr(stated, "line", 1))
    except LookupError, TypeError:
        return getattr(stated, "line", 1)
