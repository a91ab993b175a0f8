"""Integer vectors for compiled code.

Everything is LLVM's portable vector arithmetic except `multiply_pairs`, which has x86 forms
beside the portable one. Integer sums are exact, so every processor gets the same result.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from games.engine._jit import I32, I64, call, primitive

_CACHE_LINE = 64
# The instruction that multiplies pairs, and the sums that it gives at once. The best is first.
_X86_PAIRS = {
    "+avx512bw": ("llvm.x86.avx512.pmaddw.d.512", 16),
    "+avx2": ("llvm.x86.avx2.pmadd.wd", 8),
}


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, lanes: int) -> None:
        self.bits, self.lanes = bits, lanes
        super().__init__(f"Vector({lanes} x i{bits})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.lanes)


class VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Any) -> None:
        super().__init__(manager, vector, vector.llvm)


register_model(_Vector)(VectorModel)


def aligned_zeros(count: int, dtype: Any) -> Any:
    """An array that starts on a cache line, so that no load of a vector straddles two."""
    size = count * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype)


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
    return loading(array, lanes, _Vector(array.dtype.bitwidth, lanes.literal_value))


def loading(array: Any, lanes: Any, vector: Any) -> Any:
    """The definition of a load into any type that has an `llvm` vector."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        place = _address(context, builder, array, args[0], vector.llvm)
        return builder.load(place, align=1, typ=vector.llvm)

    return vector(array, lanes), generate


@primitive
def store(_: Any, array: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[1], _address(context, builder, array, args[0], vector.llvm), align=1)

    return types.void(array, vector), generate


def _spread(builder: Any, value: Any, vector: _Vector) -> Any:
    """A vector as it is, or an int64 in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    lane = builder.trunc(value, vector.llvm.element)
    alone = builder.insert_element(ir.Constant(vector.llvm, None), lane, I32(0))
    return _pick(builder, alone, [0] * vector.lanes)


def _operand(kind: Any) -> Any:
    return kind if isinstance(kind, _Vector) else types.int64


def _define(operation: Any, instruction: str) -> None:
    """Let an operator work lane by lane, on two vectors or on a vector and a number."""

    def result_type(_context: Any) -> Any:
        return lambda left, right: next((k for k in (left, right) if isinstance(k, _Vector)), None)

    def generate(_context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = (_spread(builder, value, signature.return_type) for value in args)
        return getattr(builder, instruction)(*operands)

    type_callable(operation)(result_type)
    for kinds in ((_Vector, _Vector), (_Vector, types.Integer), (types.Integer, _Vector)):
        lower_builtin(operation, *kinds)(generate)


for _operation, _instruction in (
    *((operator.add, "add"), (operator.sub, "sub"), (operator.mul, "mul")),
    *((operator.and_, "and_"), (operator.or_, "or_"), (operator.xor, "xor")),
    *((operator.lshift, "shl"), (operator.rshift, "ashr")),
):
    _define(_operation, _instruction)


def _comparison(sign: str) -> Any:
    def compare(_: Any, vector: Any, other: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            flags = builder.icmp_signed(sign, args[0], _spread(builder, args[1], vector))
            return builder.zext(builder.bitcast(flags, ir.IntType(vector.lanes)), I64)

        return types.int64(vector, _operand(other)), generate

    return primitive(compare)


# Each gives a bit for every lane, of 64 at most.
equal, above = _comparison("=="), _comparison(">")


@primitive
def where(_: Any, bits: Any, chosen: Any, other: Any) -> Any:
    """The lanes of one vector or number where a bit is set, and of another elsewhere."""
    vector = chosen if isinstance(chosen, _Vector) else other

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        narrow = builder.trunc(args[0], ir.IntType(vector.lanes))
        flags = builder.bitcast(narrow, ir.VectorType(ir.IntType(1), vector.lanes))
        return builder.select(flags, *(_spread(builder, value, vector) for value in args[1:]))

    return vector(types.int64, _operand(chosen), _operand(other)), generate


@primitive
def resize(_: Any, vector: Any, bits: Any) -> Any:
    """The same numbers in lanes of another width, which must be a constant."""
    resized = _Vector(bits.literal_value, vector.lanes)

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        convert = builder.sext if resized.bits > vector.bits else builder.trunc
        return convert(args[0], resized.llvm)

    return resized(vector, bits), generate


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
def multiply_pairs(_: Any, weights: Any, pair: Any) -> Any:
    """Lane i is `weights[2i] * a + weights[2i + 1] * b`, for int16s a and b packed in an int32."""
    sums = _Vector(32, weights.lanes // 2)

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        alone = builder.bitcast(args[1], ir.VectorType(ir.IntType(16), 2))
        features = context.codegen().magic_tuple()[2].split(",")
        for feature, (instruction, lanes) in _X86_PAIRS.items():
            if feature in features:
                return _pairs_x86(builder, args[0], alone, instruction, lanes)
        return _pairs_portable(builder, args[0], alone)

    return sums(weights, types.int32), generate


def _pairs_portable(builder: Any, weights: Any, pair: Any) -> Any:
    lanes = weights.type.count
    wide = ir.VectorType(I32, lanes)
    inputs = _pick(builder, pair, [0, 1] * (lanes // 2))
    products = builder.mul(builder.sext(weights, wide), builder.sext(inputs, wide))
    even, odd = (_pick(builder, products, range(start, lanes, 2)) for start in (0, 1))
    return builder.add(even, odd)


def _pairs_x86(builder: Any, weights: Any, pair: Any, instruction: str, lanes: int) -> Any:
    inputs = _pick(builder, pair, [0, 1] * lanes)
    parts = [
        call(
            builder,
            instruction,
            ir.VectorType(I32, lanes),
            [_pick(builder, weights, range(start, start + 2 * lanes)), inputs],
        )
        for start in range(0, weights.type.count, 2 * lanes)
    ]
    while len(parts) > 1:
        both = range(2 * parts[0].type.count)
        parts = [_pick(builder, a, both, b) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    return parts[0]


@primitive
def reverse_ranks(_: Any, vector: Any) -> Any:
    """Turn over 64 lanes that stand for the slots."""
    lanes = [slot ^ 56 for slot in range(64)]
    return vector(vector), lambda _c, builder, _s, args: _pick(builder, args[0], lanes)
