"""Finds the preset, system or chart for a name, and caches the charts that are computed."""
