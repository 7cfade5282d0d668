"""What `vmap` and forward mode share: tensors that carry more than their shape shows.

Note [Levels]
While a transform runs it is a level in the context, and its `Lifted` tensors have the shape that
the function expects. Each carries a load of lower tensors: a batch, or a series of derivatives.
An op on one becomes ops on the load, which pass the outer levels and then run or go to a graph. So
levels nest in any order. Lifted tensors go on the tape as others do, for gradients that are taken
inside the function; the lower ops go on it too, for those taken outside.

A write points a lifted tensor at another load, as in a graph. A plain tensor that is written to
becomes lifted, which only one that the function made itself may do.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod
from typing import Any, NoReturn

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._autograd.writes import overwrite
from oarlock._core import tape, views
from oarlock._core.context import changed, context, resolve
from oarlock._core.dispatch import Attrs, Op
from oarlock._core.memory import now
from oarlock._core.sizes import Spec, known
from oarlock._core.tensor import EagerTensor, Size, Tensor
from oarlock._errors import Refused, Untransformable

_new = object.__new__


class _NoMemory(Untransformable, AttributeError):
    """Also an AttributeError, so that `hasattr` tells a load from an array."""


class Load(Spec):
    """The data of a lifted tensor. It never changes."""

    __slots__ = ("level", "value")
    level: Level
    value: Any

    def __getattr__(self, name: str) -> NoReturn:
        raise _NoMemory(
            f"{self.level.name}: a tensor inside the function has no memory of its own, and cannot "
            "be used after the call or in a branch of a graph; return it instead"
        )


class Lifted(EagerTensor):
    """A tensor inside a transformed function. See Note [Levels]."""

    __slots__ = ()
    _data: Load
    _level: Level
    _has_data = False

    @property
    def shape(self) -> Size:
        # The lower tensor knows what a user gets for a size that is unknown.
        shape = self._level.lower(self._data.value).shape
        return Size(shape[len(shape) - self.ndim :])

    @property
    def size(self) -> Any:
        return super().size if known(*self._shape) else prod(self.shape)

    @property
    def place(self) -> Any:
        return self._level.lower(self._data.value).place

    def __repr__(self) -> str:
        return f"Inside {self._level.name}: {self._level.lower(self._data.value)!r}"

    def _alias(self, node: tape.Node | None = None) -> Tensor:
        alias = _new(Lifted)
        alias._data, alias._node, alias._level = self._data, node, self._level
        return alias

    def _store(self, new: Tensor) -> None:
        level = self._level
        self._data = (new if new._level is level else level.lifted(level.raised(new)))._data

    def _drop_derivatives(self) -> None:
        x: Tensor = self
        while x._level and not x._level.differentiates:
            x = x._level.lower(x._data.value)
        if x._level:
            self._store(detach(self))

    def _array(self) -> Any:
        return self._level.readable(self._data.value)._array()

    def _number(self) -> Any:
        return self._level.readable(self._data.value)._number()


class Level:
    """One call of a transform. A subclass says what its loads are, and what ops do to them."""

    lifts = True
    differentiates = False

    def __init__(self, name: str) -> None:
        self.name, self.started = name, now()

    def lower(self, value: Any) -> Tensor:
        """The tensor in a load that holds the values."""
        raise NotImplementedError

    def spec(self, value: Any) -> tuple[Any, Any]:
        """The shape and the dtype that the function sees."""
        raise NotImplementedError

    def readable(self, value: Any) -> Tensor:
        """The tensor whose numbers Python gets when it asks for them."""
        raise NotImplementedError

    def raised(self, x: Tensor) -> Any:
        """The load that stands for a copy of a lower tensor."""
        raise NotImplementedError

    def rule(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        """The results of an op that has a lifted input, or None for those of its composite."""
        raise NotImplementedError

    def lifted(self, value: Any) -> Tensor:
        load, x = _new(Load), _new(Lifted)
        (load.shape, load.dtype), load.level, load.value = self.spec(value), self, value
        x._data, x._node, x._level = load, None, self
        return x

    def maps(self, *inputs: Any) -> bool:
        """Whether any of these is a tensor of this level."""
        for x in inputs:  # noqa: SIM110
            if x is not None and x._level is self:
                return True
        return False

    def entered(self) -> changed:
        return changed(transforms=(*context.transforms, self))

    def call(self, function: Callable[[], Any], arguments: Sequence[Tensor]) -> Any:
        """`function()`. What it writes to these lifted tensors reaches those that they carry."""
        before = [x._data for x in arguments]
        with self.entered():
            result = function()
        for x, old in zip(arguments, before, strict=True):
            if x._data is not old and x._shape == old.shape:
                overwrite(self.lower(old.value), self.lower(x._data.value))
        return result

    def admit(self, x: Tensor) -> None:
        """Let `x` hold a tensor of this level."""
        if x._level and x._level.started >= self.started:
            return
        if x._born < self.started:
            raise Untransformable(
                f"{self.name}: the function writes a result to a tensor from outside, such as the "
                "statistics of a batch norm in training; write to a clone, or call eval()"
            )
        load = self.lifted(self.raised(x._alias()))._data
        x._data, x._level, x.__class__ = load, self, Lifted

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: Attrs) -> Any:
        ours = tracked = False  # whether any input is of this level, and whether any has a history
        try:
            for x in inputs:
                if x is not None:
                    ours = ours or x._level is self
                    tracked = tracked or x._node is not None
        except AttributeError:
            raise op.not_tensors(inputs) from None
        given, tracked = inputs, tracked and context.grad_enabled
        if tracked and op.put_back is None:
            given = tuple(map(self._lasting, inputs))
        if not ours:
            out = self.passed(op, given, attrs)
        elif (out := self._ruled(op, given, attrs)) is None:
            out = self._composed(op, given, attrs)
        elif type(out) is tuple or out._level is self:
            if tracked and (type(out) is not tuple or self.maps(*out)):
                tape.record(op, given, attrs, out, "")
            if op.put_back is not None:
                views.link(out, inputs[0], op, attrs)
        for y in out if type(out) is tuple else (out,):
            y._born = self.started
        return out

    def _lasting(self, x: Any) -> Any:
        """For the tape: a tensor that stays as it is when `x` is written to."""
        if x is None or not (x._level or x._born >= self.started):
            return x if x is None or context.builder is None else resolve(x)
        return x._alias(x._node)

    def _ruled(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        try:
            return self.rule(op, inputs, attrs)
        except Refused:
            # If the op refuses the shapes that the function sees, the error should name those.
            op.check([None if x is None else x._data for x in inputs], attrs)
            raise

    def passed(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        """The results of an op that has no lifted input."""
        return op.call(*inputs, **attrs)

    def _composed(self, op: Op, inputs: Sequence[Any], attrs: Attrs) -> Any:
        def fresh(y: Tensor) -> Tensor:  # a composite may give an input, or a view of one
            return ops.copy(y) if y._link or any(y is x for x in inputs) else y

        assert op.composite is not None
        with self.entered():
            out = op.composite(*inputs, **attrs)
            return tuple(map(fresh, out)) if type(out) is tuple else fresh(out)
