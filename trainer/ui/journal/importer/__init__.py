"""Importing a spreadsheet of sessions in the window."""
