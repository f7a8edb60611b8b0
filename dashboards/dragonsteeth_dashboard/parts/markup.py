"""Pieces of HTML. `Markup.format` escapes whatever is not already markup, so data stays text."""

from collections.abc import Iterable
from urllib.parse import urlencode

from markupsafe import Markup, escape

from dragonsteeth.hobby.events import with_year
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.palette import colour_of

_SIGNS = {"pass": ("good", "✓"), "fail": ("bad", "✗"), "error": ("bad", "✗"), "won": ("good", "★")}


def href(page: str, /, **values: object) -> str:
    """Relative, so that the dashboard may be hosted under any path."""
    query = urlencode({name: value for name, value in values.items() if value not in (None, "")})
    return f"./{page}?{query}" if query else f"./{page}"


def link(label: object, page: str, /, **values: object) -> Markup:
    return anchor(label, href(page, **values))


def anchor(label: object, address: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address, label)


def styled(text: object, style: str) -> Markup:
    return Markup('<span class="{}">{}</span>').format(style, text)


def bold(text: object) -> Markup:
    return Markup("<b>{}</b>").format(text)


def joined(parts: Iterable[object], between: str = " · ") -> Markup:
    return Markup(between).join(escape(part) for part in parts if part)


def player(name: str | None, person_id: str | None, **context: object) -> Markup:
    """`context` says which of their scores is meant."""
    if not person_id:
        return styled(name or "unknown", "quiet")
    return link(name or person_id, "player", id=person_id, **context)


def event(tournament: str, year: int | None) -> Markup:
    return link(name := with_year(tournament, year), "tournaments", tournament=name)


def game(game_id: str | None, name: str | None = None, page: str = "game") -> Markup:
    if game_id is None:
        return Markup()
    name = further_name(game_id, name)
    return joined([link(game_id, page, id=game_id), name and styled(name, "quiet")], " ")


def further_name(game_id: str, name: str | None) -> str | None:
    """None where the id has the name in it, as a judge game's does."""
    return name if name and name.lower() not in game_id.lower() else None


def zine(title: str | None, issue: str | None = None) -> Markup:
    return joined([link(title, "zines", zine=title), issue and f"#{issue}"], " ") if title else Markup()


def power(name: str) -> Markup:
    return Markup('<span class="swatch" style="background:{}"></span>{}').format(colour_of(name), name)


def source(row: Row, label: object = None) -> Markup:
    """A link to the line that a row was read from, by default labelled with its file and line."""
    file = row["source"].rpartition("/")[2]
    if not row["line"] or row["source"].startswith("decisions/"):
        return styled(label or joined([row["source"], row["line"]], ":"), "quiet")
    return link(label or f"{file}:{row['line']}", "source", file=row["source"], line=row["line"])


def signed(word: str | None) -> Markup:
    """A verdict or result, with a sign as well as a colour."""
    if word not in _SIGNS:
        return styled(word or "", "quiet" if word in ("unknown", "out", "note") else "")
    style, sign = _SIGNS[word]
    return styled(f"{sign} {word}", style)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
