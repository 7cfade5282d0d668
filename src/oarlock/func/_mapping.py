"""`vmap`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._core import trees
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._transforms.mapping import Mapping
from oarlock.func._arguments import Function, like

Axes = int | Sequence[Any] | dict[Any, Any] | None


def _axes(dims: Any, tree: Any, what: str) -> list[Any]:
    """An axis or None for each leaf of `tree`. One in `dims` may stand for a whole branch."""
    if dims is None or isinstance(dims, int):
        return [dims] * len(trees.leaves(tree))
    if isinstance(dims, dict) and isinstance(tree, dict) and dims.keys() == tree.keys():
        return [axis for key in tree for axis in _axes(dims[key], tree[key], what)]
    if isinstance(dims, list | tuple) and isinstance(tree, list | tuple) and len(dims) == len(tree):
        return [axis for pair in zip(dims, tree, strict=True) for axis in _axes(*pair, what)]
    outline = trees.map_leaves(lambda x: type(x).__name__, tree)
    raise InvalidArgument(f"vmap: {what} must be an int, None or a nest like {outline}, got {dims}")


def _checked(x: Any, axis: int, extra: int, what: str) -> Tensor:
    if not isinstance(x, Tensor):
        raise InvalidArgument(f"vmap: {what} must be None for a {type(x).__name__}, got {axis}")
    if not -x.ndim - extra <= axis < x.ndim + extra:
        raise InvalidArgument(f"vmap: {what} has {axis}, no axis for shape {list(x._shape)}")
    return x


def _count(batches: dict[int, Tensor]) -> int:
    counts = [x._shape[0] for x in batches.values()]
    if not counts:
        raise InvalidArgument("vmap: needs a tensor to map, among the positional arguments")
    count = next(filter(known, counts), counts[0])
    if any(differ(count, other) for other in counts):
        raise InvalidArgument(f"vmap: the mapped axes must have one size, got {counts}")
    return count


def vmap(
    func: Function,
    in_dims: Axes = 0,
    out_dims: Axes = 0,
    randomness: str = "error",
    *,
    chunk_size: int | None = None,
) -> Function:
    """`func` for each sample of a batch, with the results stacked, at the speed of one call.

    Args:
        in_dims: The axis to map in the positional arguments, or None for one that all samples
            share. One value serves for all; a nest like the arguments has one for each.
        out_dims: Where that axis goes in the results, in the same form.
        chunk_size: The most samples in one call, which bounds the memory. None means all.
    """
    if randomness not in ("error", "same", "different"):
        raise InvalidArgument(
            f"vmap: randomness must be 'error', 'same' or 'different', got {randomness!r}"
        )
    if chunk_size is not None and chunk_size < 1:
        raise InvalidArgument(f"vmap: chunk_size must be positive or None, got {chunk_size}")

    def run(level: Mapping, batches: dict[int, Tensor], args: Any, kwargs: Any) -> Any:
        samples = {at: level.sample_of(x) for at, x in batches.items()}
        given = trees.with_leaves(args, [samples.get(*at) for at in enumerate(trees.leaves(args))])
        out = level.call(lambda: func(*given, **kwargs), [*samples.values()])
        dims = out_dims
        if isinstance(out, Tensor) and isinstance(dims, tuple) and len(dims) == 1:
            (dims,) = dims
        axes, results = _axes(dims, out, "out_dims"), trees.leaves(out)
        for at, (y, axis) in enumerate(zip(results, axes, strict=True)):
            if axis is not None:
                results[at] = level.batch_of(_checked(y, axis, 1, "out_dims"))
            elif level.maps(y):
                raise InvalidArgument("vmap: out_dims is None for a result that is mapped")
        return out, axes, results

    @like(func, "vmap")
    def mapped(*args: Any, **kwargs: Any) -> Any:
        pairs = zip(trees.leaves(args), _axes(in_dims, args, "in_dims"), strict=True)
        batches = {
            at: ops.move_axis(_checked(x, axis, 0, "in_dims"), axis, 0)
            for at, (x, axis) in enumerate(pairs)
            if axis is not None
        }
        count = _count(batches)
        level = Mapping("vmap", count, randomness)
        if chunk_size is None or count <= chunk_size:
            out, axes, results = run(level, batches, args, kwargs)
        else:
            chunks = []
            for start in range(0, count, chunk_size):
                part = {at: x[start : start + chunk_size] for at, x in batches.items()}
                level = level.for_next(_count(part))
                out, axes, results = run(level, part, args, kwargs)
                chunks.append(results)
            results = [
                column[0] if axis is None else ops.concat(*column, axis=0)
                for axis, *column in zip(axes, *chunks, strict=True)
            ]
        pairs = zip(results, axes, strict=True)
        return trees.with_leaves(out, [ops.move_axis(y, 0, n) if n else y for y, n in pairs])

    return mapped
