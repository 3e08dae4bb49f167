"""Users' count systems, as tables or as lists."""
