"""Fictional games that keep to the arithmetic of the standard board."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from dragonsteeth.hobby.powers import CENTERS_ON_BOARD, CENTERS_TO_WIN, FIRST_YEAR, HOME_CENTERS, POWERS
from dragonsteeth.hobby.seasons import FALL, SPRING, WINTER, season_of

_FORENAMES = "Ann Bo Cleo Dirk Edda Finn Greta Hugo Ida Jon Kit Lena Milo Nora Otto Pia Quentin Rosa Sven Tess Ulla Vic"
_SURNAMES = (
    "Ashgrove Birchall Coldwater Dunmore Elderkin Foxley Greywell Hartop Inchbald Juniper Kettleby Larkin Mossop "
    "Netherby O'Fallow Pennyfeather Quill Rookwood Saltmarsh Thistle Underhay Vane Wickham Yarrow McTavish"
)
FICTIONAL_PEOPLE = tuple(f"{forename} {surname}" for surname in _SURNAMES.split() for forename in _FORENAMES.split())
_LEAVING_RATE = 0.22


@dataclass(frozen=True)
class Stint:
    player: str
    left: int | None = None
    exit_reason: str | None = None


@dataclass(frozen=True)
class Game:
    number: str
    name: str
    gm: str
    counts: dict[str, list[int]]  # from 1901 to the last year
    players: dict[str, list[Stint]]
    results: dict[str, str]

    @property
    def years(self) -> range:
        return range(FIRST_YEAR, FIRST_YEAR + len(self.counts[POWERS[0]]))

    def out_year(self, power: str) -> int | None:
        return self.years[self.counts[power].index(0)] if 0 in self.counts[power] else None

    def powers_that(self, result: str) -> list[str]:
        return [power for power in POWERS if self.results[power] == result]


def play_game(
    random: Random,
    number: str,
    name: str,
    people: Sequence[str] = FICTIONAL_PEOPLE,
    skill: Mapping[str, float] | None = None,
) -> Game:
    """Takes 15 of the people for GM, starters and standbys. A starter's `skill` (about -1 to 1) tilts the play."""
    gm, *cast = random.sample(people, 2 * len(POWERS) + 1)
    starters = dict(zip(POWERS, cast, strict=False))
    counts = _play_years(random, {power: random.gauss((skill or {}).get(starters[power], 0), 0.6) for power in POWERS})
    players = {power: _stints(random, starters[power], cast.pop(), counts[power]) for power in POWERS}
    return Game(number, name, gm, counts, players, _results(random, {power: row[-1] for power, row in counts.items()}))


def ledger_rows(game: Game) -> Iterator[dict[str, str | int]]:
    for power in POWERS:
        counts = {str(year): count for year, count in zip(game.years, game.counts[power], strict=True)}
        facts = {"game": game.number, "name": game.name, "gm": game.gm, "power": power, "result": game.results[power]}
        for stint in game.players[power]:
            left = f"{'SUFW'[stint.left % 4]}{stint.left // 4}" if stint.left else ""
            yield {**facts, "player": stint.player, "left": left, "exit": stint.exit_reason or "", **counts}


def _play_years(random: Random, strength: dict[str, float]) -> dict[str, list[int]]:
    centers, counts = dict(HOME_CENTERS), {power: list[int]() for power in POWERS}
    for year in range(random.randint(6, 16)):
        _play_year(random, centers, strength, year)
        for power in POWERS:
            counts[power].append(centers[power])
        if max(centers.values()) >= CENTERS_TO_WIN:
            break
    return counts


def _play_year(random: Random, centers: dict[str, int], strength: dict[str, float], year: int) -> None:
    limits = {power: min(2 * count, count + (2 if year == 0 else 4)) for power, count in centers.items()}
    neutrals = CENTERS_ON_BOARD - sum(centers.values())
    claims = neutrals - random.choice((0, 1, 1, 2)) if year == 0 else neutrals
    for move in range(claims + (random.randint(4, 9) if year else 0)):
        taker = _taker(random, {p: centers[p] if year else 1 for p in POWERS if 0 < centers[p] < limits[p]}, strength)
        victims = [power for power in POWERS if centers[power] and power != taker]
        if taker and victims and max(centers.values()) <= CENTERS_TO_WIN:
            centers[taker] += 1
            centers[random.choice(victims)] -= move >= claims


def _taker(random: Random, sizes: dict[str, int], strength: dict[str, float]) -> str | None:
    weights = [2 ** strength[power] * size for power, size in sizes.items()]
    return random.choices(list(sizes), weights)[0] if sizes else None


def _stints(random: Random, starter: str, standby: str, counts: list[int]) -> list[Stint]:
    years_played = counts.index(0) if 0 in counts else len(counts) - 1
    if years_played < 2 or random.random() > _LEAVING_RATE:
        return [Stint(starter)]
    left = season_of(FIRST_YEAR + random.randrange(1, years_played), random.choice((SPRING, FALL, FALL, WINTER)))
    return [Stint(starter, left, random.choices(("dropped", "resigned", "excused"), (12, 7, 1))[0]), Stint(standby)]


def _results(random: Random, finals: dict[str, int]) -> dict[str, str]:
    alive = sorted((power for power in POWERS if finals[power]), key=lambda power: -finals[power])
    results = {power: "survived" if power in alive else "out" for power in POWERS}
    lead = finals[alive[0]]
    if lead >= CENTERS_TO_WIN or (lead >= 14 and lead > finals[alive[1]] and random.random() < 0.3):
        return results | {alive[0]: "won"}
    return results | dict.fromkeys(alive[: random.choice((2, 3, 3, 4, 7))], "draw")
