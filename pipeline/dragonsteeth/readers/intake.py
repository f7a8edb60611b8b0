"""Read everything under `raw`: new files in batches on both cores, the rest from the cache."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import polars as pl

from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.listing import Input
from dragonsteeth.documents.zips import unpack
from dragonsteeth.readers.cache import from_files, load_claims, save_claims
from dragonsteeth.readers.claims import Claims, concat_claims
from dragonsteeth.readers.dispatch import read_files, unreadable
from dragonsteeth.workspace import Workspace

_PACKED_BATCH_BYTES = 4 * 2**20
_UNPACKED_BATCH_BYTES = 24 * 2**20
_INPUT = {"file": pl.String, "sha256": pl.String}
_ORIGIN = {"source": pl.String, **_INPUT}

Item = TypeVar("Item")


def read_raw(
    workspace: Workspace, inputs: Sequence[Input], version: str, fresh: bool, progress: Callable[[float], None]
) -> Claims:
    cached = None if fresh else load_claims(workspace.cache, version)
    present = pl.DataFrame([(i.file, i.sha256) for i in inputs], schema=_INPUT, orient="row")
    kept = [from_files(cached, present)] if cached else []
    known = {file for claims in kept for file in claims["origins"]["file"].unique()}
    batches = list(_batches((i for i in inputs if i.file not in known), lambda i: i.size, _PACKED_BATCH_BYTES))
    with ThreadPoolExecutor(2) as pool:
        for done, claims in enumerate(pool.map(partial(_read_batch, workspace), batches), start=1):
            kept.append(claims)
            progress(done / len(batches))
    claims = concat_claims([{"origins": pl.DataFrame(schema=_ORIGIN)}, *kept])
    if batches or not cached or claims["origins"].height < cached["origins"].height:
        save_claims(workspace.cache, version, claims)
    return claims


def _read_batch(workspace: Workspace, inputs: Sequence[Input]) -> Claims:
    parts: list[Claims] = []
    files = _unpacked(workspace, inputs, refuse=lambda source, cause: parts.append(unreadable(source, cause)))
    for batch in _batches(files, lambda file: len(file.content), _UNPACKED_BATCH_BYTES):
        parts.append(read_files(batch, workspace.cache))
    claims = concat_claims(parts)
    return claims | {"origins": _origins(claims, inputs)}


def _unpacked(workspace: Workspace, inputs: Sequence[Input], refuse: Callable[[str, str], None]) -> Iterator[RawFile]:
    for listed in inputs:
        if listed.fault:
            refuse(listed.file, listed.fault)
        else:
            yield from unpack(RawFile(listed.file, (workspace.raw / listed.file).read_bytes()), refuse)


def _origins(claims: Claims, inputs: Sequence[Input]) -> pl.DataFrame:
    """Which file on disk each source came from: the longest file name that begins it."""
    hashes = {listed.file: listed.sha256 for listed in inputs}
    rows = []
    for source in claims["documents"]["source"].unique(maintain_order=True):
        file = source
        while file and file not in hashes:
            file = file[: max(file.rfind("/"), file.rfind("#"))]
        rows.append((source, file, hashes[file]))
    return pl.DataFrame(rows, schema=_ORIGIN, orient="row")


def _batches(items: Iterable[Item], size: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
