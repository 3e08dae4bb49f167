"""How long a reading may take. Readers try many layouts on each row, so no limit on size alone keeps them quick."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time
from typing import TypeVar

from trainer.base.errors import InputError

T = TypeVar("T")
SECONDS = 5  # of the thread's own work, so a busy computer makes no difference. A whole chart takes a hundredth of it
_deadline = ContextVar("deadline", default=math.inf)


class _OverdueError(Exception):
    """No InputError, which a reader would take to mean that one layout does not fit."""


@contextmanager
def time_allowed(name: str, seconds: float = SECONDS) -> Iterator[None]:
    """Refuses the file of this name at the first `check_time` that comes too late."""
    token = _deadline.set(thread_time() + seconds)
    try:
        yield
    except _OverdueError:
        raise InputError(f"{name} takes too long to read: copy just the table that you want to a new file") from None
    finally:
        _deadline.reset(token)


def check_time() -> None:
    if thread_time() > _deadline.get():
        raise _OverdueError


def in_time(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        check_time()
        yield item
