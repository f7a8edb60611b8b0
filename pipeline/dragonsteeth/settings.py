"""The disputable points of the rating system. settings.toml holds their defaults and explains each."""

import tomllib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal, get_args, get_type_hints

from dragonsteeth.documents.document import decode
from dragonsteeth.errors import UserError
from dragonsteeth.suggestions import did_you_mean, nearest

DEFAULTS = Path(__file__).with_name("settings.toml")
_FORMAT = 1
_LARGEST_NUMBER = 1000


@dataclass(frozen=True)
class Settings:
    require_boardman_number: bool
    unexplained_exit: Literal["dropped", "excused"]
    trust_resignations: bool
    orphaning_excuses_resignation: bool
    tied_exits: Literal["mean", "worst", "best"]
    exact_factor: bool
    minimum_games: int
    inactive_after_years: int
    forget_after_years: int
    pool_media: bool

    def as_texts(self) -> dict[str, str]:
        return {name: str(value).lower() for name, value in asdict(self).items()}


def load_settings(path: Path) -> Settings:
    """The defaults, overridden by the file if there is one."""
    values = tomllib.loads(DEFAULTS.read_text(encoding="utf-8"))
    text = decode(path.read_bytes()) if path.exists() else ""
    try:
        stated = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}: {error}. Write text in double quotes, and true or false in lower case.") from error
    for name, value in stated.items():
        key, value = name.lower(), value.strip().lower() if isinstance(value, str) else value
        if fault := _fault(key, value):
            line = next((n for n, words in enumerate(text.split("\n"), 1) if words.lstrip('[ "').startswith(name)), 1)
            raise UserError(f"{path}, line {line}: {fault}")
        values[key] = value
    del values["format"]
    return Settings(**values)


def _fault(name: str, value: object) -> str | None:
    kinds = get_type_hints(Settings)
    if name == "format":
        return None if value == _FORMAT else f"format must be {_FORMAT}; a higher one needs a later release."
    if name not in kinds:
        return f"there is no setting '{name}'.{did_you_mean(map(repr, nearest(name, kinds) or kinds))}"
    if choices := get_args(kinds[name]):
        return None if value in choices else f"{name} must be one of {', '.join(choices)}."
    if kinds[name] is bool:
        return None if isinstance(value, bool) else f"{name} must be true or false, without quotes."
    whole = type(value) is int and 1 <= value <= _LARGEST_NUMBER
    return None if whole else f"{name} must be a whole number from 1 to {_LARGEST_NUMBER}."
