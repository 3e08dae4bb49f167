"""The decorators that hand the kernel's functions to numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from trainer.simulation.checked_cache import CheckedCache
from trainer.simulation.kernel_cache import prepare_kernel_cache

F = TypeVar("F", bound=Callable[..., Any])
# Nothing is allocated, so reference counting would be pure cost.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_CACHE = prepare_kernel_cache()


def _jit(function: F, **options: Any) -> F:
    return cast(F, numba.njit(**options, **_OPTIONS)(function))


def compiled(function: F) -> F:
    """Inlined, and only for other compiled functions to call."""
    return _jit(function, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def called(function: F) -> F:
    """The same, but not inlined."""
    return _jit(function, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def entry_point(function: F) -> F:
    """For Python to call. It is kept on disk with all that it calls."""
    wrapped = _jit(function)
    if _CACHE is not None:  # or each run compiles afresh
        # numba reads this as it makes a cache.
        numba.config.CACHE_DIR = str(_CACHE)  # type: ignore[attr-defined]
        wrapped._cache = CheckedCache(function)  # type: ignore[attr-defined]
    return wrapped
