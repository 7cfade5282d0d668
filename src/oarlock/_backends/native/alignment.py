"""Drivers of the paths of CTC, and of their gradient."""

from typing import Any

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.movement import row_major


def ctc_paths(emissions: Array, skips: Array) -> Array:
    if not (lib.serves(emissions) and lib.knows(skips)) or skips.shape != emissions.shape[1:]:
        return None
    paths = lib.empty((len(emissions) + 1, *skips.shape), emissions.dtype)
    lib.ctc_paths(paths, row_major(emissions), row_major(skips))
    return paths


def ctc_paths_grad(emissions: Array, skips: Array, seeds: Array, **_: Any) -> tuple[Array] | None:
    if not lib.serves(emissions, seeds) or (paths := ctc_paths(emissions, skips)) is None:
        return None
    out = lib.empty(emissions.shape, emissions.dtype)
    lib.ctc_paths_grad(out, row_major(seeds), paths, row_major(skips))
    return (out,)


DRIVERS: dict[str, Any] = {"ctc_paths": ctc_paths}
