"""Whole issues of zines."""
