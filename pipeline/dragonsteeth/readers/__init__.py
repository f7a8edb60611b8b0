"""Lines to claims. A reader reports what a source says and decides nothing."""
