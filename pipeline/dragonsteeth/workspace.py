"""Where things lie in a data folder."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path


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
    def editions(self) -> Path:
        return self.root / "editions"

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse" / "dragonsteeth.duckdb"

    @property
    def cache(self) -> Path:
        return self.root / "warehouse" / "cache"


def write_atomically(path: Path, content: bytes) -> None:
    """Leave either the old file or the whole new one, whenever the process dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
