"""Which native driver serves which op."""

from typing import Any

from oarlock._backends.arrays import Array
from oarlock._backends.base import Drivers
from oarlock._backends.native import (
    alignment,
    attention,
    detection,
    elementwise,
    indexed,
    integer_loops,
    lib,
    linear,
    margins,
    matrices,
    movement,
    norms,
    optimizers,
    ordering,
    pooling,
    random,
    recurrent,
    reductions,
    resampling,
    rows,
    weight_only,
)

_FLOATS = ("float32", "float64")
_KNOWN = (*_FLOATS, "bool", "int32", "int64")
_LOOP_GRADS: dict[str, Any] = {
    "grid_sample": resampling.grid_sample_grad,
    "ctc_paths": alignment.ctc_paths_grad,
    "simple_rnn": recurrent.simple_rnn_grad,
}


def _loop_grad(*arrays: Array, of: str, **attrs: Any) -> Any:
    return _LOOP_GRADS[of](*arrays, **attrs) if of in _LOOP_GRADS else None


def drivers() -> Drivers:
    table = Drivers()
    for module in (detection, pooling, recurrent, reductions, resampling):
        table.add(module.DRIVERS, _KNOWN)
    for module in (attention, linear, movement, norms, rows, weight_only):
        table.add(module.DRIVERS)
    for module in (alignment, indexed, margins, matrices, ordering, random):
        table.add(module.DRIVERS)
    table.add({"loop_grad": _loop_grad}, _KNOWN)
    loops = lib.LOOPS.keys() - table.keys()
    table.add(integer_loops.DRIVERS, integer_loops.DTYPES)
    table.add({name: elementwise(name) for name in loops})
    table.add({"bundle": lambda *arrays, body, driver: driver(*arrays)})
    return table


def writers() -> Drivers:
    """Those that work in place."""
    table = Drivers()
    table.add(optimizers.IN_PLACE, _FLOATS)
    table.add({"add": movement.add_into})
    return table
