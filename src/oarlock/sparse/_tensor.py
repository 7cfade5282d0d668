"""The two classes of sparse tensor, and the ways between them and dense ones.

Note [Sparse tensors]
A sparse tensor is a pattern of integers and a dense tensor of values, with a row for each stored
element. No op knows of it: its functions are composites over those parts, and its history is that
of its values. So its gradient has its pattern, and it has derivatives of any order. Functions work
on coordinates, one int64 vector for each sparse axis, and give a result the format of their input.
Where a COO tensor stores one place several times, the values add up.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from math import prod
from typing import Any, NoReturn

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.placement import on_host
from oarlock._core import dtypes, trees
from oarlock._core.calls import public
from oarlock._core.sizes import Shape, differ, known
from oarlock._core.tensor import EagerTensor, Size, Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import segments
from oarlock._ops.ordering import argsort
from oarlock._ops.selection import repeat_indices
from oarlock.tensor._arguments import integer
from oarlock.tensor.printing import as_text

Coordinates = Sequence[Tensor]


class _NoArray:
    """Stands where a dense tensor has its data, so that any dense op says what is wrong."""

    def __getattr__(self, name: Any, *_: Any, **__: Any) -> NoReturn:
        raise InvalidArgument(
            "needs a dense tensor, got a sparse one; use paddle.sparse, or to_dense()"
        )

    __array__ = __getitem__ = __getattr__


def _of_values(name: str) -> Any:
    return property(
        lambda x: getattr(x._values, name), lambda x, value: setattr(x._values, name, value)
    )


def _on_values(name: str) -> Any:
    return lambda x, *args, **kwargs: getattr(x._values, name)(*args, **kwargs)


class Sparse(EagerTensor, trees.Nest):
    """A tensor that stores only some of its elements. The others are zero."""

    _data = _NoArray()
    _node = _of_values("_node")
    _dtype = _of_values("_dtype")
    _has_data = _of_values("_has_data")
    dtype = _of_values("dtype")
    place = _of_values("place")
    stop_gradient = _of_values("stop_gradient")
    clear_gradient = clear_grad = _on_values("clear_gradient")
    _is_initialized = _on_values("_is_initialized")
    retain_grads = _on_values("retain_grads")

    _pattern_names: tuple[str, ...]
    _coalesced = False  # known to store each place once, in order

    def __init__(self, pattern: Sequence[Tensor], values: Tensor, shape: Shape) -> None:
        self._pattern, self._values, self._sizes = tuple(pattern), values, tuple(shape)

    @classmethod
    def _at(cls, where: Coordinates, values: Tensor, shape: Shape, index_dtype: np.dtype) -> Sparse:
        raise NotImplementedError

    def _coordinates(self) -> list[Tensor]:
        raise NotImplementedError

    def _parts(self) -> list[Tensor]:
        return [*self._pattern, self._values]

    def _with_parts(self, parts: Sequence[Any]) -> Sparse:
        return type(self)(parts[:-1], parts[-1], self._sizes)

    def _outline(self) -> Any:
        return type(self), tuple(self.shape)

    def _with_values(self, values: Tensor) -> Sparse:
        """The same pattern, with a row of `values` for each element."""
        shape = (*self._sizes[: self._sparse_rank], *values._shape[1:])
        return type(self)(self._pattern, values, shape)

    def _like(self, where: Coordinates, values: Tensor, shape: Shape) -> Sparse:
        """A tensor of the same format and type of index."""
        return self._at(where, values, shape, self._pattern[0]._dtype)

    def _values_from(self, other: Tensor) -> Tensor:
        """The elements of `other`, dense or sparse, at the places that are stored here."""
        if differ(other._shape, self._sizes):
            raise InvalidArgument(f"needs shape {list(self._sizes)}, got {list(other._shape)}")
        if not isinstance(other, Sparse):
            return ops.gather(other, *self._coordinates())
        if other._pattern[-1] is self._pattern[-1]:
            return other._values
        where, own, theirs = joint_pattern(self, other)
        return ops.gather(segments.total(other._values, theirs, where[0]._shape[0]), own)

    @property
    def _shape(self) -> Shape:
        return self._sizes

    @property
    def shape(self) -> Size:
        return Size(size if known(size) else -1 for size in self._sizes)

    @property
    def ndim(self) -> int:
        return len(self._sizes)

    def is_sparse(self) -> bool:
        return True

    def is_dense(self) -> bool:
        return False

    def values(self) -> Tensor:
        return self._values._alias(self._node) if self._has_data else ops.copy(self._values)

    def nnz(self) -> int:
        return self._values.shape[0]

    @property
    def _sparse_rank(self) -> int:
        return self.ndim - self.dense_dim()

    def sparse_dim(self) -> int:
        return self._sparse_rank

    def dense_dim(self) -> int:
        return self._values.ndim - 1

    @public
    def to_dense(self) -> Tensor:
        return ops.scatter_add(self._values, *self._coordinates(), shape=self._sizes)

    def detach(self) -> Sparse:
        return self._with_values(self._values.detach())

    def clone(self, *_: Any, **__: Any) -> Sparse:
        return trees.map_leaves(ops.copy, self)

    def astype(self, *args: Any, **kwargs: Any) -> Sparse:
        return self._with_values(self._values.astype(*args, **kwargs))

    def to(self, *args: Any, **kwargs: Any) -> Sparse:
        values = self._values.to(*args, **kwargs)
        return self._with_parts([*(part.to(values.place) for part in self._pattern), values])

    def cpu(self) -> Sparse:
        return self.to("cpu")

    def cuda(self, device_id: Any = None, blocking: bool = True) -> Sparse:
        return trees.map_leaves(lambda part: part.cuda(device_id), self)

    def copy_(self, other: Tensor, blocking: bool = True) -> Sparse:
        """Take the pattern and the values of `other`, which has the same format."""
        source: Any = checked(other, type(self)).detach().clone()
        source.stop_gradient = self.stop_gradient
        vars(self).update(vars(source))
        return self

    def backward(self, grad_tensor: Tensor | None = None, retain_graph: bool = False) -> None:
        seed = None if grad_tensor is None else self._values_from(grad_tensor)
        self._values.backward(seed, retain_graph)

    def _own_gradient(self) -> Sparse | None:
        return None if (g := self._values.grad) is None else self._with_values(g)

    def _set_gradient(self, g: Tensor | None) -> None:
        self._values.grad = None if g is None else self._values_from(g)

    grad = grad_ = property(_own_gradient, _set_gradient)

    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> Any:
        like = self.detach()  # the hook must not keep this tensor's history alive

        def on_values(g: Tensor) -> Tensor | None:
            new = hook(like._with_values(g))
            return None if new is None else like._values_from(new)

        return self._values.register_hook(on_values)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._pattern, self._values, self._sizes)

    def __deepcopy__(self, memo: dict[int, Any]) -> Sparse:
        return self._with_parts(copy.deepcopy(self._parts(), memo))

    def __repr__(self) -> str:
        lines = [
            f"Tensor(shape={list(self.shape)}, dtype={self.dtype}, place={self.place}, "
            f"stop_gradient={self.stop_gradient}"
        ]
        for name, part in zip((*self._pattern_names, "values"), self._parts(), strict=True):
            if part._has_data:
                text = as_text(on_host(part._data), len(f"Tensor({name}="))
                lines.append(f"       {name}={text}")
        return ", \n".join(lines) + ")"


class Coo(Sparse):
    """Stores the coordinates of each element, along its leading axes."""

    _pattern_names = ("indices",)

    @classmethod
    def _at(cls, where: Coordinates, values: Tensor, shape: Shape, index_dtype: np.dtype) -> Coo:
        indices = ops.concat(*[ops.insert_axes(along, (0,)) for along in where], axis=0)
        return cls([ops.cast(indices, index_dtype)], values, shape)

    def _coordinates(self) -> list[Tensor]:
        indices = ops.cast(self._pattern[0], dtypes.INT64)
        return [ops.get_slice(indices, index=(axis,)) for axis in range(self._sparse_rank)]

    def is_sparse_coo(self) -> bool:
        return True

    def indices(self) -> Tensor:
        return self._pattern[0]

    def is_coalesced(self) -> bool:
        return self._coalesced

    @public
    def coalesce(self, name: str | None = None) -> Sparse:
        out = merged(self, self._coordinates(), self._values, self._sizes)
        out._coalesced = True
        return out


class Csr(Sparse):
    """A matrix or a batch of them. Stores each element's column, and where each row starts."""

    _pattern_names = ("crows", "cols")

    @classmethod
    def _at(cls, where: Coordinates, values: Tensor, shape: Shape, index_dtype: np.dtype) -> Csr:
        if len(shape) not in (2, 3) or len(where) != len(shape):
            raise InvalidArgument(
                f"the CSR format needs 2 or 3 axes, all sparse, got {len(where)} of {len(shape)}"
            )
        order = argsort(raveled(where, shape), axis=0)
        counts = segments.sizes(raveled(where[:-1], shape[:-1]), prod(shape[:-1]))
        ends = ops.cumsum(ops.reshape(counts, shape=(prod(shape[:-2]), shape[-2])), axis=1)
        start = ops.full(shape=(ends._shape[0], 1), value=0, dtype=ends._dtype)
        crows = ops.reshape(ops.concat(start, ends, axis=1), shape=(-1,))
        pattern = [ops.cast(part, index_dtype) for part in (crows, ops.gather(where[-1], order))]
        return cls(pattern, ops.gather(values, order), shape)

    def _row_lengths(self) -> Tensor:
        *batch, rows, _ = self._sizes
        crows = ops.reshape(ops.cast(self.crows(), dtypes.INT64), shape=(prod(batch), rows + 1))
        return ops.reshape(segments.differences(crows), shape=(prod(batch) * rows,))

    def _coordinates(self) -> list[Tensor]:
        lines = repeat_indices(self._row_lengths(), size=prod(self._sizes[:-1]))
        return [*unraveled(lines, self._sizes[:-1]), ops.cast(self.cols(), dtypes.INT64)]

    def is_sparse_csr(self) -> bool:
        return True

    def sparse_dim(self) -> int:
        return 2  # Paddle does not count a batch's axis

    def crows(self) -> Tensor:
        return self._pattern[0]

    def cols(self) -> Tensor:
        return self._pattern[1]


