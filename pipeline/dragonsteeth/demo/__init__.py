"""A fictional archive to try the program on."""
