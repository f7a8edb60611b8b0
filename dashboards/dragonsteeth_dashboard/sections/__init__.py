"""The stretches of page that are shared, or too long for the file of their page."""
