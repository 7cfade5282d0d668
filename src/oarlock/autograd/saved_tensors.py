"""Lets the user decide how the tensors that backward needs are kept."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from oarlock._core import memory
from oarlock._core.dispatch import Op
from oarlock._core.errors import InvalidArgument, Overwritten
from oarlock._core.state import Mode, recording, stacked, state, using
from oarlock._core.tape import Joint, Node, Port
from oarlock._core.tensor import EagerTensor, Tensor, wrap


class Packed:
    """What the pack hook made of a tensor, and a stand-in with its shape and history alone."""

    def __init__(self, x: Tensor, hooks: "saved_tensors_hooks") -> None:
        self.stand_in = wrap(np.broadcast_to(np.zeros((), x._dtype), x._shape), x._node)
        with using(None), recording(False):
            self._payload = hooks.pack_hook(x._alias())
        self._unpack_hook, self._time = hooks.unpack_hook, memory.now()

    def unpack(self, node: Node | None) -> Tensor:
        """The tensor again, with `node` as its history."""
        with using(None), recording(False):
            x = self._unpack_hook(self._payload)
        if not isinstance(x, EagerTensor) or x._shape != self.stand_in._shape:
            raise InvalidArgument(
                f"unpack_hook must return a tensor of shape {list(self.stand_in._shape)}, "
                f"got {x!r:.80}"
            )
        if memory.writes_since(x._data, self._time):
            raise Overwritten(
                "unpack_hook returned a tensor that was written to after it was saved"
            )
        return x._alias(node)


def _each(function: Callable[..., Any], *args: Any) -> Any:
    """`function` on a rule's argument, or on each item if that is a plain list or tuple."""
    if type(args[0]) in (list, tuple):
        return type(args[0])(_each(function, *items) for items in zip(*args, strict=True))
    return function(*args)


def _stand_in(item: Any) -> Any:
    return item.stand_in if isinstance(item, Packed) else item


def _restored(item: Any, given: Any) -> Any:
    return item.unpack(given._node) if isinstance(item, Packed) else given


class saved_tensors_hooks(Mode):
    """Within the block, the tape keeps `pack_hook(x)` for each tensor that it would save.

    Backward gets the tensor back from `unpack_hook`.
    """

    watches = True

    def __init__(
        self, pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]
    ) -> None:
        self.pack_hook, self.unpack_hook = pack_hook, unpack_hook

    def __enter__(self) -> None:
        self._block = stacked(self)
        self._block.__enter__()

    def __exit__(self, *error: Any) -> None:
        self._block.__exit__(*error)

    def pack(self, x: Any) -> Any:
        """A tensor with data as `Packed`, and all else as it is."""
        return Packed(x, self) if isinstance(x, Tensor) and x._has_data else x

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        out = super().apply(op, inputs, attrs)
        results = out if type(out) is tuple else (out,)
        node = next((y._node for y in results if y._has_data and y._node), None)
        if node is None or innermost_hooks() is not self:
            return out
        if isinstance(node, Port):
            joint = node.joint
            joint.rule, joint.args = self._packed(joint, joint.rule, joint.args, joint.out)
        else:
            twin, edges = node.out, node.edges
            node.edges = [(to, *self._packed(node, rule, args, twin)) for to, rule, args in edges]
        return out

    def _packed(
        self, node: Node | Joint, rule: Callable[..., Any], args: Sequence[Any], twin: Any
    ) -> tuple[Callable[..., Any], list[Any]]:
        """A rule that unpacks its arguments first, and the stand-ins to call it with."""
        packed = _each(self.pack, list(args))
        kept = _each(_stand_in, packed)
        for at, arg in enumerate(args):
            if twin is not None and arg is twin:  # the walk knows the result by its identity
                kept[at] = node.out = kept[at] if node.out is twin else node.out

        def unpacking(*given: Any) -> Any:
            lead = len(given) - len(packed)
            return rule(*given[:lead], *_each(_restored, packed, given[lead:]))

        return unpacking, kept


def innermost_hooks() -> saved_tensors_hooks | None:
    """The hooks in force in this thread."""
    mode = state.mode
    while mode is not None and not isinstance(mode, saved_tensors_hooks):
        mode = mode.outer
    return mode
