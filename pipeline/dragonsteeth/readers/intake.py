"""Read everything under `raw`: new files in batches on both cores, the rest from the cache."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import polars as pl

from dragonsteeth.documents.containers import unpack
from dragonsteeth.documents.document import RawFile
from dragonsteeth.documents.inputs import Input
from dragonsteeth.documents.pace import pages_followed
from dragonsteeth.documents.refusal import PASSING, Refuse
from dragonsteeth.errors import UnreadableError
from dragonsteeth.findings.columns import CODE
from dragonsteeth.readers import cache
from dragonsteeth.readers.claims import Claims, concat_claims
from dragonsteeth.readers.dispatch import read_files, unreadable
from dragonsteeth.readers.workers import in_parallel
from dragonsteeth.workspace import Workspace

_PACKED_BATCH_BYTES = 9 * 2**20
_ZINE_BYTES_FOR_TWO = 2**21  # a byte of them takes several times as long
_SLOW_TO_READ = (".pdf", ".htm", ".html", ".txt")
_UNPACKED_BATCH_BYTES = 32 * 2**20


def read_raw(
    workspace: Workspace, inputs: Sequence[Input], version: str, fresh: bool, progress: Callable[[float], None]
) -> Claims:
    unread = {listed.file: listed.sha256 for listed in inputs}
    parts = list(cache.reusable(workspace.cache, None if fresh else version, unread))
    batches = _even_batches([listed for listed in inputs if listed.file in unread])
    for shard in in_parallel(partial(_read_batch, workspace), batches, progress):
        cache.keep(workspace.cache, version, shard)
        parts.append(cache.unpacked(shard))
    return concat_claims(parts)


def is_provisional(claims: Claims) -> bool:
    """Whether reading the same files again might give more."""
    return bool(_to_try_again(claims))


def _to_try_again(claims: Claims) -> set[str]:
    return set(claims["findings"].filter(CODE.is_in(PASSING))["source"])


def _read_batch(workspace: Workspace, inputs: Sequence[Input], progress: Callable[[float], None]) -> bytes:
    parts: list[Claims] = []
    files = _unpacked(workspace, inputs, refuse=lambda source, error: parts.append(unreadable(source, error)))
    with pages_followed(sum(listed.size for listed in inputs), progress):
        for batch in _within_memory(files):
            parts.append(read_files(batch, workspace.cache))
    claims = concat_claims(parts)
    return cache.packed(claims | {"origins": _origins(claims, inputs)})


def _unpacked(workspace: Workspace, inputs: Sequence[Input], refuse: Refuse) -> Iterator[RawFile]:
    for listed in inputs:
        if listed.cause:
            refuse(listed.file, UnreadableError(listed.cause))
        else:
            yield from unpack(RawFile(listed.file, (workspace.raw / listed.file).read_bytes()), refuse)


def _origins(claims: Claims, inputs: Sequence[Input]) -> pl.DataFrame:
    """Which file on disk each source came from: the longest file name that begins it. No hash, no reuse."""
    hashes = {listed.file: listed.sha256 for listed in inputs}
    files = {}
    for source in claims["documents"]["source"].unique(maintain_order=True):
        file = source
        while file and file not in hashes:
            file = file[: max(file.rfind("/"), file.rfind("#"))]
        files[source] = file
    hashes |= {files[source]: None for source in _to_try_again(claims)}
    return pl.DataFrame([(source, file, hashes[file]) for source, file in files.items()], cache.ORIGIN, orient="row")


def _even_batches(inputs: Sequence[Input]) -> list[list[Input]]:
    """One, or an even number of about one size, so that no core is left waiting for the last.

    Files are dealt out like cards, since a byte of one zine may take ten times as long as a byte of another.
    """
    total = sum(listed.size for listed in inputs)
    zines = sum(listed.size for listed in inputs if listed.file.lower().endswith(_SLOW_TO_READ))
    count = 2 * max(int(total / _PACKED_BATCH_BYTES / 2 + 0.25), min(zines // _ZINE_BYTES_FOR_TWO, 2)) or 1
    batches, sizes = [list[Input]() for _ in range(count)], [0] * count
    for listed in inputs:
        lightest = sizes.index(min(sizes))
        batches[lightest].append(listed)
        sizes[lightest] += listed.size
    return [batch for batch in batches if batch]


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
