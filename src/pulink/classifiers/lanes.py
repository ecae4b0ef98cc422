"""Two primitives for the trees, in portable LLVM. numba does not find them by itself."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

LANES = 16
intrinsic: Any = extending.intrinsic  # its stub keeps the typing context, which callers leave out


@intrinsic
def sum_up_to(
    _typing: Any, ranks: Any, tallies: Any, count: Any, bounds: Any, out: Any
) -> tuple[Any, Callable[..., None]]:
    """out[i] = the sum of tallies[j] over j < count with ranks[j] <= bounds[i], for i < LANES.

    `ranks` and `bounds` are contiguous int32 arrays; `tallies` and `out` contiguous int64 arrays.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def data(position: int) -> Any:
            array = context.make_array(signature.args[position])
            return array(context, builder, arguments[position]).data

        def in_every_lane(pointer: Any, index: Any, vector: Any) -> Any:
            value = builder.load(builder.gep(pointer, [index]))
            first = builder.insert_element(vector(None), value, ir.IntType(32)(0))
            return builder.shuffle_vector(first, first, narrow(None))

        narrow, wide = (ir.VectorType(ir.IntType(bits), LANES) for bits in (32, 64))
        limits = builder.load(builder.bitcast(data(3), narrow.as_pointer()), align=4)
        sums = cgutils.alloca_once_value(builder, wide(None))
        with cgutils.for_range(builder, arguments[2]) as loop:
            within = builder.icmp_signed("<=", in_every_lane(data(0), loop.index, narrow), limits)
            before = builder.load(sums)
            after = builder.add(before, in_every_lane(data(1), loop.index, wide))
            builder.store(builder.select(within, after, before), sums)
        builder.store(builder.load(sums), builder.bitcast(data(4), wide.as_pointer()), align=8)

    return types.void(ranks, tallies, types.intp, bounds, out), generate


@intrinsic
def lowest_bit(_typing: Any, word: Any) -> tuple[Any, Callable[..., Any]]:
    """The position of the lowest set bit of a non-zero int64."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.cttz(
        args[0], cgutils.true_bit
    )
