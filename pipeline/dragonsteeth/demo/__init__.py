"""A fictional archive to try the program on."""

from dragonsteeth.documents.fiction import is_fictional

__all__ = ["is_fictional"]
