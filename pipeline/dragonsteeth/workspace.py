"""Where things lie in a data folder."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

_WAITING = "dragonsteeth.newer-{}.duckdb"


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def raw(self) -> Path:
        return self.root / "raw"

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def decisions(self) -> Path:
        return self.root / "decisions"

    @property
    def dismissals(self) -> Path:
        """The one file of decisions that no build reads."""
        return self.decisions / "dismissals.toml"

    @property
    def editions(self) -> Path:
        return self.root / "editions"

    @property
    def warehouse(self) -> Path:
        """The file that the last build wrote."""
        return [self.usual_warehouse, *self.waiting_warehouses()][-1]

    @property
    def usual_warehouse(self) -> Path:
        return self.root / "warehouse" / "dragonsteeth.duckdb"

    def waiting_warehouses(self) -> list[Path]:
        """Those written while another program held the usual one, oldest first."""
        return sorted(self.usual_warehouse.parent.glob(_WAITING.format("[0-9]" * 6)))

    def next_waiting_warehouse(self) -> Path:
        last = max((int(path.stem[-6:]) for path in self.waiting_warehouses()), default=0)
        return self.usual_warehouse.with_name(_WAITING.format(f"{last + 1:06}"))

    @property
    def cache(self) -> Path:
        return self.root / "warehouse" / "cache"

    def game_index(self, fingerprint: str) -> Path:
        return self.cache / f"{fingerprint[-16:]}.games"


def write_atomically(path: Path, content: bytes) -> None:
    """Leave either the old file or the whole new one, whenever the process dies. Its mode and any link to it stay."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
