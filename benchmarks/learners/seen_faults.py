"""The faults that the readiness score was built against."""

from learners.faults import Kind

CATALOGUE: list[Kind] = []
