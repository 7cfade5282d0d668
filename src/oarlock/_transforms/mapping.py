"""The level of `vmap`. A load is a batch, whose axis comes first. See Note [Batching rules]."""

import warnings
from collections.abc import Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._core import tape
from oarlock._core.context import resolve
from oarlock._core.dispatch import Attrs, Op
from oarlock._core.rules import Rule, Signature
from oarlock._core.sizes import Spec, known
from oarlock._core.tensor import Tensor
from oarlock._errors import Untransformable
from oarlock._ops.sampling import random_integers
from oarlock._transforms.level import Level

_looped: set[str] = set()  # the ops that have been warned of


def _own_row(g: Tensor, level: "Mapping") -> Tensor:
    """The gradient of a whole batch, as one sample sees it."""
    rows = ops.arange(shape=(level.count, *[1] * g.ndim))
    return ops.where(rows == level.numbers(), g, 0)


_SAMPLE = tape.Differentiable("vmap", [Rule(_own_row, Signature(lambda batch: None))])


def _each(function: Any, out: Any) -> Any:
    return tuple(map(function, out)) if type(out) is tuple else function(out)


class Mapping(Level):
    """One call of `vmap` over `count` samples. It is also the `Batch` that batching rules get."""

    def __init__(self, name: str, count: int, randomness: str = "error") -> None:
        super().__init__(name)
        self.count, self.randomness = count, randomness
        self._keys: list[Tensor] = []  # that all samples share, in all chunks
        self._drawn_keys = 0

    def for_next(self, count: int) -> "Mapping":
        """The level for the next chunk of the batch."""
        level = Mapping(self.name, count, self.randomness)
        level._keys = self._keys
        return level

    def lower(self, value: Tensor) -> Tensor:
        return value

    def spec(self, value: Tensor) -> tuple[Any, Any]:
        return value._data.shape[1:], value._data.dtype

    def readable(self, value: Tensor) -> Tensor:
        raise Untransformable(
            f"{self.name}: Python needs the value of a tensor, which differs from sample to "
            "sample; choose with paddle.where, and read values after the call"
        )

    def raised(self, x: Tensor) -> Tensor:
        return ops.copy(ops.broadcast_to(x, shape=(self.count, *x._shape)))

    def sample_of(self, batch: Tensor) -> Tensor:
        """The lifted tensor for the rows of `batch`."""
        x = self.lifted(batch := resolve(batch))
        tape.record(_SAMPLE, (batch,), {"level": self}, x, "")
        return x

    def numbers(self) -> Tensor:
        """Each sample's own number."""
        return self.lifted(ops.arange(shape=(self.count,)))

    def batch_of(self, y: Tensor) -> Tensor:
        """All samples of a result, for the caller."""
        return self.whole(y) if self.maps(y) else self.raised(y)

    def whole(self, x: Any) -> Any:
        if x is None:
            return None
        if x._level is not self:
            return ops.broadcast_to(x, shape=(self.count, *x._shape))
        batch = x._data.value
        return batch._alias() if x._node is None and batch._node is not None else batch

    def aligned(self, x: Any, rank: int) -> Any:
        if x._level is not self:
            return x
        if (missing := rank - len(x._data.shape)) <= 0:
            return self.whole(x)
        return ops.get_slice(self.whole(x), index=(slice(None), *[None] * missing))

    def passed(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        if op is not ops.draw_key.op:
            return op.call(*inputs, **attrs)
        if self.randomness == "same":
            if self._drawn_keys == len(self._keys):
                self._keys.append(op.call())
            self._drawn_keys += 1
            return self._keys[self._drawn_keys - 1]
        if self.randomness == "error":
            raise Untransformable(
                f"{self.name}: the function draws random numbers; say whether the samples share "
                "them, with randomness='same' or 'different'"
            )
        return self.lifted(random_integers(op.call(), shape=(self.count, 2), low=0, high=2**62))

    def rule(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        if op is ops.size.op:
            return ops.size(self.whole(inputs[0]), axis=attrs["axis"] + 1)
        out = None
        if op.elementwise or op.batch == "broadcast":
            out = op.call(*self._broadcast(inputs), **attrs)
        elif op.batch == "axes":
            out = self._by_axes(op, inputs, attrs)
        elif op.batch == "samples":
            out = self.by_samples(op, inputs, attrs, op.shared_from or len(inputs))
        elif op.batch == "drawn":
            out = self._drawn(op, inputs, attrs)
        elif callable(op.batch):
            out = op.batch(self, *inputs, **attrs)
        if out is None and op.composite is None:
            out = self._one_by_one(op, inputs, attrs)
        return None if out is None else _each(self.lifted, out)

    def _broadcast(self, inputs: Sequence[Any]) -> list[Any]:
        if len(inputs) == 1:
            return [self.whole(inputs[0])]
        rank = max([len(x._data.shape) for x in inputs])
        return [self.aligned(x, rank) for x in inputs]

    def _by_axes(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        shared = inputs[op.shared_from or len(inputs) :]
        if self.maps(*shared):
            return None
        if "axis" in attrs:
            attrs = {**attrs, "axis": attrs["axis"] + 1}
        elif "axes" in attrs:
            attrs = {**attrs, "axes": tuple(axis + 1 for axis in attrs["axes"])}
        return op.call(*map(self.whole, inputs[: op.shared_from]), *shared, **attrs)

    def by_samples(self, op: Op, inputs: Sequence[Any], attrs: Attrs, shared_from: int) -> Any:
        shared = inputs[shared_from:]
        if self.maps(*shared):
            return None
        rows = inputs[0]._shape[0]
        merged = [
            ops.reshape(self.whole(x), shape=(self.count * rows, *x._shape[1:]))
            for x in inputs[:shared_from]
        ]
        out = op.call(*merged, *shared, **attrs)
        return _each(lambda y: ops.reshape(y, shape=(self.count, rows, *y._shape[1:])), out)

    def _drawn(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        key, *parameters = inputs
        if not self.maps(key):  # the same draws, for other parameters
            return None
        if "shape" in attrs:
            attrs = {**attrs, "shape": (self.count, *attrs["shape"])}
        rank = max((x.ndim for x in parameters), default=0)
        spread = [
            self.aligned(x, rank) if self.maps(x) else self._repeated(x, rank) for x in parameters
        ]
        return op.call(self.whole(key)[0], *spread, **attrs)

    def _repeated(self, x: Tensor, rank: int) -> Tensor:
        return ops.broadcast_to(x, shape=(self.count, *[1] * (rank - x.ndim), *x._shape))

    def _one_by_one(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        specs = op.check([None if x is None else x._data for x in inputs], attrs)
        results: Sequence[Spec] = specs if type(specs) is tuple else (specs,)
        sizes = [size for x in inputs if x is not None for size in x._shape]
        if known(*sizes) and not known(*[size for y in results for size in y.shape]):
            raise Untransformable(
                f"{self.name}: the size of the result of {op.name} depends on the data, and may "
                "differ from sample to sample; mask with paddle.where, which keeps the size"
            )
        if op.name not in _looped:
            _looped.add(op.name)
            warnings.warn(f"{self.name}: {op.name} runs once for each sample", stacklevel=2)
        if self.count == 0:
            found = tuple(ops.full(shape=(0, *y.shape), value=0, dtype=y.dtype) for y in results)
        else:
            outs = [
                op.call(*[self.whole(x)[at] if self.maps(x) else x for x in inputs], **attrs)
                for at in range(self.count)
            ]
            found = tuple(
                ops.concat(*[ops.insert_axes(y, (0,)) for y in column], axis=0)
                for column in (zip(*outs, strict=True) if type(specs) is tuple else [outs])
            )
        return found if type(specs) is tuple else found[0]
