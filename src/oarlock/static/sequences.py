"""Which rows of a Program's value belong to which sequence.

A feed with `lod_level` brings a second, hidden one: the length of each sequence. An op that works
row by row hands on its first size as the same Symbol, so the lengths are found by that Symbol.
"""

from oarlock._core import dtypes
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.program import default_main_program

SUFFIX = "@LENGTHS"


def declare(x: Tensor) -> None:
    """Give the feed `x` its hidden one."""
    program = default_main_program()
    if x.ndim and not known(x._shape[0]) and not has_lengths(x):
        lengths = program.builder.input([None], dtypes.INT64)
        program.feeds[x.name + SUFFIX] = lengths._data
        with_lengths(x, lengths)


def with_lengths(x: Tensor, lengths: Tensor) -> Tensor:
    default_main_program().lengths[x._shape[0]] = lengths
    return x


def has_lengths(x: Tensor) -> bool:
    return bool(x.ndim) and x._shape[0] in default_main_program().lengths


def lengths_of(x: Tensor, caller: str) -> Tensor:
    if not has_lengths(x):
        raise InvalidArgument(
            f"{caller}: needs the rows of a feed with lod_level=1 and a free first size, got {x}"
        )
    return default_main_program().lengths[x._shape[0]]
