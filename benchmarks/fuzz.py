"""Build mutated reports for some minutes, and keep every batch that crashes a stage or is slow.

python -m benchmarks.fuzz ledger|wide|judge|zines|printed|ballots|services [MINUTES] [SEED]
"""

import faulthandler
import json
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import zipfile
from pathlib import Path

import dragonsteeth
from benchmarks.spreadsheets import graded_poll
from benchmarks.timing import SHARED
from dragonsteeth.builder import build
from dragonsteeth.workspace import Workspace
from tests.services.samples import DBN_PHASES, dbn_game

RAW = Path(__file__).parents[1] / "data" / "raw"
FILES_A_BATCH, SLOW_SECONDS, HUNG_SECONDS = 30, 10, 300
ODD = [
    b"",
    b"0",
    b"-1",
    b"99",
    b"40000",
    b"1e9",
    b"9" * 25,
    b"\x00",
    b"\xff\xfe",
    b'"',
    b"\t",
    b"\\",
    b",",
    b"(",
    b"\n",
]
ODD += [word.encode() for word in ("é", "²", "٣", "{}", "won", "draw", "out", "F1901", "W9999", "Austria", "1900", "'")]
JSON_VALUE = re.compile(rb'(?<=: )(?:"[^"]*"|[\w.]+)')
ODD_JSON = [b"null", b"0", b"18", b"34", b"1900", b"2100", b"-1", b"1e8", b'""', b'"\\ud800"', b"[]", b"{}", b"true"]


def originals(reader: str) -> list[bytes]:
    if reader == "judge":
        years = map(zipfile.ZipFile, sorted((SHARED / "corpus" / "judge").iterdir()))
        return [year.read(name) for year in years for name in year.namelist()[::10]]
    if reader == "ballots":
        return [text.encode() for text in graded_poll(20).values()]
    if reader == "wide":
        return [path.read_bytes() for name in ("wide.csv", "league.csv") for path in (SHARED / "cases").rglob(name)]
    corpus = SHARED / "corpus"
    if reader == "services":
        listed = zipfile.ZipFile(corpus / "today" / "jdpr-data.zip").read("data.all").split(b"Game: ")
        parts = [b"Game: ".join([b"", *listed[start : start + 8]]) for start in range(1, len(listed), 1000)]
        games = [json.dumps(dbn_game(f"R{n} B1", GamePhases=DBN_PHASES), indent=n or None).encode() for n in range(8)]
        return [*parts, *games, *(path.read_bytes() for path in sorted((corpus / "today").glob("diptv/*/*")))]
    texts = [*(corpus / "ocr").iterdir(), *(corpus / "excerpts").iterdir()]
    paths = {
        "ledger": [*RAW.glob("*.csv")],
        "zines": [*texts, *(corpus / "zines").glob("*[02589].html")],
        "printed": [*texts, *(RAW / "printed").iterdir()],
    }
    return [path.read_bytes() for path in sorted(paths[reader])]


def mutated(content: bytes, chance: random.Random) -> bytes:
    if content.startswith(b"{") and chance.random() < 0.9:  # most other changes would only break the syntax
        values = [*JSON_VALUE.findall(content), *ODD_JSON * 5]
        share = chance.choice([1, 3, 10]) / len(values)
        return JSON_VALUE.sub(lambda value: chance.choice(values) if chance.random() < share else value[0], content)
    parts = re.findall(chance.choice([rb"\w+|\W", rb"\w+|\W", rb".*\n|.+"]), content)
    for _ in range(chance.choice([1, 3, 10, 1 + len(parts) // 30])):
        at, other = chance.randrange(len(parts)), chance.choice(parts)
        repeated = b"".join(parts[at : at + 3])[:200] * chance.choice([2, 2, 30, 1000])
        parts[at] = chance.choices([b"", other, chance.choice(ODD), parts[at] + other, repeated], [9, 9, 9, 9, 1])[0]
    return b"".join(parts[: chance.randrange(len(parts))] if chance.random() < 0.05 else parts)


def fault_of(workspace: Workspace) -> str | None:
    start = time.process_time()
    faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
    try:
        build(workspace)
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt):
            raise
        return traceback.format_exc(limit=-3)
    with dragonsteeth.connect(workspace.root) as warehouse:
        broken = warehouse.execute("SELECT source, message FROM findings WHERE message LIKE '%please report it%'")
        if rows := broken.fetchall():
            return str(rows)
    return "slow" if time.process_time() - start > SLOW_SECONDS else None


def main(reader: str, minutes: str = "10", seed: str = "0") -> None:
    contents, chance, deadline = originals(reader), random.Random(seed), time.monotonic() + 60 * float(minutes)
    files = faults = 0
    while time.monotonic() < deadline:
        workspace = Workspace(Path(tempfile.mkdtemp(prefix=f"fuzz-{reader}-")))
        workspace.raw.mkdir()
        for number in range(FILES_A_BATCH):
            (workspace.raw / f"{number}.txt").write_bytes(mutated(chance.choice(contents), chance))
        files += FILES_A_BATCH
        if fault := fault_of(workspace):
            faults += 1
            print(f"{workspace.root}: {fault}", flush=True)
        else:
            shutil.rmtree(workspace.root)
    print(f"{reader}: {files:,} mutated files, {faults} faulty batches")


if __name__ == "__main__":
    main(*sys.argv[1:])
