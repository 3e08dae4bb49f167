"""Paints the lessons' illustrations."""