def checked(x: Any, kind: type[Sparse] = Sparse) -> Sparse:
    """`x`, which must be of that kind."""
    if not isinstance(x, kind):
        words = {Sparse: "a sparse tensor", Coo: "a COO tensor", Csr: "a CSR tensor"}
        got = words.get(type(x), "a dense one" if isinstance(x, Tensor) else type(x).__name__)
        raise InvalidArgument(f"needs {words[kind]}, got {got}")
    return x


def raveled(where: Coordinates, shape: Shape) -> Tensor:
    """The row-major number of each place."""
    if known(*shape) and prod(shape) >= 2**63:
        raise InvalidArgument(f"the places of shape {list(shape)} cannot be numbered in 64 bits")
    number = where[0]
    for along, size in zip(where[1:], shape[1:], strict=True):
        number = number * size + along
    return number


def unraveled(number: Tensor, shape: Shape) -> list[Tensor]:
    """Undoes `raveled`."""
    where: list[Tensor] = []
    for size in shape[:0:-1]:
        number, where = number // size, [number % size, *where]
    return [number, *where]


def merged(like: Sparse, where: Coordinates, values: Tensor, shape: Shape) -> Sparse:
    """A tensor in the format of `like` that stores each place once, in order."""
    where, ids = segments.distinct(where)
    return like._like(where, segments.total(values, ids, where[0]._shape[0]), shape)


