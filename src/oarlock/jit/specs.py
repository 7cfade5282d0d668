"""Arguments as `InputSpec`s describe them: their free sizes, and their names in a saved model."""

import inspect
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.jit import arguments, objects
from oarlock.jit.arguments import Identity
from oarlock.static.input_spec import InputSpec

MARKED = "_free_axes"  # the attribute that `marker.dynamic_dims` puts on a tensor


def _first_sizes(given: Any) -> dict[int, tuple[Tensor, int]]:
    """By its id, each tensor and the place of its first size among the numbers of the call."""
    found, count = {}, 0
    for x in arguments.leaves(given):
        if isinstance(x, Tensor) and id(x) not in found:
            found[id(x)] = x, count
            count += x.ndim
        count += arguments.may_be_free(x)
    return found


def _pairs(specs: Any, values: Any) -> Iterator[tuple[InputSpec, Tensor]]:
    """Each InputSpec with the tensor at its place, if that has its rank."""
    if isinstance(specs, dict) and isinstance(values, dict):
        for key in specs.keys() & values:
            yield from _pairs(specs[key], values[key])
    elif isinstance(specs, list | tuple) and isinstance(values, list | tuple):
        for both in zip(specs, values, strict=False):
            yield from _pairs(*both)
    elif isinstance(specs, InputSpec) and isinstance(values, Tensor):
        yield from [(specs, values)] if len(specs.shape) == values.ndim else []


def left_open(input_spec: Sequence[Any], function: Callable[..., Any], given: Any) -> set[int]:
    """The places of the sizes that `input_spec` does not fix. As in Paddle, the rest may differ."""
    firsts = _first_sizes(given)
    positional = (
        inspect.signature(function).bind(*given[0], **given[1]).args if given[1] else given[0]
    )
    return {
        firsts[id(x)][1] + axis
        for spec, x in _pairs(input_spec, positional)
        for axis, size in enumerate(spec.shape)
        if size == -1
    }


def marked(given: Any) -> set[int]:
    return {at + axis for x, at in _first_sizes(given).values() for axis in getattr(x, MARKED, ())}


def beyond_one(places: set[int], numbers: Sequence[Any]) -> set[int]:
    """Without the sizes of 0 and 1, which broadcast and squeeze as no others do."""
    return {at for at in places if type(numbers[at]) is float or numbers[at] > 1}


def described(given: Any) -> Any:
    """The arguments with an InputSpec for each tensor, and no hold on other objects."""

    def describe(x: Any) -> Any:
        if isinstance(x, Tensor) or arguments.is_array(x):
            return InputSpec(x.shape, x.dtype)
        return Identity(x) if arguments.is_weak(x) and not inspect.isroutine(x) else x

    return arguments.map_leaves(describe, given)


def revived(description: Any) -> Any:
    def revive(x: Any) -> Any:
        if isinstance(x, Identity) and (x := x.get()) is None:
            raise InvalidArgument(
                "jit.save: needs an input_spec, since an argument no longer exists"
            )
        return x

    return arguments.map_leaves(revive, description)


def by_key(item: Any, is_nest: Callable[[Any], bool], name: str = "") -> Iterator[tuple[str, Any]]:
    """The leaves of a nest with Paddle's names, in Paddle's order, which is by key in a dict."""
    if not is_nest(item):
        yield name, item
        return
    keys, items, own = objects.opened(item) or ((), [], {})
    if keys:
        order = sorted(range(len(keys)), key=lambda at: (type(keys[at]).__name__, keys[at]))
        parts = [(str(keys[at]), items[at]) for at in order]
    else:
        parts = [(f"{name}_{at}", x) for at, x in enumerate(items)] or list(own.items())
    for part_name, part in parts:
        yield from by_key(part, is_nest, part_name)


def argument_names(function: Callable[..., Any]) -> Iterator[str]:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # a builtin
        parameters = []
    named = [x.name for x in parameters if x.kind in (x.POSITIONAL_ONLY, x.POSITIONAL_OR_KEYWORD)]
    return itertools.chain(named, (f"x{at}" for at in itertools.count(len(named))))
