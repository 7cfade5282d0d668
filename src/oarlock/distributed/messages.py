"""Arrays as MPI takes them, of any dtype and size."""

import functools
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock.distributed import mpi

MOST = 2**31 - 1  # Open MPI counts in 32 bits


@functools.cache
def block(size: int) -> Any:
    """A datatype of `size` bytes."""
    library, (count, rest) = mpi.library(), divmod(size, MOST)
    kinds = [library.BYTE.Create_contiguous(MOST), library.BYTE]
    return library.Datatype.Create_struct([count, rest], [0, count * MOST], kinds).Commit()


def bytes_of(array: Array) -> Array:
    """Of a row-major array. MPI lacks some of our dtypes."""
    return array.reshape(-1).view(np.uint8)


def raw(array: Array, parts: int = 1) -> Any:
    """A message of the bytes, in so many equal `parts`. One too long to count is one block."""
    if array is None:
        return None
    size = array.nbytes // parts
    return bytes_of(array) if size <= MOST else [bytes_of(array), 1, block(size)]
