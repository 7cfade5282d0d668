"""The state of a Program: its parameters in `.pdparams`, and all else in `.pdopt`."""

import os
import pickle
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock._convert.saved_model import naming
from oarlock._convert.writing.files import checked_prefix
from oarlock._core.errors import FailedCheck, InvalidArgument
from oarlock._core.parameter import Parameter
from oarlock._core.tensor import Tensor, wrap
from oarlock._formats import checkpoints, pairs
from oarlock._formats.files import BadFile, Source
from oarlock._graph.program import Program
from oarlock._graph.scope import global_scope, stored
from oarlock.framework import io

_CHECKSUM = "ParametersCrc32@@"


def _state_of(program: Program, caller: str) -> dict[str, Tensor]:
    program = getattr(program, "_program", program)
    if not isinstance(program, Program):
        raise TypeError(f"{caller}: needs a Program, got {type(program).__name__}")
    sources = (capture.source for capture in program.builder.captures.values())
    return {x.name: x for x in sources if x.persistable}


def save(program: Program, model_path: Any, protocol: int = 4, **configs: Any) -> None:
    """Write the values that the global scope has for `program`. See Note [Saving a pair]."""
    prefix, protocol = (
        checked_prefix(model_path, "static.save"),
        configs.pop("pickle_protocol", protocol),
    )
    if configs or protocol not in range(2, pickle.HIGHEST_PROTOCOL + 1):
        raise InvalidArgument(
            f"static.save: takes a protocol from 2 to 5, got {configs or protocol}"
        )
    parameters: dict[str, Any] = {}
    others: dict[str, Any] = {}
    for name, x in _state_of(program, "static.save").items():
        (parameters if isinstance(x, Parameter) else others)[name] = io.pickled_array(stored(x))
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
    if not isinstance(content, dict):
        raise BadFile("it holds no dict of arrays")
    names = content.pop(checkpoints.NAME_TABLE, {})  # a Layer's state dict has other keys
    return {names.get(key, key): x for key, x in content.items() if isinstance(x, np.ndarray)}


def load_program_state(model_path: Any, var_list: Any = None) -> dict[str, np.ndarray]:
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


def _set(targets: Sequence[Tensor], state: dict[str, Any], caller: str) -> None:
    """Nothing changes unless all fit."""
    arrays = [np.array(state[x.name]) for x in targets]
    for at, (x, array) in enumerate(zip(targets, arrays, strict=True)):
        if array.dtype == np.uint16 and x._dtype.name == "bfloat16":
            arrays[at] = array = array.view(x._dtype)
        if (array.shape, array.dtype) != (x._shape, x._dtype):
            raise FailedCheck(
                f"{caller}: {x.name} must be {x._dtype}{list(x._shape)}, "
                f"got {array.dtype}{list(array.shape)}"
            )
    for x, array in zip(targets, arrays, strict=True):
        if x._has_data:
            x._store(wrap(array))
        else:
            global_scope().var(x.name).tensor = wrap(array)


def set_program_state(program: Program, state_dict: dict[str, Any]) -> None:
    """Give the variables of `program` the arrays of their names. Warns of arrays left over."""
    own = _state_of(program, "set_program_state")
    _set([x for name, x in own.items() if name in state_dict], state_dict, "set_program_state")
    if unused := [name for name in state_dict if name not in own]:
        warnings.warn(f"set_program_state: the Program has no {', '.join(unused)}", stacklevel=2)


def load(program: Program, model_path: Any, executor: Any = None, var_list: Any = None) -> None:
    """Give every variable of `program`, or those in `var_list`, what `static.save` wrote."""
    own, state = _state_of(program, "static.load"), load_program_state(model_path)
    targets = list(own.values() if var_list is None else var_list)
    if lacking := [x.name for x in targets if x.name not in state]:
        raise FailedCheck(f"static.load: {os.fsdecode(model_path)!r} lacks {', '.join(lacking)}")
    _set(targets, state, "static.load")
