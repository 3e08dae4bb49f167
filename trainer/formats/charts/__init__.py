"""A user's chart, from a sheet and to one."""
