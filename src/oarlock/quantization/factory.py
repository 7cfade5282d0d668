"""The base classes of quanters, and of the factories that make one for each layer."""

from __future__ import annotations

import abc
import sys
from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock.nn import Layer


class BaseQuanter(Layer, abc.ABC):
    """A layer that a weight or an activation passes, and that knows how to quantize it."""

    def __init__(self) -> None:
        super().__init__()

    @abc.abstractmethod
    def forward(self, input: Tensor) -> Any:
        """`input`, rounded or as it is."""

    @abc.abstractmethod
    def scales(self) -> Any:
        """The largest magnitudes that the levels are to reach; None leaves a weight in floats."""

    @abc.abstractmethod
    def zero_points(self) -> Any:
        """The levels that stand for zero, or None."""

    @abc.abstractmethod
    def quant_axis(self) -> Any:
        """The axis along which each slice has its own scale; -1 or None for one scale."""

    @abc.abstractmethod
    def bit_length(self) -> Any:
        """The number of bits."""


class BaseObserver(BaseQuanter):
    """A quanter that only watches, and finds its scales afterwards."""

    @abc.abstractmethod
    def cal_thresholds(self) -> None:
        """Find the scales from what has passed."""


class ClassWithArguments(abc.ABC):
    """Keeps the arguments for instances of the class that `_get_class` gives."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._args, self._kwargs = args, kwargs

    @property
    def args(self) -> tuple[Any, ...]:
        return self._args

    @property
    def kwargs(self) -> dict[str, Any]:
        return self._kwargs

    @abc.abstractmethod
    def _get_class(self) -> Any: ...

    def __repr__(self) -> str:
        given = [*map(str, self.args), *(f"{name}={x}" for name, x in self.kwargs.items())]
        return f"{type(self).__name__}({','.join(given)})"


class QuanterFactory(ClassWithArguments):
    """Makes a quanter for each layer, from that layer and the factory's own arguments."""

    def _instance(self, layer: Layer) -> Any:
        return self._get_class()(layer, *self.args, **self.kwargs)


ObserverFactory = QuanterFactory


def quanter(class_name: str) -> Callable[[type], type]:
    """A decorator for a quanter's class, which defines its factory `class_name` in that module."""

    def declare(target: type) -> type:
        module = sys.modules[target.__module__]
        members = {"_get_class": lambda self: target, "__module__": module.__name__}
        setattr(module, class_name, type(class_name, (QuanterFactory,), members))
        if isinstance(exported := getattr(module, "__all__", None), list):
            exported.append(class_name)
        return target

    return declare
