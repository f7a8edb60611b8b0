"""Rows in, plotly figure out."""
