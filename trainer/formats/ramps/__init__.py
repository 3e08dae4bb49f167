"""A user's bet ramp, from a sheet and to one."""
