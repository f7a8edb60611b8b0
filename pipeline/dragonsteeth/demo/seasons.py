"""A fictional game's season reports."""

from random import Random

from dragonsteeth.demo.games import Game
from dragonsteeth.hobby.powers import FIRST_YEAR, POWERS
from dragonsteeth.hobby.provinces import STARTING_UNITS

# The commonest first.
_OPENINGS = {
    "Austria": (
        "A Vie-Gal; A Bud-Ser; F Tri-Alb",
        "A Vie-Tri; A Bud-Ser; F Tri-Alb",
        "A Vie-Gal; A Bud-Ser; F Tri-Ven",
    ),
    "England": (
        "F Lon-Nth; F Edi-Nrg; A Lvp-Yor",
        "F Lon-Nth; F Edi-Nrg; A Lvp-Edi",
        "F Lon-Eng; F Edi-Nth; A Lvp-Wal",
    ),
    "France": (
        "F Bre-Mid; A Par-Bur; A Mar-Spa",
        "F Bre-Mid; A Par-Pic; A Mar-Bur",
        "F Bre-Eng; A Par-Pic; A Mar-Spa",
    ),
    "Germany": (
        "F Kie-Den; A Ber-Kie; A Mun-Ruh",
        "F Kie-Hol; A Ber-Kie; A Mun-Ruh",
        "F Kie-Den; A Ber-Kie; A Mun-Bur",
    ),
    "Italy": (
        "F Nap-Ion; A Rom-Apu; A Ven H",
        "F Nap-Ion; A Rom-Ven; A Ven-Tyr",
        "F Nap-Ion; A Rom-Ven; A Ven-Pie",
    ),
    "Russia": (
        "F Stp-Bot; A Mos-Ukr; A War-Gal; F Sev-Bla",
        "F Stp-Bot; A Mos-Stp; A War-Ukr; F Sev-Bla",
        "F Stp-Bot; A Mos-Sev; A War-Ukr; F Sev-Rum",
    ),
    "Turkey": (
        "A Con-Bul; A Smy-Con; F Ank-Bla",
        "A Con-Bul; A Smy-Arm; F Ank-Bla",
        "A Con-Bul; A Smy H; F Ank-Con",
    ),
}
_MISSED_MOVE_RATE = 0.04


def write_opening(random: Random, game: Game) -> str:
    orders = {power: random.choices(_OPENINGS[power], (5, 3, 2))[0] for power in POWERS}
    return "\n".join([*_adjudication(game, f"Spring {FIRST_YEAR}", orders), ""])


def write_fall(random: Random, game: Game, year: int) -> str:
    """The starters are still playing. The counts are the game's, but the orders are a token."""
    alive = [power for power in POWERS if year <= (game.out_year(power) or year)]
    orders = {power: ("NMR; " if random.random() < _MISSED_MOVE_RATE else "") + _holding(power) for power in alive}
    centers = [f"{power} ({game.counts[power][year - FIRST_YEAR]}):" for power in alive]
    return "\n".join([*_adjudication(game, f"Fall {year}", orders), "", "Supply centers", *centers, ""])


def _holding(power: str) -> str:
    return "; ".join(f"{unit} {province} H" for province, unit in STARTING_UNITS[power].items())


def _adjudication(game: Game, season: str, orders: dict[str, str]) -> list[str]:
    entries = [f"{power.upper()} ({game.players[power][0].player}): {moves}" for power, moves in orders.items()]
    return [f"{game.name}: {game.number}, Regular Diplomacy", f"GM: {game.gm}", season, *entries]
