"""Functions whose PyTorch meaning differs from that of Paddle's function of the same name.

Shared arguments:
    dim: The axis to work along. None means all elements.
    keepdim: Whether that axis stays in the result, with size 1.
    out: A tensor to write the result to, or a pair for a pair of results.
"""

from __future__ import annotations

import importlib
from typing import Any, NamedTuple

import oarlock
from oarlock import _ops as ops
from oarlock._core.docstrings import explain as _explain
from oarlock._core.random import default_generator
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import IntLike, IntsLike, Tensors
from oarlock.tensor import search, stat
from oarlock.tensor._arguments import integer, one_axis
from oarlock.tensor._spellings import deliver
from oarlock.tensor.search import Picked, pick

__all__ = [
    "equal", "max", "median", "min", "nanmedian", "seed", "slogdet", "sort", "split", "unique",
]  # fmt: skip


class SignAndLog(NamedTuple):
    sign: Tensor
    logabsdet: Tensor


def equal(input: Tensor, other: Tensor) -> bool:
    """Whether shapes and elements are the same."""
    return bool(oarlock.equal_all(input, other))


def _extreme(
    name: str, /, input: Tensor, dim: Any = None, keepdim: bool = False, *, other: Any = None
) -> Any:
    if isinstance(dim, Tensor) or other is not None:
        return getattr(oarlock, f"{name}imum")(input, dim if other is None else other)
    if dim is None and keepdim:
        raise TypeError(f"{name}: keepdim needs a dim")
    if dim is None:
        return getattr(oarlock, name)(input)
    find = getattr(ops, f"arg{name}")
    return pick(input, dim, lambda rows, at: find(rows, axis=at, keepdim=True), name, keepdim)


def max(input: Tensor, *args: Any, out: Tensors | None = None, **kwargs: Any) -> Any:
    """The largest element; along `dim`, values and indices; with `other`, `maximum`.

    Args:
        args, kwargs: `dim` and `keepdim`, or a tensor `other`.
    """
    return deliver(_extreme("max", input, *args, **kwargs), out)


def min(input: Tensor, *args: Any, out: Tensors | None = None, **kwargs: Any) -> Any:
    """The smallest element; along `dim`, values and indices; with `other`, `minimum`.

    Args:
        args, kwargs: `dim` and `keepdim`, or a tensor `other`.
    """
    return deliver(_extreme("min", input, *args, **kwargs), out)


def median(
    input: Tensor, dim: IntLike | None = None, keepdim: bool = False, *, out: Tensors | None = None
) -> Any:
    """The lower median; along `dim`, with its indices."""
    return deliver(stat.median(input, dim, keepdim, "min"), out)


def nanmedian(
    input: Tensor, dim: IntLike | None = None, keepdim: bool = False, *, out: Tensors | None = None
) -> Any:
    """`median` of the elements that are not NaN."""
    return deliver(stat.nanmedian(input, dim, keepdim, "min"), out)


def sort(
    input: Tensor,
    dim: IntLike = -1,
    descending: bool = False,
    stable: bool = False,
    out: Tensors | None = None,
) -> Picked:
    """`input` sorted, and the indices that sort it.

    Args:
        dim: The axis to sort along.
        descending: Whether the largest comes first.
        stable: Has no effect: equal elements always keep their order.
    """
    found = pick(input, dim, lambda rows, at: search.argsort(rows, at, descending), "sort")
    return deliver(found, out)


def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """The distinct elements, or with `dim` the distinct slices along it.

    Args:
        sorted: Has no effect: they are always in order.
        return_inverse: Whether to return too where each element of `input` is among them.
        return_counts: Whether to return too how often each occurs.
    """
    return search.unique(input, False, return_inverse, return_counts, dim)


def split(tensor: Tensor, split_size_or_sections: IntsLike, dim: IntLike = 0) -> tuple[Tensor, ...]:
    """The pieces of `tensor` along an axis.

    Args:
        split_size_or_sections: The size of each piece, as a list; or one size for all, but for a
            shorter last one.
        dim: The axis to cut.
    """
    sizes = split_size_or_sections
    if not isinstance(sizes, list | tuple):
        size, total = integer(sizes), tensor._shape[one_axis(dim, tensor.ndim, "split")]
        if size < 1:
            raise InvalidArgument(f"split: the size must be positive, got {size}")
        sizes = [size] * ((total - 1) // size if total else 0)
        sizes.append(total - size * len(sizes))
    if any(known(size) and size < 0 for size in map(integer, sizes)):
        raise InvalidArgument(f"split: sizes must not be negative, got {sizes}")
    return tuple(oarlock.split(tensor, sizes, dim))


def slogdet(x: Tensor, out: Tensors | None = None) -> SignAndLog:
    """The sign of the determinant, and the logarithm of its magnitude."""
    sign, logarithm = oarlock.linalg.slogdet(x)
    return deliver(SignAndLog(sign, oarlock.real(logarithm)), out)


def seed() -> int:
    """Start the random stream again from a seed that the system draws, and return it."""
    return default_generator.seed()


_explain(globals())
