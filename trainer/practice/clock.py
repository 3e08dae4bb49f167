"""A run's own time, which stands still during a pause."""

from collections.abc import Callable

Clock = Callable[[], float]  # monotonic, in seconds


class PausableClock:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._stopped_at: float | None = None
        self._stopped_for = 0.0

    @property
    def paused(self) -> bool:
        return self._stopped_at is not None

    def now(self) -> float:
        return (self._clock() if self._stopped_at is None else self._stopped_at) - self._stopped_for

    def pause(self) -> None:
        if self._stopped_at is None:
            self._stopped_at = self._clock()

    def resume(self) -> None:
        if self._stopped_at is not None:
            self._stopped_for += self._clock() - self._stopped_at
            self._stopped_at = None
