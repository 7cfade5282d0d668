"""The state of a Program: its parameters in `.pdparams`, and all else in `.pdopt`.

Shared arguments:
    model_path: The path of the two files, without their suffixes `.pdparams` and `.pdopt`.
"""

from __future__ import annotations

import os
import pickle
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from oarlock._convert.model_files import naming
from oarlock._convert.writing.files import checked_prefix
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._formats import checkpoints, pairs
from oarlock._formats.files import BadFile, Source
from oarlock._graph.program import Program
from oarlock._typing import PathLike
from oarlock.framework import io
from oarlock.static.executor import Executor

_CHECKSUM = "ParametersCrc32@@"


def _checked(program: Program, caller: str) -> Program:
    program = getattr(program, "_program", program)
    if not isinstance(program, Program):
        raise TypeError(f"{caller}: needs a Program, got {type(program).__name__}")
    return program


def save(program: Program, model_path: PathLike, protocol: int = 4, **configs: Any) -> None:
    """Write the values that the global scope has for `program`.

    A save that is cut short leaves the older pair of files whole. See Note [Saving a pair].

    Args:
        protocol: That of `pickle`, from 2 to 5. It may also be given as `pickle_protocol`.
    """
    prefix = checked_prefix(model_path, "static.save")
    protocol = configs.pop("pickle_protocol", protocol)
    if configs or protocol not in range(2, pickle.HIGHEST_PROTOCOL + 1):
        raise InvalidArgument(
            f"static.save: takes a protocol from 2 to 5, got {configs or protocol}"
        )
    states = map(_checked(program, "static.save").state_dict, ("param", "opt"))
    parameters, others = (
        {name: io.pickled_array(x) for name, x in part.items()} for part in states
    )
    if protocol < 4:
        checkpoints.split_large_arrays(parameters)

    def index(checksum: str) -> bytes:
        # An array, since Paddle takes every entry for one.
        return pickle.dumps(others | {_CHECKSUM: np.frombuffer(checksum.encode(), "uint8")}, 4)

    pairs.write(
        f"{prefix}.pdopt",
        index,
        f"{prefix}.pdparams",
        lambda file: pickle.dump(parameters, file, protocol),
    )


def _arrays(file: Any) -> dict[str, np.ndarray]:
    content = checkpoints.read(Source(file))
    if not checkpoints.is_mapping(content):
        raise BadFile("it holds no dict of arrays")
    names = content.pop(checkpoints.NAME_TABLE, {})  # a Layer's state dict has other keys
    return {names.get(key, key): x for key, x in content.items() if isinstance(x, np.ndarray)}


def load_program_state(
    model_path: PathLike, var_list: Iterable[Tensor] | None = None
) -> dict[str, np.ndarray]:
    """The arrays that `static.save` wrote, by name; with `var_list`, only those."""
    prefix, state = os.fsdecode(model_path), {}
    for suffix in (".pdparams", ".pdopt", ".pdmodel", ".json"):
        prefix = prefix.removesuffix(suffix)
    path, index = f"{prefix}.pdparams", f"{prefix}.pdopt"
    if os.path.exists(index):
        with naming(index), open(index, "rb") as file:
            state = _arrays(file)
    checksum = state.pop(_CHECKSUM).tobytes().decode("latin1") if _CHECKSUM in state else None
    try:
        with naming(path), pairs.open_data(path, checksum, repr(index)) as data:
            state |= _arrays(data)
    except FileNotFoundError:
        raise io.MissingFile(f"static.load: there is no file {path!r}") from None
    wanted = state if var_list is None else {x.name for x in var_list}
    return {name: array for name, array in state.items() if name in wanted}


def set_program_state(program: Program, state_dict: Mapping[str, Any]) -> None:
    """Give the variables of `program` the arrays in `state_dict`, by name. Warns of the rest."""
    _checked(program, "set_program_state").set_state_dict(state_dict)


def load(
    program: Program,
    model_path: PathLike,
    executor: Executor | None = None,
    var_list: Iterable[Tensor] | None = None,
) -> None:
    """Give every variable of `program`, or those in `var_list`, what `static.save` wrote."""
    program, state = _checked(program, "static.load"), load_program_state(model_path)
    names = list(program.persistables()) if var_list is None else [x.name for x in var_list]
    if lacking := [name for name in names if name not in state]:
        raise FailedCheck(f"static.load: {os.fsdecode(model_path)!r} lacks {', '.join(lacking)}")
    program.set_state_dict({name: state[name] for name in names})
