"""Forward mode, of the first order and of any."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core import trees
from oarlock._core.context import is_recording
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._transforms.laplacian import Collapsed
from oarlock._transforms.mapping import Mapping
from oarlock._transforms.matrices import chunk_for, divided, for_unit_vectors, unit_vectors
from oarlock._transforms.series import Taylor, Term
from oarlock.func._arguments import (
    ArgNums,
    Function,
    apart,
    like,
    of_some,
    on_tensors,
    paired,
    parts_like,
    tensors_of,
    widest,
)


def _carried(
    level: Taylor,
    func: Function,
    nest: Any,
    derivatives: Sequence[Sequence[Term]],
    has_aux: bool,
    orders: Sequence[int],
) -> list[Any]:
    """The terms of these `orders` of `func(nest)`, each as a nest, and then its aux."""
    inputs = tensors_of(nest, level.name, "the arguments", inexact=True)
    curves = [level.curve(*pair) for pair in zip(inputs, derivatives, strict=True)]
    result = level.call(lambda: func(trees.with_leaves(nest, curves)), curves)
    out, aux = apart(result, has_aux, level.name)
    tensors_of(out, level.name, "the results")

    def term(y: Tensor, order: int) -> Tensor:
        if (found := level.series(y)[order]) is None:
            return ops.zeros_like(y)
        found = found if is_recording() or y._level is not level else found._alias()
        return ops.copy(found) if order else found  # terms share memory with each other

    terms = [trees.map_leaves(lambda y, n=n: term(y, n), out) for n in orders]  # type: ignore[misc]
    return [*terms, on_tensors(lambda y: term(y, 0), aux)]


def _positional(primals: Any, caller: str) -> tuple[Any, ...]:
    if not isinstance(primals, tuple | list):
        got = type(primals).__name__
        raise InvalidArgument(f"{caller}: primals must be a tuple of the arguments, got {got}")
    return tuple(primals)


def jvp(
    func: Function,
    primals: Sequence[Any],
    tangents: Sequence[Any],
    *,
    strict: bool = False,
    has_aux: bool = False,
) -> tuple[Any, ...]:
    """`func(*primals)`, and its derivative along `tangents`, a tuple like `primals`.

    With `strict`, a result that does not depend on the arguments raises.
    """
    level, primals = Taylor("jvp", order=1), _positional(primals, "jvp")

    def run(args: Any) -> Any:
        result = func(*args)
        if strict and any(
            level.series(y)[1] is None for y in trees.leaves(apart(result, has_aux, "jvp")[0])
        ):
            raise InvalidArgument("jvp: with strict, each result must depend on the arguments")
        return result

    speeds = [[t] for t in paired(primals, tangents, "jvp", "the tangents")]
    return tuple(_carried(level, run, primals, speeds, has_aux, (0, 1))[: 2 + has_aux])


def jet(
    func: Function,
    primals: Sequence[Any],
    series: Sequence[Sequence[Any]],
    *,
    order: int | None = None,
) -> tuple[Any, list[Any]]:
    """`func(*primals)`, and a list of its derivatives of the orders 1 to k along a curve.

    For each argument, `series` lists the curve's first, second, ... derivative, as in JAX. None is
    zero, as are those up to `order` that a list leaves out. So `jet(f, (x,), ([v],), order=4)`
    differentiates four times along `v`. The cost grows as k squared.
    """
    primals = _positional(primals, "jet")
    listed = isinstance(series, tuple | list) and all(isinstance(s, tuple | list) for s in series)
    if not listed or len(series) != len(primals):
        raise InvalidArgument(f"jet: series must hold a list for each of {len(primals)} arguments")
    longest = max(map(len, series), default=0)
    order = longest if order is None else order
    if order < max(longest, 1):
        raise InvalidArgument(f"jet: order must be at least {max(longest, 1)}, got {order}")
    derivatives: list[Any] = []
    for primal, terms in zip(primals, series, strict=True):
        zeros = [None] * len(trees.leaves(primal))
        given = [zeros if t is None else paired(primal, t, "jet", "each term") for t in terms]
        derivatives += [column[1:] for column in zip(zeros, *given, strict=True)]
    value, *found, _ = _carried(
        Taylor("jet", order),
        lambda args: func(*args),
        primals,
        derivatives,
        False,
        range(order + 1),
    )
    return value, found


def jacfwd(
    func: Function, argnums: ArgNums = 0, has_aux: bool = False, *, randomness: str = "error"
) -> Function:
    """What `jacrev` gives, by forward mode, which suits a function with fewer inputs than results.

    Args:
        randomness: As for `vmap`, with the Jacobian's columns as the samples.
    """

    @like(func, "jacfwd")
    def jacobian(*args: Any, **kwargs: Any) -> Any:
        partial, chosen = of_some(func, args, kwargs, argnums, "jacfwd")
        xs = tensors_of(chosen, "jacfwd", "the arguments", inexact=True)
        shapes = [x._shape for x in xs]
        out = aux = None

        def column(vector: Tensor) -> list[Tensor]:
            nonlocal out, aux
            speeds = [[part] for part in parts_like(vector, xs)]
            out, aux = _carried(Taylor("jacfwd", 1), partial, chosen, speeds, has_aux, [1])
            return trees.leaves(out)

        size, dtype = sum(map(prod, shapes)), widest(xs, "jacfwd")
        chunk = max(chunk_for(shapes), 2)
        nests = []
        for columns in for_unit_vectors("jacfwd", column, size, dtype, chunk, None, randomness):
            after = columns._shape[1:]
            blocks = [_last_first(block, len(after)) for block in divided(columns, shapes, after)]
            nests.append(trees.with_leaves(chosen, blocks))
        found = trees.with_leaves(out, nests)
        return (found, aux) if has_aux else found

    return jacobian


def _last_first(x: Tensor, count: int) -> Tensor:
    split = x.ndim - count
    return ops.transpose(x, perm=(*range(split, x.ndim), *range(split)))


def laplacian(func: Function, argnums: ArgNums = 0, has_aux: bool = False) -> Function:
    """The trace of the Hessian for each element of each result, in one forward pass.

    That is the sum of its second derivatives by each element of the arguments at `argnums`. For a
    batch of points, use `vmap` on the new function.
    """

    @like(func, "laplacian")
    def summed(*args: Any, **kwargs: Any) -> Any:
        partial, chosen = of_some(func, args, kwargs, argnums, "laplacian")
        xs = tensors_of(chosen, "laplacian", "the arguments", inexact=True)
        size = sum(prod(x._shape) for x in xs)
        directions = Mapping("laplacian", size, randomness="same")
        axes = directions.lifted(unit_vectors(None, size, widest(xs, "laplacian")))
        with directions.entered():
            speeds = [[part] for part in parts_like(axes, xs)]
            means, aux = _carried(Collapsed(directions), partial, chosen, speeds, has_aux, [2])
        found = trees.map_leaves(lambda mean: mean * size, means)
        return (found, aux) if has_aux else found

    return summed
