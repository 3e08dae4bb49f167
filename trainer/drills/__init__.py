"""Questions and their grading, one module per drill. The clock and the RNG are passed in."""
