"""The unit in which speeds are stated, so that they carry from one machine to another."""

import time
from collections.abc import Callable


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def yardstick() -> float:
    """The least of three runs, which makes it the hardest to meet."""
    return min(cpu_seconds(lambda: sum(i * i for i in range(10**7))) for _ in range(3))
