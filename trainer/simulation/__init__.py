"""Millions of rounds: the compiled kernel, its runner, and the figures that follow."""
