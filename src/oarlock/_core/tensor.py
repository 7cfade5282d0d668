"""The tensor: data, and a place on the tape.

`Tensor` is the base of eager tensors and of the values in a graph, and what all of our code
annotates and tests for. Users know it as `static.Variable`; their `paddle.Tensor` is `EagerTensor`.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import Any

import numpy as np

from oarlock._backends import placement, places
from oarlock._core import dtypes, memory, names, tape
from oarlock._core.context import context, resolve
from oarlock._core.methods import Methods
from oarlock._core.outside import outside_graphs
from oarlock._core.sizes import Shape, known, positive_axis
from oarlock._core.views import Family, Link, Origin
from oarlock._errors import InvalidArgument, ValueUnknown

_new = object.__new__


class Size(list):
    """A shape: a list of the sizes in `iterable`, which also equals their tuple."""

    def __eq__(self, other: object) -> bool:
        return list.__eq__(self, list(other) if isinstance(other, tuple) else other)

    def __ne__(self, other: object) -> bool:
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else not equal

    def __getitem__(self, index: Any) -> Any:
        item = list.__getitem__(self, index)
        return type(self)(item) if isinstance(index, slice) else item

    def __add__(self, other: Any) -> Any:
        return Size([*self, *other]) if isinstance(other, list | tuple) else NotImplemented

    def __radd__(self, other: Any) -> Any:
        return Size([*other, *self]) if isinstance(other, list | tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"paddle.Size({list(self)})"

    def numel(self) -> int:
        """The number of elements of a tensor with this shape."""
        return prod(self)


class ElementCount(int):
    """`x.size` is the number of elements, and `x.size(axis)` one size, as in PyTorch."""

    shape: Size

    def __call__(self, dim: int | None = None) -> Any:
        return (
            self.shape if dim is None else self.shape[positive_axis(dim, len(self.shape), "size")]
        )

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return int, (int(self),)


class Tensor(Methods):
    """An n-dimensional array that records how it was computed."""

    # The dispatcher fills the two slots. All else has a default here, and costs nothing until set.
    __slots__ = ("__dict__", "__weakref__", "_data", "_node")
    _data: Any  # an array, or a variable of a graph
    _node: tape.Node | None  # None is stop_gradient=True
    _parked: tape.Node | None = None  # the node, while stop_gradient is switched on
    _link: Link | None = None  # how a view was made
    _family: Family | None = None  # the live views of this tensor
    _origin: Origin | None = None  # whose memory it shares, with no link
    _name: str | None = None
    _has_data = False  # an eager tensor; a traced one is an instance of that class too
    _level: Any = None  # the transform whose tensor this is. See Note [Levels].
    _born = 0  # the start of the innermost such transform under which it was made
    persistable = False

    __array_priority__ = 100  # so that `array + tensor` is ours to compute
    __hash__ = object.__hash__

    @property
    def _shape(self) -> Shape:
        """The shape for our own code. See Note [Symbolic sizes]."""
        return self._data.shape

    @property
    def _dtype(self) -> np.dtype:
        return self._data.dtype

    @property
    def shape(self) -> Size:
        """The size of each axis. In a Program, one that is not known yet is -1."""
        return Size(self._data.shape)

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self._data.shape)

    @property
    def size(self) -> Any:
        """The number of elements. Called, it gives the shape, or the size of one axis."""
        count = ElementCount(prod(self._shape) if known(*self._shape) else -1)
        count.shape = self.shape
        return count

    @property
    def dtype(self) -> dtypes.DType:
        """The element type, such as `paddle.float32`."""
        return dtypes.to_paddle(self._data.dtype)

    @property
    def place(self) -> places.Place:
        """The device whose memory holds the elements."""
        return placement.place_of(self._data)

    @property
    @outside_graphs
    def name(self) -> str:
        """A label, which is generated if none was given. Optimizer checkpoints use it as a key."""
        if self._name is None:
            self._name = names.generate("generated_tensor")
        return self._name

    @name.setter
    @outside_graphs
    def name(self, name: str) -> None:
        self._name = name

    @property
    def stop_gradient(self) -> bool:
        """Whether backward treats this tensor as a constant. Set it to False to get a `.grad`."""
        return self._node is None

    @stop_gradient.setter
    def stop_gradient(self, stop: bool) -> None:
        if stop and self._level:
            self._drop_derivatives()
        if bool(stop) == (self._node is None):
            return
        node = self._node or self._parked or tape.leaf(self._data)
        self._node, self._parked = (None, node) if stop else (node, None)
        if node.is_leaf:
            node.tapped().keeps = not stop

    @property
    def is_leaf(self) -> bool:
        """Whether no recorded operation made this tensor. Backward fills `.grad` of leaves."""
        return self._node is None or self._node.is_leaf

    def __len__(self) -> int:
        if not self._shape:
            raise TypeError("len: needs a tensor with an axis, got a 0-D one")
        return self._shape[0]

    def __iter__(self) -> Iterator[Tensor]:
        return map(self.__getitem__, range(len(self)))

    def _alias(self, node: tape.Node | None = None) -> Tensor:
        """Another tensor on the same data, with `node` as its history."""
        raise NotImplementedError

    def _store(self, new: Tensor) -> None:
        """Take the value of `new`. Only `_autograd/` calls this."""
        raise NotImplementedError

    def _number(self) -> Any:
        """The one element, as a Python number or, in a graph, as a Symbol."""
        raise NotImplementedError

    def _drop_derivatives(self) -> None:
        """Become a constant to forward mode, whose derivatives are not on the tape."""

    def _lowest(self) -> Tensor:
        """What holds the values below all transforms: for a check, which holds for each sample."""
        return self._level.lower(self._data.value)._lowest() if self._level else self

    def _array(self) -> Any:
        """The data, for reading on the Python side; a graph's values have none."""
        builder = context.builder
        data = self._data if builder is None or not self._has_data else builder.array_of(self)
        if not hasattr(data, "strides"):
            raise ValueUnknown(
                "a tensor in a graph has no value until the graph runs; branch on one with "
                "static.nn.cond, and read one with Executor.run"
            )
        return data


