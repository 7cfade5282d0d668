"""Lets the user decide how the tensors that backward needs are kept."""

from collections.abc import Callable
from typing import Any

from oarlock._autograd.undo import as_saved
from oarlock._core import memory
from oarlock._core.context import changed, recording, using
from oarlock._core.outside import outside_graphs
from oarlock._core.tape import Packed
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._errors import InvalidArgument


class _Packed(Packed):
    """What the pack hook made of a tensor, and that tensor's shape and history."""

    def __init__(self, x: Tensor, hooks: "saved_tensors_hooks") -> None:
        self._shape, self._history = x._shape, x._node
        with using(None), recording(False):
            self._payload = hooks.pack_hook(x._alias())
        self._unpack_hook, self._time = hooks.unpack_hook, memory.now()

    def unpack(self) -> Tensor:
        with using(None), recording(False):
            x = self._unpack_hook(self._payload)
        if not isinstance(x, EagerTensor) or x._shape != self._shape:
            raise InvalidArgument(
                f"unpack_hook must return a tensor of shape {list(self._shape)}, got {x!r:.80}"
            )
        return as_saved(x, self._time, "unpack_hook")._alias(self._history)


class saved_tensors_hooks:
    """Within the block, the tape keeps `pack_hook(x)` for each tensor that it would save.

    Backward gets the tensor back from `unpack_hook`.
    """

    def __init__(
        self, pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]
    ) -> None:
        self.pack_hook, self.unpack_hook = pack_hook, unpack_hook

    @outside_graphs
    def __enter__(self) -> None:
        self._block = changed(pack=self._pack)
        self._block.__enter__()

    def __exit__(self, *error: Any) -> None:
        self._block.__exit__(*error)

    def _pack(self, x: Any) -> Any:
        return _Packed(x, self) if isinstance(x, Tensor) and x._has_data else x
