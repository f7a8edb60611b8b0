"""CPU seconds to read each service's files at their usual size and at ten times that.

python -m benchmarks.service_speed
"""

import json
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks.timing import SHARED
from dragonsteeth.documents.document import RawFile
from dragonsteeth.readers.dispatch import read_files
from tests.services.samples import DBN_PHASES, dbn_game

TODAY = SHARED / "corpus" / "today"


def diptv_tournament(times: int) -> list[bytes]:
    event = json.loads((TODAY / "diptv" / "A" / "tournament.json").read_bytes())
    for held in event["rounds"].values():
        held["games"] = {f"{name}{n}": game for name, game in held["games"].items() for n in range(times)}
    return [json.dumps(event | {"results": event["results"] * times}).encode()]


def diptv_games(times: int) -> list[bytes]:
    return [path.read_bytes() for path in (TODAY / "diptv" / "A").glob("R*.json")] * times


def dbn_games(times: int) -> list[bytes]:
    return [json.dumps(dbn_game(f"R{n} B1", GamePhases=DBN_PHASES)).encode() for n in range(30 * times)]


def jdpr_data(times: int) -> list[bytes]:
    return [zipfile.ZipFile(TODAY / "jdpr-data.zip").read("data.all") * times]


def seconds(contents: list[bytes]) -> tuple[int, float]:
    with tempfile.TemporaryDirectory() as cache:
        start = time.process_time()
        claims = read_files([RawFile(str(n), content) for n, content in enumerate(contents)], Path(cache))
        return claims["reports"].height, time.process_time() - start


if __name__ == "__main__":
    for files in (diptv_tournament, diptv_games, dbn_games, jdpr_data):
        seconds([files(1)[0][:100_000]])  # imports
        sizes = "; ".join("{:,} games in {:.2f} s".format(*seconds(files(times))) for times in (1, 10))
        print(f"{files.__name__}: {sizes}")
