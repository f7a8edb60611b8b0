"""Read everything under `raw`: new files in batches on both cores, the rest from the cache."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby

import polars as pl

from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.listing import Input
from dragonsteeth.documents.zips import unpack
from dragonsteeth.readers import cache
from dragonsteeth.readers.claims import Claims, concat_claims
from dragonsteeth.readers.dispatch import read_files, unreadable
from dragonsteeth.readers.workers import in_parallel
from dragonsteeth.workspace import Workspace

_PACKED_BATCH_BYTES = 9 * 2**20
_UNPACKED_BATCH_BYTES = 32 * 2**20


def read_raw(
    workspace: Workspace, inputs: Sequence[Input], version: str, fresh: bool, progress: Callable[[float], None]
) -> Claims:
    unread = {listed.file: listed.sha256 for listed in inputs}
    parts = list(cache.reusable(workspace.cache, None if fresh else version, unread))
    batches = _even_batches([listed for listed in inputs if listed.file in unread])
    for done, shard in enumerate(in_parallel(partial(_read_batch, workspace), batches), start=1):
        cache.keep(workspace.cache, version, shard)
        parts.append(cache.unpacked(shard))
        progress(done / len(batches))
    return concat_claims(parts)


def _read_batch(workspace: Workspace, inputs: Sequence[Input]) -> bytes:
    parts: list[Claims] = []
    files = _unpacked(workspace, inputs, refuse=lambda source, cause: parts.append(unreadable(source, cause)))
    for batch in _within_memory(files):
        parts.append(read_files(batch, workspace.cache))
    claims = concat_claims(parts)
    return cache.packed(claims | {"origins": _origins(claims, inputs)})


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
    return pl.DataFrame(rows, schema=cache.ORIGIN, orient="row")


def _even_batches(inputs: Sequence[Input]) -> list[list[Input]]:
    """One, or an even number of about one size, so that no core is left waiting for the last."""
    total = sum(listed.size for listed in inputs) or 1
    count = 2 * int(total / _PACKED_BATCH_BYTES / 2 + 0.25) or 1
    starts = accumulate((listed.size for listed in inputs), initial=0)
    placed = groupby(zip(starts, inputs, strict=False), lambda pair: min(pair[0] * count // total, count - 1))
    return [[listed for _, listed in batch] for _, batch in placed]


def _within_memory(files: Iterable[RawFile]) -> Iterator[list[RawFile]]:
    batch: list[RawFile] = []
    total = 0
    for file in files:
        batch.append(file)
        total += len(file.content)
        if total >= _UNPACKED_BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
