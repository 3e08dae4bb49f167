"""Paints what drills and the table show. Pages need only `stage.Stage`."""
