"""The arguments and results of a function that is transformed."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes, trees
from oarlock._core.calls import call_beside
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._transforms.matrices import divided

Function = Callable[..., Any]
ArgNums = int | tuple[int, ...]


def like(func: Function, caller: str) -> Callable[[Function], Function]:
    """Names a transformed function after `func`, and runs it on the device of its arguments."""
    if not callable(func):
        raise InvalidArgument(f"{caller}: needs a function, got {type(func).__name__}")

    def decorate(transformed: Function) -> Function:
        @functools.wraps(func, updated=())
        def call(*args: Any, **kwargs: Any) -> Any:
            return call_beside("", transformed, args, kwargs, trees.leaves(args))

        return call

    return decorate


def tensors_of(tree: Any, caller: str, what: str, inexact: bool = False) -> list[Tensor]:
    found = trees.leaves(tree)
    for x in found:
        if not isinstance(x, Tensor):
            raise InvalidArgument(f"{caller}: {what} must be tensors, got {type(x).__name__}")
        if inexact and not dtypes.is_inexact(x._dtype):
            raise InvalidArgument(f"{caller}: {what} must hold floats, got {x._dtype}")
    if not found:
        raise InvalidArgument(f"{caller}: {what} must hold a tensor, got {tree!r}")
    return found


def paired(tree: Any, given: Any, caller: str, what: str) -> list[Tensor]:
    """The tensor of `given` for each one of `tree`, which it must match."""
    if isinstance(tree, dict) and isinstance(given, dict) and tree.keys() == given.keys():
        return [y for key in tree for y in paired(tree[key], given[key], caller, what)]
    listed = isinstance(tree, list | tuple) and isinstance(given, list | tuple)
    if listed and len(tree) == len(given):
        return [y for pair in zip(tree, given, strict=True) for y in paired(*pair, caller, what)]
    tensors = isinstance(tree, Tensor) and isinstance(given, Tensor)
    if tensors and not differ(tree._shape, given._shape):
        return [ops.cast(given, tree._dtype)]
    wanted, got = (trees.map_leaves(_described, each) for each in (tree, given))
    raise InvalidArgument(f"{caller}: {what} must be like {wanted}, got {got}")


def _described(x: Any) -> Any:
    return f"shape {list(x._shape)}" if isinstance(x, Tensor) else type(x).__name__


def of_some(
    func: Function, args: Sequence[Any], kwargs: dict[str, Any], argnums: ArgNums, caller: str
) -> tuple[Function, Any]:
    """`func` as a function of one nest, which holds the arguments `argnums`, and that nest."""
    numbers = (argnums,) if isinstance(argnums, int) else argnums
    if not isinstance(numbers, tuple) or not all(
        isinstance(n, int) and -len(args) <= n < len(args) for n in numbers
    ):
        raise InvalidArgument(
            f"{caller}: argnums must be one or a tuple of the {len(args)} positions, got {argnums}"
        )
    places = [n % len(args) for n in numbers]
    if len(set(places)) < len(places):
        raise InvalidArgument(f"{caller}: argnums must not repeat, got {argnums}")

    def partial(chosen: Any) -> Any:
        new = dict(zip(places, [chosen] if isinstance(argnums, int) else chosen, strict=True))
        return func(*[new.get(at, x) for at, x in enumerate(args)], **kwargs)

    chosen = tuple(args[at] for at in places)
    return partial, chosen[0] if isinstance(argnums, int) else chosen


def apart(result: Any, has_aux: bool, caller: str) -> tuple[Any, Any]:
    """What is to be differentiated, and the rest."""
    if not has_aux:
        return result, None
    if not isinstance(result, tuple) or len(result) != 2:
        raise InvalidArgument(f"{caller}: with has_aux the function must return a pair")
    return result


def on_tensors(function: Callable[[Tensor], Tensor], tree: Any) -> Any:
    return trees.map_leaves(lambda x: function(x) if isinstance(x, Tensor) else x, tree)


def widest(tensors: Sequence[Tensor], caller: str) -> Any:
    """The dtype of the unit vectors for a matrix of derivatives."""
    if any(x._dtype.kind == "c" for x in tensors):
        raise InvalidArgument(f"{caller}: needs real numbers; take the parts with as_real")
    return functools.reduce(dtypes.promote, [x._dtype for x in tensors])


def parts_like(vector: Tensor, tensors: Sequence[Tensor]) -> list[Tensor]:
    """A vector with an element for each one of `tensors`, in their shapes and dtypes."""
    parts = divided(vector, [x._shape for x in tensors])
    return [ops.cast(part, x._dtype) for part, x in zip(parts, tensors, strict=True)]
