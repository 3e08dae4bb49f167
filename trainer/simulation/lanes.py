"""Sixteen small whole numbers that the processor works on at once. numba has no such type, so this adds one."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from trainer.simulation.state import BANDS, LANES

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
def add(_: Any, first: Any, second: Any) -> Any:
    return _LANES(first, second), lambda context, builder, signature, arguments: builder.add(*arguments)


@_instruction
def lane(_: Any, lanes: Any, place: Any) -> Any:
    return types.int16(lanes, place), lambda context, builder, signature, arguments: builder.extract_element(*arguments)


def _in_every_lane(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_NARROW(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _WIDE(None))


@_instruction
def raised_where(_: Any, lanes: Any, number: Any, bits: Any) -> Any:
    """Each lane plus the number where it has a bit, and 0 elsewhere."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        raised = builder.add(arguments[0], _in_every_lane(builder, arguments[1]))
        return builder.select(builder.bitcast(arguments[2], ir.VectorType(ir.IntType(1), LANES)), raised, _NARROW(None))

    return _LANES(lanes, types.int16, types.uint16), build


@_instruction
def along_slopes(_: Any, layers: Any, steps: Any) -> Any:
    """The sum of the ten layers after the bands, each times its card value's step over 65,536."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows = _address(context, builder, layers, arguments[0])
        numbers, total = context.make_array(steps)(context, builder, arguments[1]).data, _NARROW(None)
        for value in range(1, 11):
            slope = builder.load(builder.gep(rows, [ir.IntType(32)(BANDS + value - 1)]), align=2)
            step = _in_every_lane(builder, builder.load(builder.gep(numbers, [ir.IntType(32)(value)])))
            product = builder.mul(builder.sext(slope, _WIDE), builder.sext(step, _WIDE))
            total = builder.add(total, builder.trunc(builder.ashr(product, _WIDE(16)), _NARROW))
        return total

    return _LANES(layers, steps), build


@_instruction
def dot(_: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        products = builder.mul(*(builder.sext(each, _WIDE) for each in arguments))
        kind = ir.FunctionType(_WIDE.element, [_WIDE])
        add_up = builder.module.declare_intrinsic(f"llvm.vector.reduce.add.v{LANES}i32", fnty=kind)
        return builder.call(add_up, [products])

    return types.int32(first, second), build
