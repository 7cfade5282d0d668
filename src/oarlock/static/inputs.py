"""The inputs of a Program."""

from __future__ import annotations

from collections.abc import Sequence

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.program import default_main_program, in_static_mode
from oarlock._typing import DTypeLike, IntLike
from oarlock.static import sequences


def data(
    name: str, shape: Sequence[IntLike | None], dtype: DTypeLike | None = None, lod_level: int = 0
) -> Tensor:
    """Declare an input of the default Program, which is fed at each run. It needs static mode.

    Args:
        name: Its key in the `feed` of `Executor.run`.
        shape: Its sizes, of which None or -1 may differ from run to run.
        dtype: The type that a feed must have; by default the default float.
        lod_level: With 1, its rows are sequences end to end, whose lengths come with the feed and
            are read by the functions `static.nn.sequence_*`.

    Returns:
        A value without data, in whose shape a free size is -1.

    Example:
        >>> paddle.enable_static()
        >>> with paddle.static.program_guard(paddle.static.Program()):
        ...     print(list(paddle.static.data("images", [None, 3, 32, 32]).shape))
        [-1, 3, 32, 32]
        >>> paddle.disable_static()
    """
    if not in_static_mode():
        raise AssertionError("static.data: needs static mode; call paddle.enable_static() first")
    sizes = [None if size is None or size == -1 else int(size) for size in shape]
    if any(size is not None and size < 0 for size in sizes):
        raise InvalidArgument(
            f"static.data: a size must be None, -1 or at least 0, got {list(shape)}"
        )
    program = default_main_program()
    x = program.builder.input(sizes, dtypes.to_numpy(dtype))
    if (earlier := program.feeds.get(name)) is not None:
        if (program.builder.value_type(earlier).shape, earlier.dtype) != (x.shape, x._dtype):
            raise InvalidArgument(
                f"static.data: {name!r} already exists with another shape or dtype"
            )
        x = program.builder.value_type(earlier)
    x.name, program.feeds[name] = name, x._data
    if lod_level:
        sequences.declare(x)
    return x
