"""Names that the decoder garbled. A few bytes cannot tell Mac, DOS and Windows text apart, but a name has a shape."""

import re

import ftfy

from dragonsteeth.documents.document import WINDOWS
from dragonsteeth.findings import Finding, cause

_OTHER_ENCODINGS = {"mac_roman": "Mac Roman", "cp850": "DOS (code page 437 or 850)", "cp1250": "Windows-1250"}
_LATIN = [chr(code) for code in (*range(0x80), *range(0xC0, 0x180))]
_SMALL, _CAPITAL = "".join(filter(str.islower, _LATIN)), "".join(filter(str.isupper, _LATIN))
_PART = f"(?:[A-Za-z]++|(?:Ma?c|[A-Z][a-z]+(?=[A-Z]))?[{_CAPITAL}]?[{_SMALL}]++|[{_CAPITAL}]++s?)"
_BEFORE, _AFTER = "‘“„«¡¿©£€§•·’”¹²³", "’”“»®™©°½¼¾¹²†•·´"
# Zoë, MÜLLER, McÉvoy and “Jim” are sound; Zo‰, MŸller and JosŽ are not.
_SOUND = re.compile(f"[{_BEFORE}]*{_PART}(?:(?:[’´]|‘(?=s$)){_PART})*+[{_AFTER}]*")
_BETWEEN_WORDS = re.compile(r"[\0-@\[-`{-\x7f\xa0\xad¬–—…\ue000-\uf8ff]+")
_NAME_LIKE = re.compile(r"[A-Z]\S*?[a-z]|[^a-z]*[a-z]{3}")


def with_names_mended(text: str, source: str, first_line: int = 1) -> tuple[str, list[Finding]]:
    """The text is mended if just one encoding makes sound words of all of it. A finding says so, or that none does."""
    if text.isascii() or not _garbled(_accented_words(text)):
        return text, []
    text = "\n".join(line if line.isascii() else _from_utf8(line) for line in text.split("\n"))
    words = _accented_words(text)
    if not (garbled := _garbled(words)):
        return text, []
    line = first_line + text.count("\n", 0, text.find(garbled[0]))
    fitting = [codec for codec in _OTHER_ENCODINGS if _fits(words, codec)]
    encoding = " or ".join(_OTHER_ENCODINGS[codec] for codec in fitting or _OTHER_ENCODINGS)
    if len(fitting) == 1:
        return _recoded(text, fitting[0]), [Finding("note", source, line, cause("mended-names", encoding=encoding))]
    return text, [Finding("warning", source, line, cause("garbled-name", encoding=encoding))]


def _accented_words(text: str) -> list[str]:
    lines = (line for line in text.split("\n") if not line.isascii())
    return [word for word in dict.fromkeys(_BETWEEN_WORDS.split("\n".join(lines))) if not word.isascii()]


def _garbled(words: list[str]) -> list[str]:
    """A word with a letter that Windows-1252 lacks did not come from it."""
    return [word for word in words if _NAME_LIKE.match(word) and not _SOUND.fullmatch(word) and _is_of_windows(word)]


def _is_of_windows(word: str) -> bool:
    return len(word.encode(WINDOWS, "ignore")) == len(word)


def _from_utf8(line: str) -> str:
    """One stray byte has a whole file of UTF-8 read as Windows-1252."""
    return ftfy.fix_encoding(line, fix_c1_controls=False) if re.search("[ÂÃÄÅâ][^\0-\x7f]", line) else line


def _fits(words: list[str], codec: str) -> bool:
    return all(map(_is_of_windows, words)) and not any(
        _NAME_LIKE.match(word) and not _SOUND.fullmatch(word)
        for word in _accented_words(_recoded(" ".join(words), codec))
    )


def _recoded(text: str, codec: str) -> str:
    return text.encode(WINDOWS, "replace").decode(codec, "replace")
