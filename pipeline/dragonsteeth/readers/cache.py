"""What earlier builds read, kept so that only new and changed files are read again."""

import io
import zipfile
from pathlib import Path

import polars as pl

from dragonsteeth.readers.claims import Claims
from dragonsteeth.workspace import write_atomically

_NAME = "claims.zip"


def load_claims(cache: Path, version: str) -> Claims | None:
    """None if the cache is absent, of another version or damaged, which the zip's checksums reveal."""
    try:
        with zipfile.ZipFile(cache / _NAME) as archive:
            tables = archive.comment.decode().removeprefix(version).split()
            return {table: pl.read_ipc(archive.read(f"{version}/{table}")) for table in tables} or None
    except Exception:  # damage can surface as almost any error, and always means "read the files"
        return None


def save_claims(cache: Path, version: str, claims: Claims) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = " ".join([version, *claims]).encode()
        for table, frame in claims.items():
            archive.writestr(f"{version}/{table}", frame.write_ipc(None, compression="lz4").getvalue())
    write_atomically(cache / _NAME, buffer.getvalue())


def from_files(claims: Claims, unchanged: pl.DataFrame) -> Claims:
    """The claims that came from the given inputs (file, sha256)."""
    origins = claims["origins"].join(unchanged, on=["file", "sha256"], how="semi", maintain_order="left")
    if origins.height == claims["origins"].height:
        return claims
    of_source = pl.col("source").is_in(origins["source"].implode())
    of_report = pl.col("report").is_in(claims["reports"].filter(of_source)["report"].implode())
    return {table: frame.filter(of_source if "source" in frame else of_report) for table, frame in claims.items()}
