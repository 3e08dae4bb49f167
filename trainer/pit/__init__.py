"""What a casino's review sees in a sitting, and what cover buys."""
