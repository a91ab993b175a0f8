"""Integer vectors for compiled code.

Everything is LLVM's portable vector arithmetic except `multiply_pairs`, which has an AVX2 form
beside the portable one. Integer sums are exact, so every processor gets the same result.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from games.engine._jit import I32, I64, call, primitive


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, lanes: int) -> None:
        self.bits, self.lanes = bits, lanes
        super().__init__(f"Vector({lanes} x i{bits})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.lanes)


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


register_model(_Vector)(_VectorModel)


def _address(context: Any, builder: Any, array_type: Any, array: Any, llvm: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(data, llvm.as_pointer())


def _pick(builder: Any, first: Any, lanes: Any, second: Any = None) -> Any:
    """The given lanes of one vector, or of two laid end to end."""
    indices = ir.Constant(ir.VectorType(I32, len(lanes)), list(lanes))
    return builder.shuffle_vector(first, first if second is None else second, indices)


@primitive
def load(_: Any, array: Any, lanes: Any) -> Any:
    """The first elements of an array; `lanes` must be a constant."""
    vector = _Vector(array.dtype.bitwidth, lanes.literal_value)

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        address = _address(context, builder, array, args[0], vector.llvm)
        return builder.load(address, align=1, typ=vector.llvm)

    return vector(array, lanes), generate


@primitive
def store(_: Any, array: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[1], _address(context, builder, array, args[0], vector.llvm), align=1)

    return types.void(array, vector), generate


@primitive
def add(_: Any, left: Any, right: Any) -> Any:
    return left(left, right), lambda _c, builder, _s, args: builder.add(*args)


@primitive
def subtract(_: Any, left: Any, right: Any) -> Any:
    return left(left, right), lambda _c, builder, _s, args: builder.sub(*args)


@primitive
def clip(_: Any, vector: Any, ceiling: Any) -> Any:
    """Every lane held between 0 and a constant."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        value = args[0]
        for comparison, bound in ((">", 0), ("<", ceiling.literal_value)):
            bounds = ir.Constant(vector.llvm, [bound] * vector.lanes)
            value = builder.select(builder.icmp_signed(comparison, value, bounds), value, bounds)
        return value

    return vector(vector, ceiling), generate


@primitive
def maximum(_: Any, vector: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.smax.v{vector.lanes}i{vector.bits}"
        return builder.sext(call(builder, name, vector.llvm.element, [args[0]]), I64)

    return types.int64(vector), generate


@primitive
def nonzero_lanes(_: Any, vector: Any) -> Any:
    """One bit for each of 64 lanes, set where the lane is not zero."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        flags = builder.icmp_signed("!=", args[0], ir.Constant(vector.llvm, None))
        return builder.bitcast(flags, I64)

    return types.int64(vector), generate


@primitive
def multiply_pairs(_: Any, weights: Any, pair: Any) -> Any:
    """Lane i is `weights[2i] * a + weights[2i + 1] * b`, for int16s a and b packed in an int32."""
    sums = _Vector(32, weights.lanes // 2)

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        alone = builder.bitcast(args[1], ir.VectorType(ir.IntType(16), 2))
        has_avx2 = "+avx2" in context.codegen().magic_tuple()[2].split(",")
        return (_pairs_avx2 if has_avx2 else _pairs_portable)(builder, args[0], alone)

    return sums(weights, types.int32), generate


def _pairs_portable(builder: Any, weights: Any, pair: Any) -> Any:
    lanes = weights.type.count
    wide = ir.VectorType(I32, lanes)
    inputs = _pick(builder, pair, [0, 1] * (lanes // 2))
    products = builder.mul(builder.sext(weights, wide), builder.sext(inputs, wide))
    even, odd = (_pick(builder, products, range(start, lanes, 2)) for start in (0, 1))
    return builder.add(even, odd)


def _pairs_avx2(builder: Any, weights: Any, pair: Any) -> Any:
    inputs = _pick(builder, pair, [0, 1] * 8)
    parts = [
        call(
            builder,
            "llvm.x86.avx2.pmadd.wd",
            ir.VectorType(I32, 8),
            [_pick(builder, weights, range(start, start + 16)), inputs],
        )
        for start in range(0, weights.type.count, 16)
    ]
    while len(parts) > 1:
        both = range(2 * parts[0].type.count)
        parts = [_pick(builder, a, both, b) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    return parts[0]
