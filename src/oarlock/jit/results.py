"""What a traced function returns, as a template with a slot for each tensor."""

import copy
import types
from collections.abc import Callable, Sequence
from typing import Any

from oarlock._core import trees
from oarlock._core.tensor import Tensor
from oarlock.nn.layer.layers import Layer

_OPAQUE = (Tensor, Layer, type, types.ModuleType, types.FunctionType, types.MethodType)
_DEPTH = 3  # how far objects within objects are searched


class Slot:
    """In a result, the place of a tensor: its index among the inputs and then the outputs."""

    def __init__(self, index: int, is_list: bool = False) -> None:
        self.index, self.is_list = index, is_list

    def take(self, tensors: Sequence[Tensor]) -> Any:
        return list(tensors[self.index]) if self.is_list else tensors[self.index]


def attributes(item: Any) -> dict[str, Any] | None:
    """The attributes of a plain object, such as a dataclass."""
    own = None if isinstance(item, _OPAQUE) else getattr(item, "__dict__", None)
    return own if type(own) is dict else None


def holds(kind: Any, item: Any, depth: int = _DEPTH) -> bool:
    return any(
        isinstance(x, kind) or (depth and (own := attributes(x)) and holds(kind, own, depth - 1))
        for x in trees.leaves(item)
    )


def map_within(change: Callable[[Any], Any], kind: Any, item: Any, depth: int = _DEPTH) -> Any:
    """`item` with each instance of `kind` changed, also in the attributes of objects."""

    def leaf(x: Any) -> Any:
        if isinstance(x, kind):
            return change(x)
        if holds(kind, x, depth):
            x = copy.copy(x)
            vars(x).update(map_within(change, kind, vars(x), depth - 1))
        return x

    return trees.map_leaves(leaf, item)


def filled(template: Any, tensors: Sequence[Tensor]) -> Any:
    if type(template) is Slot and not template.is_list:
        return tensors[template.index]
    return map_within(lambda slot: slot.take(tensors), Slot, template)
