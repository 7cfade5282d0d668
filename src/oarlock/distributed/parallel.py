"""Training one model in several processes."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any

from oarlock._core.errors import Unsupported
from oarlock.distributed.group import Group, require_one_process
from oarlock.nn import Layer


class DataParallel(Layer):
    """`layers`, with the same state dict, and its gradients averaged over the processes."""

    def __init__(
        self,
        layers: Layer,
        strategy: Any = None,
        comm_buffer_size: float = 25,
        last_comm_buffer_size: float = 1,
        find_unused_parameters: bool = False,
        group: Group | None = None,
    ) -> None:
        require_one_process("DataParallel")
        super().__init__(f"{layers.full_name()}_data_parallel")
        self._layers, self.group = layers, group
        self.find_unused_parameters = find_unused_parameters

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self._layers(*inputs, **kwargs)

    def no_sync(self) -> contextlib.AbstractContextManager[None]:
        """A block in which gradients only accumulate in this process."""
        return contextlib.nullcontext()

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        return self._layers.state_dict(*args, **kwargs)

    def set_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        return self._layers.set_state_dict(*args, **kwargs)

    set_dict = load_dict = set_state_dict


def spawn(
    func: Callable[..., Any],
    args: Iterable[Any] = (),
    nprocs: int = -1,
    join: bool = True,
    daemon: bool = False,
    **options: Any,
) -> None:
    """Run `func(*args)` in each process. The one process of a world of 1 is the caller's."""
    require_one_process("spawn", 1 if nprocs == -1 else nprocs)
    if not join or options:
        raise Unsupported(f"spawn: takes no further options, got {options or 'join=False'}")
    func(*args)