class EagerTensor(Tensor):
    """An n-dimensional array that records how it was computed.

    Make one with `paddle.to_tensor`, or with a function such as `paddle.zeros`. Most functions
    whose first argument is a tensor are its methods too, and those whose name ends in an underscore
    work in place. Gradients are recorded once `stop_gradient` is False.

    The class itself takes a NumPy array, which it copies; a tensor, whose memory it shares; a list,
    which gives float32; or sizes, which give zeros.

    Example:
        >>> x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
        >>> (x * x).sum().backward()
        >>> isinstance(x, paddle.Tensor), x.shape, x.grad.tolist()
        (True, paddle.Size([2]), [2.0, 4.0])
    """

    __slots__ = ()
    _has_data: bool = True

    def _begin(self, array: Any) -> None:
        """For a constructor: be `array`, with no history."""
        self._data, self._node = array, None

    def _alias(self, node: tape.Node | None = None) -> Tensor:
        alias = _new(EagerTensor)  # as `wrap` does, with one call less for each saved result
        alias._data = self._data
        alias._node = node
        return alias

    def _store(self, new: Tensor) -> None:
        placement.copy_into(self._data, new._data)
        memory.mark_written(self._data)

    def _number(self) -> Any:
        if (stand_in := resolve(self)) is not self:
            return stand_in._number()
        if self._data.size != 1:
            raise InvalidArgument(f"needs a tensor of one element, got shape {list(self._shape)}")
        return placement.on_host(self._data).item()


EagerTensor.__name__ = EagerTensor.__qualname__ = "Tensor"
EagerTensor.__module__ = "paddle"


def wrap(array: Any, node: tape.Node | None = None) -> Tensor:
    """An eager tensor on `array`, which is not copied."""
    tensor = _new(EagerTensor)
    tensor._data = array
    tensor._node = node
    return tensor
