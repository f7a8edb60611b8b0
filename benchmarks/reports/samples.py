"""One fictional game and its reports for each seed."""

from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from benchmarks.reports.damage import damage
from benchmarks.reports.layouts import Layout
from dragonsteeth.demo.games import Game, play_game

_ADJECTIVES = ("Amber", "Bitter", "Crooked", "Distant", "Hollow", "Quiet", "Scarlet", "Wandering")
_NOUNS = ("Anchor", "Bishop", "Compass", "Heron", "Lantern", "Orchard", "Tide", "Walrus")


class Sample(NamedTuple):
    game: Game
    clean: str
    damaged: str


def sample(seed: int) -> Sample:
    """Any 20,000 seeds in a row have different game numbers."""
    random = Random(seed)
    number = f"{1970 + seed // 676 % 30}{ascii_uppercase[seed // 26 % 26]}{ascii_uppercase[seed % 26]}"
    game = play_game(random, number, f"{random.choice(_ADJECTIVES)} {random.choice(_NOUNS)}")
    clean = Layout(random).write(game)
    return Sample(game, clean, damage(clean, random))
