"""A user's count system, from a sheet and to one."""
