"""Spellings of one title."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

lazy from rapidfuzz import fuzz, process

_ALIKE = 82  # rapidfuzz's ratio: a slip or two in a title


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    """Equal for titles that differ only in case, accents, punctuation, spacing, `&` or a leading `The`."""
    words = unicodedata.normalize("NFKD", title.casefold().replace("&", "and"))
    return re.sub(r"^\W*the\s|, ?the$|[\W_]", "", words) or title


def usual_spellings(titles: Iterable[str]) -> dict[str, str]:
    """By key, the commonest spelling; between equals, one in mixed case, then the fullest."""
    uses = Counter(titles)
    best_last = sorted(
        uses, key=lambda title: (uses[title], not title.islower(), not title.isupper(), len(title), title)
    )
    return {title_key(title): " ".join(title.split()) for title in best_last}


def lookalikes(titles: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs that may be one title: a slip apart, or one the initials of the other."""
    by_key = {title_key(title): title for title in sorted(titles)}
    keys = list(by_key)
    pairs = [
        (by_key[key], by_key[other])
        for index, key in enumerate(keys)
        for other, _, _ in process.extract(key, keys[index + 1 :], scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=1)
        if re.sub(r"\d", "", key) != re.sub(r"\d", "", other)
    ]
    initials = {title: "".join(word[0] for word in title.lower().split()) for title in by_key.values() if " " in title}
    return pairs + [(title, by_key[letters]) for title, letters in initials.items() if letters in by_key]
