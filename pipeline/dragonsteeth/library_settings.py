"""What our own processes tell their libraries before importing them."""

LIBRARY_SETTINGS = {
    # polars' allocator then reuses freed memory, which is a tenth faster than asking the system for it again.
    "_RJEM_MALLOC_CONF": "dirty_decay_ms:10000,narenas:1,oversize_threshold:0",
    "OPENBLAS_NUM_THREADS": "1",  # numpy's idle threads would spin for a tenth of a second
}
