"""The tensors that stand for a graph's variables while it is built."""

from collections.abc import Callable
from contextvars import ContextVar
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import graft
from oarlock._core import dtypes, names, tape
from oarlock._core.context import recording, resolve
from oarlock._core.outside import outside_graphs
from oarlock._core.parameter import Parameter
from oarlock._core.sizes import Symbol, differ, known
from oarlock._core.tensor import EagerTensor, Size, Tensor
from oarlock._errors import InvalidArgument, ValueUnknown
from oarlock._graph.free_numbers import FreeNumber
from oarlock._graph.ir import Var


class Untraceable(InvalidArgument, ValueUnknown):
    """Something that eager mode can do and a graph cannot."""


class Value(Tensor):
    """A tensor of a static Program. A write points it at another variable."""

    _data: Var
    _has_data = False

    def __init__(self, var: Var, node: tape.Node | None = None) -> None:
        self._data, self._node = var, node

    @property
    def shape(self) -> Size:
        return Size(size if known(size) else -1 for size in self._shape)

    @property
    @outside_graphs
    def name(self) -> str:
        if self._name is None:
            self.name = names.generate("tmp")
        return str(self._name)

    @name.setter
    @outside_graphs
    def name(self, name: str) -> None:
        self._name = name
        if self._data.owner is not None:
            self._data.owner.register(name, self)

    @property
    def size(self) -> Any:
        """The number of elements, as a 0-D value."""
        return ops.full(shape=(), value=prod(self._shape), dtype=dtypes.INT64)

    @property
    def persistable(self) -> bool:
        return vars(self).get("persistable", False)

    @persistable.setter
    def persistable(self, persistable: bool) -> None:
        vars(self)["persistable"] = persistable
        if persistable:
            self.name = self.name  # a Program lists the values that have names

    @property
    def is_parameter(self) -> bool:
        return isinstance(self, Parameter)

    def is_same(self, other: Any) -> bool:
        """Whether both stand for one variable; `==` adds a comparison to the graph."""
        return self._data is getattr(other, "_data", None)

    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> Any:
        """Call `hook(grad)` while backward is built; a tensor that it returns is the gradient."""
        handle, x = super().register_hook(hook), resolve(self)
        x._data.hooks = x._node.tap.hooks
        return handle

    def __repr__(self) -> str:
        shape = [size if known(size) else -1 for size in self._shape]
        return (
            f"Value(name={self.name}, shape={shape}, dtype={self._dtype}, "
            f"stop_gradient={self.stop_gradient})"
        )

    def __copy__(self) -> Any:
        clone = object.__new__(type(self))
        clone._data, clone._node = self._data, self._node
        vars(clone).update(vars(self))
        return clone

    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        return self._alias(self._node)

    def _alias(self, node: tape.Node | None = None) -> Tensor:
        return (Value if self._data.owner is None else self._data.owner.value_type)(
            self._data, node
        )

    def _store(self, new: Tensor) -> None:
        builder = self._data.owner
        if builder.replayed and self._node is not None and self._node.is_leaf:
            with recording(True):  # it stays the same leaf in a replay too
                new = graft(self, new)
        self._data = new._data
        builder.writes += 1

    def _number(self) -> Any:
        if any(differ(size, 1) for size in self._shape):
            raise InvalidArgument(f"needs a tensor of one element, got shape {list(self._shape)}")
        x = resolve(self)  # a loop may write to its stand-in
        number = x._data.number
        return Symbol("item", x._data, x) if number is None else number


class StaticParameter(Parameter, Value):
    """A parameter whose data lives in a scope, under its name."""


StaticParameter.__name__ = "Value"  # as in Paddle, where one class serves both


# Whether the user's code that runs was kept from being rewritten, and so cannot branch on a tensor.
verbatim = ContextVar("verbatim", default=False)


class _VerbatimSize(Size):
    """In such code Paddle gives -1 for a free size, so there all free sizes are equal."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | tuple):
            return NotImplemented
        own, others = ([-1 if isinstance(n, Value) else n for n in x] for x in (self, other))
        return own == others


class Traced(Value, EagerTensor):
    """A tensor under `to_static`. To the user's code it is a `paddle.Tensor`.

    One that depends on no input, such as a size, has a value already.
    """

    @property
    def shape(self) -> Size:
        return (_VerbatimSize if verbatim.get() else Size)(map(self._size_for_user, self._shape))

    @property
    def size(self) -> Any:
        if known(*self._shape):
            return super(Value, self).size
        return super().size if self._data.owner.freedom is None else prod(self.shape)

    def _size_for_user(self, size: Any) -> Any:
        if known(size):
            return size
        builder = resolve(self)._data.owner
        if builder.freedom is None:
            return builder.number(size)
        return FreeNumber(size, builder.freedom)

    def __bool__(self) -> bool:
        # Never decided here: a loop over a counter would be unrolled, however long it is.
        raise self._unknown("truth")

    def _array(self) -> Any:
        var = resolve(self)._data
        if (array := var.owner.fold(var)) is None:
            raise self._unknown("value")
        return array

    def _unknown(self, what: str) -> Exception:
        error = ValueUnknown(f"Python needs the {what} of a tensor, which is unknown while tracing")
        return self._data.owner.refuse(error)

    def _number(self) -> Any:
        symbol, var = super()._number(), resolve(self)._data
        return symbol if (array := var.owner.fold(var)) is None else array.item()


class AsEager(Traced):
    """A tensor under `to_static`'s default mode, where Python must notice nothing of the trace.

    So `in_dynamic_mode()` is true, and what an eager tensor would answer otherwise is refused.
    """

    def __bool__(self) -> bool:
        return bool(super(Traced, self).__bool__())  # type: ignore[misc]

    def __repr__(self) -> str:
        raise self._unknown("value")
