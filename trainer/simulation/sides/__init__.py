"""Side bets in the simulator: their tables, their part of the kernel, and their results."""