def joint_pattern(x: Sparse, y: Sparse) -> tuple[list[Tensor], Tensor, Tensor]:
    """The places that either stores, in order, and where among them lie those of each."""
    if differ(x._shape, y._shape) or x._sparse_rank != y._sparse_rank:
        raise InvalidArgument(
            f"needs one shape and number of sparse axes, got {list(x._shape)} with "
            f"{x._sparse_rank} and {list(y._shape)} with {y._sparse_rank}"
        )
    pairs = zip(x._coordinates(), y._coordinates(), strict=True)
    where, ids = segments.distinct([ops.concat(*pair, axis=0) for pair in pairs])
    count = x._values._shape[0]
    return where, ops.slice_axis(ids, 0, None, count), ops.slice_axis(ids, 0, count, None)


def _converted(x: Tensor, kind: type[Sparse], sparse_dim: int) -> Sparse:
    if isinstance(x, kind):
        return x
    if isinstance(x, Sparse):
        return kind._at(x._coordinates(), ops.copy(x._values), x._shape, x._pattern[0]._dtype)
    if not 0 < sparse_dim <= x.ndim:
        raise InvalidArgument(f"sparse_dim must be in [1, {x.ndim}], got {sparse_dim}")
    where = ops.nonzero(ops.any_(x != 0, axes=tuple(range(sparse_dim, x.ndim))))
    out = kind._at(where, ops.gather(x, *where), x._shape, dtypes.INT64)
    out._coalesced = True
    return out


@public
def to_sparse_coo(x: Tensor, sparse_dim: int) -> Sparse:
    return _converted(x, Coo, integer(sparse_dim))


@public
def to_sparse_csr(x: Tensor) -> Sparse:
    return _converted(x, Csr, x.ndim)
