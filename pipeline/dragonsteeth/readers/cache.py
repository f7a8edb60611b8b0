"""What earlier builds read, kept so that only new and changed files are read again.

Each batch of files leaves one shard: a zip of Arrow tables, named after its content so that damage shows.
"""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import polars as pl

from dragonsteeth.readers.claims import Claims
from dragonsteeth.workspace import write_atomically

ORIGIN = {"source": pl.String, "file": pl.String, "sha256": pl.String}


def packed(claims: Claims) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as shard:
        shard.comment = " ".join(claims).encode()
        for table, frame in claims.items():
            shard.writestr(table, frame.rechunk().write_ipc(None, compression="lz4").getvalue())
    return buffer.getvalue()


def unpacked(content: bytes) -> Claims:
    with zipfile.ZipFile(io.BytesIO(content)) as shard:
        return {table: pl.read_ipc(shard.read(table)) for table in shard.comment.decode().split()}


def keep(cache: Path, version: str, shard: bytes) -> None:
    write_atomically(cache / f"{version[:16]}-{hashlib.sha256(shard).hexdigest()[:16]}.claims", shard)


def reusable(cache: Path, version: str | None, unread: dict[str, str | None]) -> Iterator[Claims]:
    """The cached claims of those `unread` files that still have their hashes, which are struck off it.

    Whatever else the cache holds is deleted, so nothing outlives its source.
    """
    paths = sorted(cache.glob("*.claims"))
    with ThreadPoolExecutor(2) as pool:
        shards = list(pool.map(partial(_opened, version), paths))
    for path, claims in zip(paths, shards, strict=True):
        held = claims["origins"].select("file", "sha256").unique().rows() if claims else []
        current = [file for file, sha256 in held if sha256 and unread.get(file) == sha256]
        if not held or len(current) < len(held):
            path.unlink()
        if claims and version and current:
            if len(current) < len(held):
                keep(cache, version, packed(claims := _from_files(claims, current)))
            for file in current:
                del unread[file]
            yield claims


def _opened(version: str | None, path: Path) -> Claims | None:
    if not version or not path.name.startswith(version[:16]):
        return None
    content = path.read_bytes()
    return unpacked(content) if path.stem.endswith(hashlib.sha256(content).hexdigest()[:16]) else None


def _from_files(claims: Claims, files: list[str]) -> Claims:
    of_source = pl.col("source").is_in(claims["origins"].filter(pl.col("file").is_in(files))["source"].implode())
    of_report = pl.col("report").is_in(claims["reports"].filter(of_source)["report"].implode())
    return {table: frame.filter(of_source if "source" in frame else of_report) for table, frame in claims.items()}
