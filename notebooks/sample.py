"""The data folder that the notebooks work on: yours, or the demo's while yours has too few games to show anything."""

import subprocess
import sys
from pathlib import Path

import dragonsteeth

OWN, DEMO = Path("../data"), Path("demo")
ENOUGH_GAMES = 200  # which puts a power's win rate within about four points either way


def large_enough(own: Path = OWN) -> Path:
    if (rated := dragonsteeth.build(own).rated) >= ENOUGH_GAMES:
        return own
    print(f"{own} has only {rated} rated games, so this is the demo. Its people and games are FICTIONAL.")
    if not (DEMO / "raw").is_dir():
        command = [sys.executable, "-m", "dragonsteeth", "demo", "--no-serve", "--data", DEMO]
        subprocess.run(command, check=True, capture_output=True)
    return DEMO
