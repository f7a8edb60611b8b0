"""Spring 1901 orders in one spelling and order."""

import re

from dragonsteeth.hobby.provinces import STARTING_UNITS, plain_spelling, province_named

_OUTCOME = re.compile(r"[(\[](?:fail|cut|bounce|no effect|nso|imp|misorder)[^()\[\]]*[)\]]")
_ORDER_STARTS = re.compile(r"[,;\n](?= *(?:[af]|army|fleet)\b)|(?<![sc]) (?=[af][ (]\w+\)? ?[-–])(?<!\w{4} )")
_SUPPORTS = {"s", "sup", "support", "supports"}
_HOLDS = {"h", "hold", "holds", "stands", "std", "stand", "xxx", "unordered"}


def opening_of(power: str, orders: str) -> str | None:
    """`A Bud-Ser, A Vie-Gal, F Tri-Alb`; None unless every unit's order can be read."""
    units = STARTING_UNITS[power]
    read: dict[str, str] = {}
    for order in _ORDER_STARTS.split(_OUTCOME.sub("", plain_spelling(orders))):
        words = re.findall(r"[a-z][a-z01]*", re.split(r"\.\s|\n(?=.*:)", order)[0])
        places = list(dict.fromkeys(filter(None, map(province_named, words))))
        if places and places[0] in units and (action := _action(set(words), places[1:])):
            read.setdefault(places[0], f"{units[places[0]]} {places[0]}{action}")
    return ", ".join(sorted(read.values())) if len(read) == len(units) else None


def _action(words: set[str], places: list[str]) -> str | None:
    if words & _SUPPORTS:
        return f" S {'-'.join(places[:2])}" if places else None
    if words & _HOLDS:
        return " H"
    return f"-{places[0]}" if places else None
