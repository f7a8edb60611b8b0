"""Files that operating systems and editors leave behind."""

_NAMES = {".ds_store", "thumbs.db", "desktop.ini", "__macosx", ".git", ".gitkeep", ".gitignore", ".ipynb_checkpoints"}
_PREFIXES = ("._", "~$", ".~lock.")


def is_stray(name: str) -> bool:
    """Whether one part of a path is litter that nobody meant as a source."""
    return name.startswith(_PREFIXES) or name.lower() in _NAMES
