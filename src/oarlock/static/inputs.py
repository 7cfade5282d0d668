"""The inputs of a Program."""

from collections.abc import Sequence
from typing import Any

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.program import default_main_program, in_static_mode
from oarlock.static import sequences


def data(name: str, shape: Sequence[int | None], dtype: Any = None, lod_level: int = 0) -> Tensor:
    """A value that is fed at each run. A size of None or -1 may differ from run to run.

    With `lod_level`, its rows are sequences, whose lengths the `sequence_*` functions read.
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
