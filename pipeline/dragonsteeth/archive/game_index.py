"""Which game a decision means. The build keeps this beside the cache, since it holds names that may be withheld."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

import polars as pl

from dragonsteeth.archive.marks import MARKED, Marked, marks_of
from dragonsteeth.decisions.marks import GameRef, Marks
from dragonsteeth.findings import Cause
from dragonsteeth.readers.cache import packed, unpacked
from dragonsteeth.workspace import write_atomically


class Located(NamedTuple):
    """With no `game_id`, the `rivals` fit alike, if any do. With one, they only share the id that was typed."""

    game_id: str | None
    rivals: tuple[str, ...] = ()


@dataclass(frozen=True)
class GameIndex:
    accounts: pl.DataFrame  # their marks, `standing` and `game_id`, and the `former_id` that they had before any mend
    tenures: pl.DataFrame  # account, power, player
    ids: pl.DataFrame  # game_id, and the `wanted_id` for which it competes with its namesakes
    errors: pl.DataFrame = field(default_factory=pl.DataFrame)  # game_id, cause

    @classmethod
    def of(cls, accounts: pl.DataFrame, tenures: pl.DataFrame, games: pl.DataFrame) -> Self:
        game_ids = games["game_id"].gather(accounts["game"])
        former = accounts["former_id"] if "former_id" in accounts else game_ids.alias("former_id")
        marked = accounts.select(*MARKED, "standing", game_ids, former)
        entered = (pl.col("ledger_id") == pl.col("game_id")) & pl.col("ledger_id").is_unique()
        ids = games.select("game_id", wanted_id=pl.when(entered).then("game_id").otherwise("wanted_id"))
        return cls(marked, tenures.select("account", "power", "player"), ids)

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(**unpacked(path.read_bytes()))

    def write(self, path: Path) -> None:
        for outdated in path.parent.glob(f"*{path.suffix}"):
            outdated.unlink()
        write_atomically(path, packed({part.name: getattr(self, part.name) for part in fields(self)}))

    def errors_of(self, game_id: str) -> list[Cause]:
        return self._errors.get(game_id, [])

    def references(self, game_ids: Collection[str]) -> dict[str, GameRef]:
        """How a decision made now names each of these games: by its best account."""
        leads = self.accounts.filter(pl.col("game_id").is_in(list(game_ids))).sort("standing")
        leads = leads.unique("game_id", keep="first")
        own = marks_of(leads, self.tenures)
        marked = Marked(self.accounts, self.tenures, own.values())
        game_of = self._games_of(marked)

        def has_twin(marks: Marks, game_id: str) -> bool:
            return any(game_of[other] != game_id for other in chain(marked.equal(marks), marked.alike(marks)))

        return {
            game_id: GameRef(game_id, own[account]._replace(twin=has_twin(own[account], game_id)))
            for account, game_id in leads.select("account", "game_id").iter_rows()
        }

    def former_references(self, game_ids: Iterable[str]) -> dict[GameRef, GameRef]:
        """The same for games as they were before any merge, by the references that have only their ids."""
        unmerged = replace(self, accounts=self.accounts.with_columns(game_id="former_id"))
        return {GameRef(game_id): reference for game_id, reference in unmerged.references(set(game_ids)).items()}

    def locate(self, references: Iterable[GameRef]) -> dict[GameRef, Located]:
        wanted = set(references)
        by_id = [reference for reference in wanted if reference.marks is None]
        return (self._by_ids(by_id) if by_id else {}) | self._by_marks(wanted.difference(by_id))

    def _by_marks(self, references: Collection[GameRef]) -> dict[GameRef, Located]:
        sought = {reference: reference.marks for reference in references if reference.marks is not None}
        if not sought:
            return {}
        marked = Marked(self.accounts, self.tenures, sought.values())
        game_of = self._games_of(marked)
        return {
            reference: _choose(reference, {game_of[account] for account in marked.equal(marks) or marked.alike(marks)})
            for reference, marks in sought.items()
        }

    def _by_ids(self, references: list[GameRef]) -> dict[GameRef, Located]:
        typed = [reference.game_id for reference in references]
        merged = self.accounts.filter(pl.col("former_id").is_in(typed)).select("former_id", "game_id")
        named = self.ids.filter(pl.col("game_id").is_in(typed))
        namesakes = self.ids.join(named, on="wanted_id", how="semi").group_by("wanted_id").agg(rivals="game_id")
        located = {former: Located(game_id) for former, game_id in merged.iter_rows()}
        for game_id, rivals in named.join(namesakes, on="wanted_id").select("game_id", "rivals").iter_rows():
            located[game_id] = Located(game_id, tuple(rivals) if len(rivals) > 1 else ())
        return {reference: located.get(reference.game_id, Located(None)) for reference in references}

    def _games_of(self, marked: Marked) -> dict[int, str]:
        near = self.accounts.filter(pl.col("account").is_in(list(marked.marks)))
        return dict(near.select("account", "game_id").iter_rows())

    @cached_property
    def _errors(self) -> dict[str, list[Cause]]:
        errors = defaultdict(list)
        for game_id, cause in self.errors.iter_rows():
            errors[game_id].append(Cause(**cause))
        return errors


def _choose(reference: GameRef, fitting: set[str]) -> Located:
    """Twins that are nameless or quite the same differ in nothing but their ids."""
    marks = reference.marks or Marks()
    if marks.twin and (len(fitting) > 1 or not (marks.number or marks.names)):
        return Located(reference.game_id) if reference.game_id in fitting else Located(None, tuple(sorted(fitting)))
    return Located(min(fitting)) if len(fitting) == 1 else Located(None, tuple(sorted(fitting)))
