"""Reverse mode: the tape, in the form of transforms."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd import walk
from oarlock._core import tape, trees
from oarlock._core.context import is_recording, recording, resolve
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._transforms.matrices import chunk_for, divided, for_unit_vectors, runs_python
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


class _Taped:
    """One call of a function of one nest, with the tape on."""

    def __init__(self, func: Function, nest: Any, has_aux: bool, caller: str) -> None:
        outside = is_recording()
        given = map(resolve, tensors_of(nest, caller, "the arguments", inexact=True))
        # A node each, so that equal arguments, and tensors in the closure, are told apart.
        self.inputs = [
            tape.continued(x) if outside and x._node else x._alias(tape.leaf(x._data))
            for x in given
        ]
        for x in self.inputs:
            x._node.op = tape.LEAF  # a write would move it off the node that we ask about
        with recording(True):
            result = func(trees.with_leaves(nest, self.inputs))
        self.outputs = tensors_of(apart(result, has_aux, caller)[0], caller, "the results")
        tensors = [y for y in trees.leaves(result) if isinstance(y, Tensor)]
        # A history that only leads to our own leaves is of no use to the caller.
        self.keeps_history = outside and walk.depend_on_others(tensors, self.inputs)
        if not self.keeps_history:
            result = on_tensors(lambda y: resolve(y)._alias(), result)
        self.value, self.aux = apart(result, has_aux, caller)

    def pull(self, seeds: Sequence[Tensor | None]) -> list[Tensor]:
        seeded = any(seed is not None and resolve(seed)._node for seed in seeds)
        history = is_recording() and (self.keeps_history or seeded)
        found = walk.gradients(self.outputs, self.inputs, seeds, create_graph=history)
        pairs = zip(self.inputs, found, strict=True)
        return [ops.zeros_like(x) if g is None else g for x, g in pairs]


def vjp(func: Function, *primals: Any, has_aux: bool = False) -> tuple[Any, ...]:
    """`func(*primals)`, and a function from a nest like that to the gradient of each primal.

    Args:
        primals: The positional arguments of `func`.
    """
    taped = _Taped(lambda args: func(*args), primals, has_aux, "vjp")

    def pull(cotangents: Any) -> tuple[Any, ...]:
        seeds = paired(taped.value, cotangents, "vjp", "the cotangents")
        return trees.with_leaves(primals, taped.pull(seeds))

    return (taped.value, pull, taped.aux) if has_aux else (taped.value, pull)


def _gradient(func: Function, argnums: ArgNums, has_aux: bool, caller: str) -> Function:
    def run(*args: Any, **kwargs: Any) -> tuple[Any, Any]:
        partial, chosen = of_some(func, args, kwargs, argnums, caller)
        taped = _Taped(partial, chosen, has_aux, caller)
        if not isinstance(y := taped.value, Tensor) or differ(prod(y._shape), 1):
            got = f"shape {list(y._shape)}" if isinstance(y, Tensor) else type(y).__name__
            raise InvalidArgument(
                f"{caller}: the function must return one number, got {got}; "
                "see has_aux, vjp and jacrev"
            )
        return trees.with_leaves(chosen, taped.pull([None])), (y, taped.aux) if has_aux else y

    return run


def grad_and_value(func: Function, argnums: ArgNums = 0, has_aux: bool = False) -> Function:
    """Like `grad`, but the new function returns the gradients and what `func` returned."""
    return like(func, "grad_and_value")(_gradient(func, argnums, has_aux, "grad_and_value"))


def grad(func: Function, argnums: ArgNums = 0, has_aux: bool = False) -> Function:
    """The gradient of a function that returns one number, as a function of the same arguments."""
    both = _gradient(func, argnums, has_aux, "grad")

    @like(func, "grad")
    def gradient(*args: Any, **kwargs: Any) -> Any:
        found, value = both(*args, **kwargs)
        return (found, value[1]) if has_aux else found

    return gradient


def jacrev(
    func: Function, argnums: ArgNums = 0, *, has_aux: bool = False, chunk_size: int | None = None
) -> Function:
    """The Jacobian by reverse mode, which suits a function with fewer results than inputs.

    It is a nest like the results, of nests like the arguments at `argnums`. Each block has the
    shape of a result and then that of an argument. `chunk_size` rows share a pass.
    """
    if chunk_size is not None and chunk_size < 1:
        raise InvalidArgument(f"jacrev: chunk_size must be positive or None, got {chunk_size}")

    @like(func, "jacrev")
    def jacobian(*args: Any, **kwargs: Any) -> Any:
        partial, chosen = of_some(func, args, kwargs, argnums, "jacrev")
        taped = _Taped(partial, chosen, has_aux, "jacrev")
        xs, ys = taped.inputs, taped.outputs
        nodes, shapes = walk.between(ys, xs), [y._shape for y in ys]
        fitting = chunk_for(node.shape for node in nodes if isinstance(node, tape.Node))
        rows = for_unit_vectors(
            "jacrev",
            lambda vector: taped.pull(parts_like(vector, ys)),
            sum(map(prod, shapes)),
            widest([*xs, *ys], "jacrev"),
            1 if runs_python(nodes) else chunk_size or fitting,
        )
        blocks = [divided(each, shapes, x._shape) for each, x in zip(rows, xs, strict=True)]
        nests = [trees.with_leaves(chosen, row) for row in zip(*blocks, strict=True)]
        found = trees.with_leaves(taped.value, nests)
        return (found, taped.aux) if has_aux else found

    return jacobian


def hessian(func: Function, argnums: ArgNums = 0) -> Function:
    """The second derivatives by the arguments at `argnums`: the Jacobian of the Jacobian."""
    return jacrev(jacrev(func, argnums), argnums)
