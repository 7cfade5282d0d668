"""A layer as a function of its parameters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.nn.layer.layers import Layer

State = Mapping[str, Tensor]


def _slots(layer: Layer, prefix: str = "") -> dict[str, tuple[Any, str]]:
    """Where each parameter and buffer is held, under every name that leads to it."""
    found = {
        prefix + name: (holder, name)
        for holder in (layer._parameters, layer._buffers)
        for name in holder
    }
    for name, child in layer._sub_layers.items():
        if child is not None:
            found |= _slots(child, f"{prefix}{name}.")
    return found


def functional_call(
    module: Layer,
    parameter_and_buffer_dicts: State | Sequence[State],
    args: object = (),
    kwargs: dict[str, Any] | None = None,
    *,
    tie_weights: bool = True,
    strict: bool = False,
) -> Any:
    """`module(*args, **kwargs)`, with other tensors in the place of its parameters and buffers.

    Args:
        parameter_and_buffer_dicts: The tensors by the names of a state dict, or several such dicts.
        args: A tuple of the positional arguments. Anything else is the only one.
        tie_weights: Whether a tensor that the layer holds under several names is replaced under
            all.
        strict: Whether every name of the layer must be given.
    """
    dicts = parameter_and_buffer_dicts
    given: dict[str, Tensor] = {}
    for each in [dicts] if isinstance(dicts, Mapping) else dicts:
        if twice := sorted(given.keys() & each.keys()):
            raise InvalidArgument(f"functional_call: got two tensors for {twice}")
        given.update(each)
    slots = _slots(module)
    own = {name: holder[key] for name, (holder, key) in slots.items()}
    if unknown := sorted(given.keys() - slots.keys()):
        raise InvalidArgument(f"functional_call: the layer has no parameter or buffer {unknown}")
    if tie_weights:
        by_tensor: dict[int, Tensor] = {}
        for name, x in given.items():
            if own[name] is not None and by_tensor.setdefault(id(own[name]), x) is not x:
                raise InvalidArgument(f"functional_call: {name} is tied, and got two tensors")
        given |= {name: by_tensor[id(x)] for name, x in own.items() if id(x) in by_tensor}
    if strict and (missing := [n for n, x in own.items() if x is not None and n not in given]):
        raise InvalidArgument(f"functional_call: with strict, needs {missing} too")
    try:
        for name, x in given.items():
            slots[name][0][slots[name][1]] = x
        return module(*(args if isinstance(args, tuple) else (args,)), **(kwargs or {}))
    finally:
        for name in given:
            slots[name][0][slots[name][1]] = own[name]
