"""Arithmetic on whole rows of floats, which keeps a row in registers from one step to the next."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import register_model

from games.engine._jit import I32, call, primitive
from games.engine._simd import VectorModel, loading

_FLOAT = ir.FloatType()


class _Row(types.Type):  # type: ignore[misc]
    def __init__(self, length: int) -> None:
        self.length = length
        super().__init__(f"Row({length})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(_FLOAT, self.length)


register_model(_Row)(VectorModel)


@primitive
def read(_: Any, array: Any, length: Any) -> Any:
    """`length` must be a constant. The engine's `store` writes a row back."""
    return loading(array, length, _Row(length.literal_value))


@primitive
def add(_: Any, row: Any, other: Any, times: Any) -> Any:
    """`row + other * times`, where `times` is one number."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        alone = builder.insert_element(ir.Constant(row.llvm, None), args[2], I32(0))
        first = ir.Constant(ir.VectorType(I32, row.length), None)
        factors = builder.shuffle_vector(alone, alone, first)
        return call(
            builder, f"llvm.fmuladd.v{row.length}f32", row.llvm, [args[1], factors, args[0]]
        )

    return row(row, other, types.float32), generate


@primitive
def dot(_: Any, row: Any, other: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.fadd.v{row.length}f32"
        total = call(builder, name, _FLOAT, [_FLOAT(0), builder.fmul(*args)])
        total.fastmath.add("reassoc")
        return total

    return types.float32(row, other), generate
