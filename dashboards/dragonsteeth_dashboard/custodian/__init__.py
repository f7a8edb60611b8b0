"""The work behind the pages that write."""
