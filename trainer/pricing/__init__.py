"""From a table to money an hour."""
