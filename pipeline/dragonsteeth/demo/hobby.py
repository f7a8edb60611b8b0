"""An invented hobby: its people, and the games that they finish over fifteen years."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count, product
from random import Random
from string import ascii_uppercase

from dragonsteeth.demo.games import Game, play_game

YEARS = range(2011, 2026)
ZINES = ("The Imaginary Lepanto", "The Pretend Convoy", "The Mythical Munich")

_FORENAMES = (
    "Agatha Barnaby Cordelia Digby Eudora Fitzroy Griselda Horatio Isolde Jasper Keziah Leopold Marigold Nestor "
    "Ottoline Peregrine Queenie Rufus Sidonie Thaddeus Ursula Valentine Winifred Xavier Yolanda Zebedee Araminta"
)
_VICES = "Stab Convoy Bounce Fleet Bluff Gambit Parley Treaty Feint Quibble Dither Muddle Grudge Fib Swindle Wobble"
_PLACES = "well worth bottom wick ington shaw combe thorpe"
_MOODS = (
    "Amber Brazen Clockwork Dusty Errant Frosty Gilded Hollow Idle Jolly Knotty Lunar Misty Nimble Opal Paper Quiet "
    "Rusty Silent Tangled Upturned Velvet Wistful Yawning Zealous Copper Drowsy Fickle Humble Marble Peevish Scarlet"
)
_THINGS = (
    "Anchor Badger Compass Dirigible Eiderdown Ferret Gazebo Harpsichord Inkwell Jackdaw Kettle Lantern Monocle "
    "Narwhal Obelisk Parasol Quince Rhubarb Samovar Teapot Umbrella Vole Walrus Yardarm Zeppelin Biscuit Cravat "
    "Dumpling Flamingo Gondola"
)


@dataclass(frozen=True)
class Finish:
    game: Game
    ended_on: date


@dataclass
class Hobby:
    """Everything follows from the seed."""

    random: Random
    skill: dict[str, float] = field(init=False)
    careers: dict[str, range] = field(init=False)

    def __post_init__(self) -> None:
        forenames, surnames = _FORENAMES.split(), map("".join, product(_VICES.split(), _PLACES.split()))
        people = [f"{forenames[nth % len(forenames)]} {surname}" for nth, surname in enumerate(surnames)]
        self.skill = {person: self.random.gauss(0, 0.45) for person in people}
        self.careers = {person: self._career() for person in people}
        self._names = [" ".join(words) for words in product(_MOODS.split(), _THINGS.split())]
        self.random.shuffle(self._names)
        self._serials: dict[int, Iterator[int]] = {}

    def active(self, year: int) -> list[str]:
        return [person for person, career in self.careers.items() if year in career]

    def start_game(self, year: int) -> Game:
        """Its number has three letters from XAA, far beyond those that the hobby gives out."""
        high, low = divmod(next(self._serials.setdefault(year, count())), len(ascii_uppercase))
        number = f"{year}X{ascii_uppercase[high]}{ascii_uppercase[low]}"
        return play_game(self.random, number, self._names.pop(), self.active(year), self.skill)

    def finishes(self, each_year: int, years_to_play: int, years: range = YEARS) -> list[Finish]:
        return [
            Finish(self.start_game(year - years_to_play), date(year, 1, 1) + timedelta(self.random.randrange(365)))
            for year in years
            for _ in range(each_year)
        ]

    def _career(self) -> range:
        first = self.random.randint(YEARS.start - 8, YEARS.stop - 3)
        return range(first, first + self.random.randint(6, 18))
