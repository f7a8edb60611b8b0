"""A game's facts as fields, and the corrections that editing them comes to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import streamlit as st
from markupsafe import Markup

from dragonsteeth.errors import UserError
from dragonsteeth.hobby.media import MEDIA
from dragonsteeth.hobby.powers import FIRST_YEAR
from dragonsteeth.queries.game_record import GameRecord
from dragonsteeth.readers.report import Ending, Exit, Result
from dragonsteeth.review.requests import Fix
from dragonsteeth.warehouse.connection import Row
from dragonsteeth_dashboard.custodian.entry import LABELS
from dragonsteeth_dashboard.custodian.fields import Form
from dragonsteeth_dashboard.parts import markup
from dragonsteeth_dashboard.parts.controls import filters
from dragonsteeth_dashboard.parts.layout import heading, note

_CELL, _POWER, _CHOICE = 38, 80, 122  # pixels
_AFTER_THE_YEARS = (_CHOICE, 62, 62)
_MOST_YEARS = 60
# The facts that a correction names, each with its column in `games` and its label.
_OF_THE_GAME = {
    "number": ("number", "Boardman number"),
    "name": ("name", "Name"),
    "ended_on": ("ended", LABELS["ended"]),
    **{fact: (fact, LABELS[fact]) for fact in ("final_year", "gm", "variant", "ending", "medium")},
}
_CHOICES = {"ending": get_args(Ending), "medium": MEDIA, "result": get_args(Result), "exit_reason": get_args(Exit)}
_OF_A_POWER = {"result": LABELS["result"], "final_centers": "At the end", "eliminated_year": LABELS["eliminated"]}
_OF_A_TENURE = {
    "player": ("player", LABELS["player"]),
    "left": ("left_season", LABELS["left"]),
    "exit_reason": ("exit_reason", LABELS["exit"]),
}


@dataclass
class GameGrid:
    record: GameRecord

    @cached_property
    def form(self) -> Form:
        return Form(f"edit {self._game_id}", live=True)

    @cached_property
    def standby(self) -> Form:
        """The row for a new standby, which alone is emptied by saving."""
        return Form(f"standby in {self._game_id}", live=True)

    def discard(self) -> None:
        self.form.clear()
        self.standby.clear()

    def draw_game(self) -> None:
        with filters():
            for fact, (_, label) in _OF_THE_GAME.items():
                self._field(Fix(self._game_id, fact, ""), label, 170 if fact in ("name", "gm") else 112, True)
        heading("Supply centers")
        with st.container(key="grid"):
            self._draw_chart()

    def fixes(self) -> list[Fix]:
        """A player is taken out or added last, since that renumbers the chain."""
        edited = [fix._replace(new=new) for fix, old in self._facts.items() if (new := self._typed(fix, old)) != old]
        gone = [fix for fix in edited if fix.fact == "player" and not fix.new and self._has_company(fix)]
        seats = {(fix.power, fix.seq) for fix in gone}
        kept = [fix for fix in edited if (fix.power, fix.seq) not in seats]
        return [*kept, *(fix._replace(fact="tenure") for fix in reversed(gone)), *self._new_tenure()]

    @property
    def _game_id(self) -> str:
        return str(self.record.game["game_id"])

    @cached_property
    def _years(self) -> list[int]:
        """With one to spare. A game whose finish alone is known starts from nothing."""
        known = [count["year"] for count in self.record.counts]
        first = min([*known, *[FIRST_YEAR] * self.record.game["standard_map"]], default=FIRST_YEAR)
        last = max([*known, self.record.game["final_year"] or first]) + 1
        return list(range(first, last + 1)) if last - first < _MOST_YEARS else sorted(set(known))

    @cached_property
    def _facts(self) -> dict[Fix, str]:
        """Each fact that has a field, and its present value."""
        game_id, record = self._game_id, self.record
        counts = {(count["power"], count["year"]): count["centers"] for count in record.counts}
        facts = {Fix(game_id, fact, ""): record.game[column] for fact, (column, _) in _OF_THE_GAME.items()}
        for position in record.chart:
            power = position["power"]
            facts |= {Fix(game_id, "centers", "", power, year): counts.get((power, year)) for year in self._years}
            facts |= {Fix(game_id, fact, "", power): position[fact] for fact in _OF_A_POWER}
        for tenure in record.tenures:
            facts |= {self._of_tenure(tenure, fact): tenure[column] for fact, (column, _) in _OF_A_TENURE.items()}
        return {fix: "" if value is None else str(value) for fix, value in facts.items()}

    def _draw_chart(self) -> None:
        with st.container(horizontal=True, wrap=False):
            st.html("&nbsp;", width=_POWER)
            for label, width in [
                *((year, _CELL) for year in self._years),
                *zip(_OF_A_POWER.values(), _AFTER_THE_YEARS, strict=True),
            ]:
                st.html(Markup('<div class="year">{}</div>').format(label), width=width)
        for power in self.record.powers():
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.html(markup.power(power), width=_POWER)
                for year in self._years:
                    self._field(Fix(self._game_id, "centers", "", power, year), f"{power} {year}", _CELL)
                for (fact, label), width in zip(_OF_A_POWER.items(), _AFTER_THE_YEARS, strict=True):
                    self._field(Fix(self._game_id, fact, "", power), f"{label}: {power}", width)

    def draw_players(self) -> None:
        heading("Players")
        with st.container():
            for nth, tenure in enumerate(self.record.tenures):
                with filters():
                    starts = tenure["seq"] == 1
                    lead = markup.power(tenure["power"]) if starts else markup.styled("then", "quiet")
                    st.html(Markup('<div class="field">{}</div>').format(lead), width=_POWER)
                    for fact, (_, label) in _OF_A_TENURE.items():
                        of = f": {tenure['power']} {tenure['seq']}" if nth else ""
                        width = 210 if fact == "player" else 150
                        self._field(self._of_tenure(tenure, fact), label + of, width, not nth)
        note("Empty a name to take that player out of a chain. To add a standby, fill this row.")
        with filters():
            self.standby.pick("power", "Standby for", self.record.powers(), "power", width=_CHOICE)
            self.standby.text("player", "Standby", "Name", 180)
            self.standby.text("joined", "First season played", "F1903", 130)
            self.standby.pick("exit", "The last player", get_args(Exit), "how they left")

    def _field(self, fix: Fix, label: str, width: int, labelled: bool = False) -> None:
        if fix.fact in _CHOICES:
            self.form.pick(_name(fix), label, _CHOICES[fix.fact], "", labelled, self._facts[fix], max(width, _CHOICE))
        else:
            self.form.text(_name(fix), label, "season" * (fix.fact == "left"), width, labelled, self._facts[fix])

    def _typed(self, fix: Fix, old: str) -> str:
        return self.form.value(_name(fix), old)

    def _of_tenure(self, tenure: Row, fact: str) -> Fix:
        return Fix(self._game_id, fact, "", tenure["power"], seq=tenure["seq"])

    def _has_company(self, fix: Fix) -> bool:
        return sum(tenure["power"] == fix.power for tenure in self.record.tenures) > 1

    def _new_tenure(self) -> Iterator[Fix]:
        power, player, joined, how = (self.standby.value(part) for part in ("power", "player", "joined", "exit"))
        if power and player and joined:
            yield Fix(self._game_id, "tenure", player, power, joined=joined, exit_reason=how or None)
        elif power or player or joined or how:
            raise UserError("A standby needs a power, a name and a first season.")


def _name(fix: Fix) -> str:
    return " ".join(str(part) for part in (fix.power, fix.year, fix.seq, fix.fact) if part)
