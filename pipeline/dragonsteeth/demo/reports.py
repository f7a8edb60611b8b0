"""A fictional game as a plain end-game report."""

from dragonsteeth.demo.games import Game
from dragonsteeth.hobby.powers import POWERS
from dragonsteeth.hobby.seasons import LETTERS

_EXITS = {"dropped": "drop", "resigned": "res", "excused": "ill"}


def write_report(game: Game) -> str:
    chart = [" " * 8 + "".join(f" {year % 100:02}" for year in game.years)]
    chart += [f"{power:8}" + "".join(f"{count:3}" for count in printed_counts(game, power)) for power in POWERS]
    players = [f"{power}: {_chain(game, power)}" for power in POWERS]
    title = [f"{game.name}: {game.number}, Regular Diplomacy", f"GM: {game.gm}", result_sentence(game)]
    return "\n".join([*title, "", *chart, "", *players, ""])


def printed_counts(game: Game, power: str) -> list[int]:
    """Up to the first 0."""
    counts = game.counts[power]
    return counts[: counts.index(0) + 1] if 0 in counts else counts


def result_sentence(game: Game) -> str:
    if winners := game.powers_that("won"):
        return f"{winners[0]} wins."
    *others, last = game.powers_that("draw")
    return f"The game ends in a draw between {', '.join(others)} and {last}."


def _chain(game: Game, power: str) -> str:
    fate = f"out {game.out_year(power)}" if game.results[power] == "out" else game.results[power]
    notes = [
        f"{_EXITS[stint.exit_reason]} {LETTERS[stint.left % 4]}{stint.left // 4 % 100:02}"
        if stint.left and stint.exit_reason
        else fate
        for stint in game.players[power]
    ]
    return ", ".join(f"{stint.player} ({note})" for stint, note in zip(game.players[power], notes, strict=True))
