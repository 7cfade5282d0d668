"""Bad indices and values that kernels come across.

Note [Faults]
To raise at once, every lookup would have to wait for the GPU. So a kernel that meets a bad index
skips it, and leaves a note in its GPU's record. The error is raised when the host next waits for
that GPU anyway: before it hands out any value that might have been computed from the fault.
"""

import cupy

from oarlock._backends.arrays import Array
from oarlock._errors import InvalidArgument, OutOfRange

_errors: list[tuple[type[Exception], str]] = []
_records: dict[int, Array] = {}  # by GPU: the error's number, the value, and its bounds


def watch(error: type[Exception], message: str) -> tuple[Array, int]:
    """The two arguments of a kernel that may report. `message` may name value, low and high."""
    if (error, message) not in _errors:
        _errors.append((error, message))
    if (gpu := cupy.cuda.get_device_id()) not in _records:
        _records[gpu] = cupy.zeros(4, "float64")
    return _records[gpu], _errors.index((error, message)) + 1


def check() -> None:
    """Raise the first fault on the current GPU since the last check."""
    if (record := _records.get(cupy.cuda.get_device_id())) is None:
        return
    code, *numbers = record.get().tolist()
    if code:
        record.fill(0)
        error, message = _errors[int(code) - 1]
        value, low, high = (int(n) if n.is_integer() else n for n in numbers)
        found = message.format(value=value, low=low, high=high)
        kind = OutOfRange if error is IndexError else InvalidArgument
        raise kind(f"{found} (in an earlier op: a GPU reports when it is next waited for)")
