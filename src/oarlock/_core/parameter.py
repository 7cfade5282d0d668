"""What makes a tensor a parameter, in either mode."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, SupportsInt

from oarlock._backends import placement
from oarlock._core import dtypes, names
from oarlock._core.tensor import EagerTensor, Tensor

if TYPE_CHECKING:
    from oarlock._typing import DTypeLike


class Parameter(Tensor):
    """A tensor that an optimizer updates."""

    persistable: bool = True
    _deferred_initializer: Any = None  # set under LazyGuard

    def _configure(
        self,
        name: str | None = None,
        trainable: bool = True,
        optimize_attr: dict[str, Any] | None = None,
        regularizer: Any = None,
        do_model_average: bool | None = None,
        need_clip: bool = True,
        is_distributed: bool = False,
    ) -> None:
        self._node = None
        self.name = name or names.generate("_eager_param_base")
        self.stop_gradient = not trainable
        self.optimize_attr = optimize_attr or {"learning_rate": 1.0}
        self.regularizer, self.need_clip = regularizer, need_clip
        self.do_model_average, self.is_distributed = do_model_average, is_distributed

    def initialize(self) -> None:
        """Fill a parameter that was made under `LazyGuard`. Any other keeps its values."""
        if self._deferred_initializer is not None:
            self._deferred_initializer(self)
            self._deferred_initializer = None

    @property
    def trainable(self) -> bool:
        """Whether it gets a gradient: the opposite of `stop_gradient`."""
        return not self.stop_gradient

    @trainable.setter
    def trainable(self, trainable: bool) -> None:
        if not isinstance(trainable, bool):
            raise ValueError(
                f"The type of trainable MUST be bool, but the type is {type(trainable)}"
            )
        self.stop_gradient = not trainable


class EagerParamBase(Parameter, EagerTensor):
    """A parameter with data of its own, zeros at first. Layers get theirs by `create_parameter`.

    Args:
        shape: The size of each axis.
        dtype: The element type.
        options: `name`, `trainable`, `regularizer`, `need_clip` and `do_model_average`, as in
            `ParamAttr`; `optimize_attr`, a dict whose "learning_rate" scales the optimizer's; and
            `is_distributed`, which says that each process holds a different part.
    """

    def __init__(self, shape: Iterable[SupportsInt], dtype: DTypeLike, **options: Any) -> None:
        if shape is None:
            raise ValueError("The shape of Parameter should not be None")
        if dtype is None:
            raise ValueError("The dtype of Parameter should not be None")
        sizes = [int(size) for size in shape]
        if any(size < 0 for size in sizes):
            raise ValueError(
                "Each dimension of shape for Parameter must be greater than 0, "
                f"but received {sizes}"
            )
        self._data = placement.zeros(sizes, dtypes.to_numpy(dtype))
        self._configure(**options)

    @classmethod
    def from_tensor(cls, tensor: Tensor, **options: Any) -> EagerParamBase:
        """A parameter with a copy of the values of `tensor`. `options` are the constructor's."""
        made = cls(tensor.shape, tensor.dtype, **options)
        made.set_value(tensor)
        return made

    def __deepcopy__(self, memo: dict[int, Any]) -> EagerParamBase:
        clone = memo[id(self)] = object.__new__(type(self))
        clone._data, clone._node = self._data.copy("K"), None
        ties = "_parked", "_link", "_family", "_origin"
        own = {k: v for k, v in vars(self).items() if k not in ties}
        vars(clone).update(copy.deepcopy(own, memo))
        clone.name = self.name + names.generate("_deepcopy")
        clone.stop_gradient = self.stop_gradient
        return clone
