"""Control flow that depends on tensors. Eagerly it is Python's; a Program decides at each run."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from oarlock._core import dtypes, trees
from oarlock._core.context import current_builder
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph import conditional, loop
from oarlock.static.nn.callbacks import Assert

__all__ = ["Assert", "case", "cond", "switch_case", "while_loop"]

Branch: TypeAlias = Callable[[], Any]


def _check_callable(caller: str, *functions: Any) -> None:
    for function in functions:
        if not callable(function):
            raise TypeError(f"{caller}: needs a function, got {type(function).__name__}")


def cond(
    pred: Tensor | bool | np.bool_,
    true_fn: Branch | None = None,
    false_fn: Branch | None = None,
    name: str | None = None,
    return_names: Sequence[str] | None = None,
) -> Any:
    """`true_fn()` if `pred` holds, else `false_fn()`.

    In a Program both are built, and must give values of the same structure and dtypes.

    Args:
        pred: A tensor of one element, or a plain bool.
        return_names: Not used. In Paddle they only label errors.
    """
    if_true, if_false = ((lambda: None) if f is None else f for f in (true_fn, false_fn))
    _check_callable("cond", if_true, if_false)
    if not isinstance(pred, Tensor):
        return if_true() if pred else if_false()
    return conditional.cond(pred, if_true, if_false)


def _pairs(caller: str, pairs: Any) -> list[tuple[Any, Branch]]:
    if not isinstance(pairs, list | tuple) or not pairs:
        raise TypeError(f"{caller}: needs a list of pairs, got {pairs!r}")
    for pair in pairs:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError(f"{caller}: needs tuples of two, got {pair!r}")
        _check_callable(caller, pair[1])
    return list(pairs)


def case(
    pred_fn_pairs: Sequence[tuple[Tensor, Branch]],
    default: Branch | None = None,
    name: str | None = None,
) -> Any:
    """Calls the function of the first pair whose condition holds.

    Args:
        pred_fn_pairs: Tuples of a bool tensor of one element and a function without arguments.
        default: What to call if no condition holds. Without it, that is the last pair's function.
    """
    pairs = _pairs("case", pred_fn_pairs)
    otherwise = pairs.pop()[1] if default is None else default
    _check_callable("case", otherwise)

    def from_(index: int) -> Any:
        return otherwise() if index == len(pairs) else cond(*pairs[index], lambda: from_(index + 1))

    return from_(0)


def switch_case(
    branch_index: Tensor,
    branch_fns: Mapping[int, Branch] | Sequence[Branch] | Sequence[tuple[int, Branch]],
    default: Branch | None = None,
    name: str | None = None,
) -> Any:
    """Calls the function whose index is `branch_index`.

    Args:
        branch_index: An integer tensor of one element.
        branch_fns: Functions without arguments: a list, a dict by index, or a list of tuples
            `(index, function)`.
        default: What to call for any other index. Without it, that is the function with the
            largest.
    """
    if not isinstance(branch_index, Tensor) or branch_index._dtype.kind not in "iu":
        raise TypeError(f"switch_case: needs an integer tensor, got {branch_index!r}")
    if isinstance(branch_fns, dict):
        branch_fns = list(branch_fns.items())
    elif isinstance(branch_fns, list | tuple) and all(map(callable, branch_fns)):
        branch_fns = list(enumerate(branch_fns))
    pairs = _pairs("switch_case", branch_fns)
    keys = [key for key, _ in pairs]
    if not all(isinstance(key, int) for key in keys):
        raise TypeError(f"switch_case: indices must be ints, got {keys}")
    if len(set(keys)) < len(keys):
        raise InvalidArgument(f"switch_case: indices must be distinct, got {keys}")
    return case([(branch_index == key, function) for key, function in sorted(pairs)], default)


def while_loop(
    cond: Callable[..., Any],
    body: Callable[..., Any],
    loop_vars: Sequence[Any],
    is_test: bool = False,
    name: str | None = None,
) -> list[Any]:
    """`loop_vars = body(*loop_vars)` for as long as `cond(*loop_vars)` holds.

    `is_test` only saves memory in Paddle, and has no effect.
    """
    _check_callable("while_loop", cond, body)
    if not isinstance(loop_vars, list | tuple):
        raise TypeError(f"while_loop: loop_vars must be a list, got {type(loop_vars).__name__}")
    if not loop_vars:
        raise InvalidArgument("while_loop: needs a loop variable, got none")

    def test(values: list[Any]) -> Any:
        pred = cond(*values)
        if isinstance(pred, Tensor) and pred._dtype != dtypes.BOOL:
            raise TypeError(f"while_loop: cond must return a bool tensor, got {pred._dtype}")
        return pred

    def one_round(values: list[Any]) -> tuple[list[Any], Any]:
        new = trees.as_list(body(*values))
        if len(trees.leaves(new)) != len(trees.leaves(values)):
            raise InvalidArgument(f"while_loop: body must return {len(values)} values, got {new}")
        new = trees.with_leaves(values, trees.leaves(new))
        return new, test(new)

    values = list(loop_vars)
    pred = test(values)
    if current_builder() is not None:
        return loop.while_loop(pred, one_round, values)
    while pred:
        values, pred = one_round(values)
    return values
