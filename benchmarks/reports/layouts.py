"""A game written up in a layout drawn at random, part by part."""

from random import Random

from dragonsteeth.demo.games import Game
from dragonsteeth.demo.reports import printed_counts, result_sentence
from dragonsteeth.hobby.powers import HOME_CENTERS, POWERS

_WORDINGS = (
    {"dropped": "Dr", "resigned": "Res", "excused": "Ill", "out": "Out", "won": "Won", "draw": "Draw", "survived": ""},
    {
        "dropped": "drop",
        "resigned": "res",
        "excused": "passed away",
        "out": "elim",
        "won": "wins",
        "draw": "draw",
        "survived": "surv",
    },
    {
        "dropped": "Dropped",
        "resigned": "Resigned",
        "excused": "Died",
        "out": "Eliminated",
        "won": "Won",
        "draw": "Drew",
        "survived": "Survived",
    },
    {
        "dropped": "dro",
        "resigned": "res",
        "excused": "ill",
        "out": "OUT",
        "won": "WON",
        "draw": "DRAW",
        "survived": "sur",
    },
)
_SEASONS = (
    ("S", "U", "F", "W"),
    ("S'", "U'", "F'", "W'"),
    ("S19", "U19", "A19", "W19"),
    ("Spring 19", "Summer 19", "Fall 19", "Winter 19"),
    ("Spr ", "Sum ", "Autumn ", "Winter "),
)


class Layout:
    def __init__(self, random: Random) -> None:
        choose = random.choice
        self.random, self.words, self.seasons = random, choose(_WORDINGS), choose(_SEASONS)
        self.case, self.label_length = choose((str.upper, str.title)), choose((3, 9, 9))
        self.year_prefix, self.opening = choose(("", "", "'", "19")), random.random() < 0.25
        self.after_out = choose(("stop", "zero", "dash", "zeros"))
        self.spacing = choose(("aligned", "aligned", "space", "tab", "pipe"))
        self.players = choose(("above", "below", "below", "before", "after"))
        self.transposed = self.players in ("above", "below") and random.random() < 0.25
        self.totals, self.wrapped = random.random() < 0.25, random.random() < 0.2
        self.note, self.parting = choose(("{} ({})", "{} ({})", "{} [{}]", "{} {}")), choose((", ", "; "))
        self.results_in = choose(("notes", "notes", "sentence", "both"))
        self.flattened = not self.transposed and self.spacing == "space" and random.random() < 0.5

    def write(self, game: Game) -> str:
        title = self.random.choice(
            ("{name}: {number}, Regular Diplomacy", '{number} "{name}"', "End-game report: {name} ({number})")
        )
        roster = [f"{self._label(power)}: {self._chain(game, power)}" for power in POWERS]
        chart = [self.random.choice(("Supply Center Chart", "SUPPLY CENTRES:", "")), *self._chart(game)]
        body = {"above": [*roster, "", *chart], "below": [*chart, "", "Players", *roster]}.get(self.players, chart)
        if self.results_in != "notes":
            body.insert(self.random.choice((0, len(body))), result_sentence(game))
        return "\n".join([title.format(name=game.name, number=game.number), f"GM: {game.gm}", "", *body, ""])

    def _label(self, power: str) -> str:
        return self.case(power[: self.label_length])

    def _chain(self, game: Game, power: str) -> str:
        notes = [
            f"{self.words[stint.exit_reason]} {self._season(stint.left)}"
            if stint.left and stint.exit_reason
            else self._fate(game, power)
            for stint in game.players[power]
        ]
        players = [stint.player for stint in game.players[power]]
        return self.parting.join(
            self.note.format(name, note) if note else name for name, note in zip(players, notes, strict=True)
        )

    def _season(self, season: int) -> str:
        return f"{self.seasons[season % 4]}{season // 4 % 100:02}"

    def _fate(self, game: Game, power: str) -> str:
        if year := game.out_year(power):
            return f"{self.words['out']} {self._season(4 * year + 2)}"
        return "" if self.results_in == "sentence" else self.words[game.results[power]]

    def _cells(self, game: Game, power: str) -> list[str]:
        counts = [
            f"{count}{'*' * (count > 0 and self.random.random() < 0.04)}" for count in printed_counts(game, power)
        ]
        if counts[-1] == "0" and self.after_out == "stop":
            counts.pop()
        rest = [{"dash": "-", "zeros": "0"}.get(self.after_out, "")] * (len(game.years) - len(counts))
        return [str(HOME_CENTERS[power])] * self.opening + counts + rest

    def _chart(self, game: Game) -> list[str]:
        years = [f"{self.year_prefix}{year % 100:02}" for year in [1900] * self.opening + list(game.years)]
        rows = [["", *years], *([self._label(power), *self._cells(game, power)] for power in POWERS)]
        if self.totals:
            rows.append(
                [
                    "Total",
                    *["22"] * self.opening,
                    *(str(sum(column)) for column in zip(*game.counts.values(), strict=True)),
                ]
            )
        if self.transposed:
            return self._lines([list(column) for column in zip(*rows, strict=True)], cell_width=self.label_length + 1)
        cut = 9 if self.wrapped and len(years) > 11 else len(years) + 1
        first, second = [row[:cut] for row in rows], [row[:1] + row[cut:] for row in rows if len(row) > cut]
        for row, power in zip(first[1:], POWERS, strict=False):
            if self.players == "before":
                row[0] += f" {self._chain(game, power)}"
            elif self.players == "after":
                row.append(self._chain(game, power))
        lines = [*self._lines(first, len(years[0]) + 2), *self._lines(second, len(years[0]) + 2)]
        return [" ".join(lines)] if self.flattened else lines

    def _lines(self, rows: list[list[str]], cell_width: int) -> list[str]:
        if self.spacing == "aligned":
            margin = max((len(row[0]) for row in rows), default=0)
            return [
                (row[0].ljust(margin) + "".join(f" {cell:>{cell_width - 1}}" for cell in row[1:])).rstrip()
                for row in rows
            ]
        if self.spacing == "pipe":
            return [f"| {' | '.join(row)} |" for row in rows]
        return ["\t".join(row) if self.spacing == "tab" else " ".join(filter(None, row)) for row in rows]
