"""Sixteen float32 numbers as one numba value, in portable LLVM.

Left to itself numba checks for overlap and remainders around each loop, which on rows as short as
an embedding's costs more than the arithmetic. Matrices are C-contiguous float32.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

LANES = 16
FLOAT, INDEX = ir.FloatType(), ir.IntType(32)
VECTOR = ir.VectorType(FLOAT, LANES)
intrinsic: Any = extending.intrinsic  # its stub keeps the typing context, which callers leave out


class Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("float32_lanes")


@extending.register_model(Lanes)
class LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        super().__init__(manager, kind, VECTOR)


@intrinsic
def load(_typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """matrix[row, column : column + LANES]"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return Lanes()(matrix, types.intp, types.intp), generate


@intrinsic
def store(_typing: Any, matrix: Any, row: Any, column: Any, value: Any) -> Any:
    """matrix[row, column : column + LANES] = value"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=4)

    return types.void(matrix, types.intp, types.intp, value), generate


@intrinsic
def repeat(_typing: Any, number: Any) -> Any:
    """`number` in each lane."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(VECTOR(None), arguments[0], INDEX(0))
        return builder.shuffle_vector(first, first, ir.VectorType(INDEX, LANES)(None))

    return Lanes()(types.float32), generate


@intrinsic
def multiply_add(_typing: Any, x: Any, y: Any, z: Any) -> Any:
    """x * y + z"""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        product = builder.fmul(*arguments[:2], flags=["contract"])
        return builder.fadd(product, arguments[2], flags=["contract"])

    return Lanes()(x, y, z), generate


@intrinsic
def total(_typing: Any, value: Any) -> Any:
    """The sum of the lanes."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind, name = ir.FunctionType(FLOAT, [FLOAT, VECTOR]), f"llvm.vector.reduce.fadd.v{LANES}f32"
        reduce = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(reduce, [FLOAT(-0.0), arguments[0]], fastmath=["reassoc"])

    return types.float32(value), generate


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, arguments[0])
    first = cgutils.get_item_pointer(context, builder, signature.args[0], matrix, arguments[1:3])
    return builder.bitcast(first, VECTOR.as_pointer())
