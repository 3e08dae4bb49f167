"""Runs the kernel from its machine code, which is compiled once and kept on disk.

LLVM alone loads it, because importing numba would take longer than many a run.
"""

import ctypes
import threading
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from trainer.base.atomic_write import write_cache
from trainer.simulation.kernel_cache import GENERAL, PLAIN, SUFFIX, prepare_kernel_cache, read_whole, with_checksum

_llvm: Any = llvm  # it has no annotations
# What the plain form leaves out, beside other players and a dealer who does not peek.
_GENERAL_RULES = (
    "face_down", "erring", "early", "tokens", "pushes_22", "sized", "by_suit", "wins_on_21", "rescues", "doubles_later",
    "planned", "wagers", "insures_by_second",
)  # fmt: skip
# numba's convention: a status comes back, and places for a result and an exception go before the arguments.
_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)
_LOCK = threading.Lock()
_FOLDER = prepare_kernel_cache()


def form_of(record: Any) -> str:
    is_general = record["hands"] > 1 or not record["peeks"] or any(record[name] for name in _GENERAL_RULES)
    return GENERAL if is_general else PLAIN


def play_rounds(records: Any, rounds: int) -> None:
    """Other threads run meanwhile."""
    result, exception = ctypes.c_void_p(), ctypes.c_void_p()
    loaded(form_of(records[0]))(ctypes.byref(result), ctypes.byref(exception), records.ctypes.data, rounds)


def is_compiled(form: str) -> bool:
    return _saved(form) is not None


def loaded(form: str) -> Callable[..., int]:
    """Compiles it first, if it is not on disk."""
    with _LOCK:
        return _loaded(form)[0]


@cache
def _loaded(form: str) -> tuple[Callable[..., int], object]:
    """With the engine, which owns the code."""
    symbol, code = (_saved(form) or _compiled(form)).split(b"\n", 1)
    _llvm.initialize_native_target()
    _llvm.initialize_native_asmprinter()
    machine = _llvm.Target.from_triple(_llvm.get_process_triple()).create_target_machine(jit=True)
    engine = _llvm.create_mcjit_compiler(_llvm.parse_assembly(""), machine)
    engine.add_object_file(_llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return _FUNCTION(engine.get_function_address(symbol.decode())), engine


def _place(form: str) -> Path | None:
    """The code is for one kind of processor, and several computers may share a home folder."""
    try:
        features = _llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on every system
        features = ""
    processor = f"{_llvm.get_process_triple()} {_llvm.get_host_cpu_name()} {features} {_llvm.llvm_version_info}"
    return _FOLDER and _FOLDER / f"{form}-{zlib.crc32(processor.encode()):08x}{SUFFIX}"


def _saved(form: str) -> bytes | None:
    place = _place(form)
    return read_whole(place) if place else None


def _compiled(form: str) -> bytes:
    from trainer.simulation import compiling, kernel

    symbol, code = compiling.object_file(kernel.rounds_function(form == GENERAL))
    content = b"\n".join([symbol.encode(), code])
    if place := _place(form):
        write_cache(place, with_checksum(content))
    return content
