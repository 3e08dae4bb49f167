"""Sixteen small whole numbers that the processor works on at once. numba has no such type, so this adds one."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from trainer.simulation.state import LANES

_NARROW, _WIDE = (ir.VectorType(ir.IntType(bits), LANES) for bits in (16, 32))


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _NARROW)  # type: ignore[no-untyped-call]


_LANES = _Lanes()
_instruction: Callable[..., Callable[..., Any]] = intrinsic  # callers leave out the first argument


def _address(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    return builder.bitcast(context.make_array(kind)(context, builder, row).data, _NARROW.as_pointer())


@_instruction
def load(_: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, row, arguments[0]), align=2)

    return _LANES(row), build


@_instruction
def store(_: Any, row: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[1], _address(context, builder, row, arguments[0]), align=2)
        return context.get_dummy_value()

    return types.none(row, lanes), build


@_instruction
def subtract(_: Any, first: Any, second: Any) -> Any:
    return _LANES(first, second), lambda context, builder, signature, arguments: builder.sub(*arguments)


@_instruction
def dot(_: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        products = builder.mul(*(builder.sext(each, _WIDE) for each in arguments))
        kind = ir.FunctionType(_WIDE.element, [_WIDE])
        add_up = builder.module.declare_intrinsic(f"llvm.vector.reduce.add.v{LANES}i32", fnty=kind)
        return builder.call(add_up, [products])

    return types.int32(first, second), build
