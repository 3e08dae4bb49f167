"""Hands the kernel's functions to numba. Only a process that has to compile them imports this."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from trainer.simulation.state import STATE

F = TypeVar("F", bound=Callable[..., Any])
# Nothing is allocated and Python calls nothing through numba, so the machine code needs none of numba's own.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}


def compiled(function: F) -> F:
    """Inlined."""
    return cast(F, numba.njit(forceinline=True, **_OPTIONS)(function))


def called(function: F) -> F:
    """Not inlined."""
    return cast(F, numba.njit(**_OPTIONS)(function))


def summing(function: F) -> F:
    """Not inlined, and free to add its numbers up in any order, which is many times quicker."""
    return cast(F, numba.njit(fastmath={"reassoc", "contract"}, **_OPTIONS)(function))


def object_file(function: Callable[[Any, int], None]) -> tuple[str, bytes]:
    """The symbol of a function of the record and a whole number, and an object file of it with all that it calls."""
    dispatcher: Any = numba.njit((numba.from_dtype(STATE), numba.int64), **_OPTIONS)(function)
    (result,) = dispatcher.overloads.values()
    _, _, (code, _) = result.library.serialize_using_object_code()
    return result.fndesc.llvm_func_name, code
