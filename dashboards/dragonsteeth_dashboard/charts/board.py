"""The map of who owns each center. Every owner has a letter as well as a colour."""

import tomllib
from base64 import b64encode
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from dragonsteeth_dashboard.palette import COLOURS, PAPER, QUIET
from dragonsteeth_dashboard.parts.layout import ASSETS

Owners = Mapping[str, str | None]  # by center; None is neutral, and a center that is left out is unknown

_WIDTH, _HEIGHT = 100, 86
_SEA, _LAND = "#dde8ec", "#f2ede1"
_LIGHT = ("France", "Turkey")


class Land(NamedTuple):
    coast: list[complex]
    centers: dict[str, complex]


@cache
def lands() -> list[Land]:
    drawn = tomllib.loads((ASSETS / "map.toml").read_text(encoding="utf-8"))
    return [
        Land(
            [complex(*map(float, point.split(","))) for point in land["coast"].split()],
            {name: complex(*place) for name, place in land["centers"].items()},
        )
        for land in drawn["land"]
    ]


def board(owners: Owners, before: Owners, names: Mapping[str, str]) -> Markup:
    """Streamlit strips SVG from a page, so the lands are a background and the centers stand over it."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}">{"".join(_shapes(owners))}</svg>'
    picture = f"background-image: url(data:image/svg+xml;base64,{b64encode(svg.encode()).decode()})"
    centers = (
        _center(name, place, owners, before, names[name]) for land in lands() for name, place in land.centers.items()
    )
    return Markup('<div class="map" style="background-color: {}; {}">{}</div>').format(
        _SEA, picture, Markup().join(centers)
    )


def token(power: str | None, taken: bool = False, known: bool = True) -> Markup:
    letter = power[0] if power else "" if known else "?"
    style = " ".join(["token", *["light"] * (power in _LIGHT or power not in COLOURS), *["taken"] * taken])
    return Markup('<b class="{}" style="background: {}">{}</b>').format(style, COLOURS.get(power or "", PAPER), letter)


def _center(name: str, place: complex, owners: Owners, before: Owners, in_full: str) -> Markup:
    owner, known = owners.get(name), name in owners
    return Markup('<span title="{}: {}" style="left: {:.1f}%; top: {:.1f}%">{}{}</span>').format(
        in_full,
        owner or ("neutral" if known else "unknown"),
        100 * place.real / _WIDTH,
        100 * place.imag / _HEIGHT,
        token(owner, taken=known and before.get(name, owner) != owner, known=known),
        name,
    )


def _shapes(owners: Owners) -> Iterator[str]:
    for land in lands():
        yield _polygon(land.coast, f'fill="{_LAND}" stroke="{QUIET}" stroke-width=".25"')
        for name, place in land.centers.items():
            area = land.coast
            for other in land.centers.values():
                area = area if other == place else _nearer(area, place, other)
            colour = COLOURS.get(owners.get(name) or "", _LAND)
            yield _polygon(area, f'fill="{colour}" fill-opacity=".3" stroke="{PAPER}" stroke-width=".12"')


def _nearer(area: list[complex], own: complex, other: complex) -> list[complex]:
    """The part of a polygon that lies nearer to one point than to another."""
    leads = [(point, abs(point - other) ** 2 - abs(point - own) ** 2) for point in [*area, area[0]]]
    kept = []
    for (point, lead), (following, next_lead) in pairwise(leads):
        if lead >= 0:
            kept.append(point)
        if lead * next_lead < 0:
            kept.append(point + (following - point) * lead / (lead - next_lead))
    return kept


def _polygon(points: list[complex], paint: str) -> str:
    corners = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
    return f'<polygon points="{corners}" stroke-linejoin="round" {paint}/>'
