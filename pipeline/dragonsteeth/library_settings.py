"""What our own processes tell their libraries before importing them."""

import sys

LIBRARY_SETTINGS = {
    # polars' allocator then reuses freed memory, which is a tenth faster than asking the system for it again.
    "_RJEM_MALLOC_CONF": "dirty_decay_ms:10000,narenas:1,oversize_threshold:0",
    "OPENBLAS_NUM_THREADS": "1",  # numpy's idle threads would spin for a tenth of a second
}


class _Absent:
    def find_spec(self, name: str, *_: object) -> None:
        if name in ("pandas", "hypothesis"):
            raise ModuleNotFoundError(f"No module named '{name}'", name=name)


def do_without_extras() -> None:
    """pandera imports these wherever it finds them, which is a quarter of a small build. Streamlit needs pandas."""
    sys.meta_path.insert(0, _Absent())
