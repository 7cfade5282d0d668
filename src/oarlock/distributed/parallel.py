"""Training one model in several processes."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.distributed.collective import broadcast
from oarlock.distributed.gradients import Averager
from oarlock.distributed.group import Group, chosen
from oarlock.nn import Layer

MEGABYTE = 2**20


def sync_params_buffers(
    model: Layer,
    comm_group: Group | None = None,
    src_rank: int | None = None,
    is_model_parallel: bool = False,
    fuse_params: bool = True,
) -> None:
    """Give `model` the parameters and buffers that it has on one rank.

    Args:
        src_rank: That rank, as the job numbers it; by default the first of the group.
        is_model_parallel: Whether to leave alone the tensors that tensor parallelism cuts.
        fuse_params: Only tunes speed in Paddle, and has no effect.
    """
    group = chosen(comm_group)
    for x in model.state_dict().values():
        is_cut = is_model_parallel and getattr(x, "is_distributed", False)
        if isinstance(x, Tensor) and _is_replicated(x) and not is_cut:
            broadcast(x, group.ranks[0] if src_rank is None else src_rank, group)


def _is_replicated(x: Tensor) -> bool:
    return not getattr(x, "no_sync", False)


class Wrapper(Layer):
    """A layer around `layers`, with the state dict of that."""

    def __init__(self, layers: Layer, kind: str) -> None:
        if not isinstance(layers, Layer):
            raise InvalidArgument(
                f"{type(self).__name__}: needs a Layer, got {type(layers).__name__}"
            )
        super().__init__(f"{layers.full_name()}_{kind}")
        self._layers = layers

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self._layers(*inputs, **kwargs)

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        return self._layers.state_dict(*args, **kwargs)

    def sharded_state_dict(self, structured_name_prefix: str = "") -> dict[str, Any]:
        """That of the model within, with `structured_name_prefix` before each key."""
        return self._layers.sharded_state_dict(structured_name_prefix)

    def set_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        return self._layers.set_state_dict(*args, **kwargs)

    set_dict = load_dict = set_state_dict


class DataParallel(Wrapper):
    """A model whose gradients are averaged over the processes in each backward pass.

    All processes start from the state of the first. The state dict is that of `layers`.

    Args:
        layers: The model.
        strategy: Has no effect.
        comm_buffer_size: The megabytes of gradients that are sent together while backward goes on.
        last_comm_buffer_size: The same for the last bucket, which backward must wait for.
        find_unused_parameters: Has no effect: those are always found.

    Shapes:
        It takes and returns what `layers` does.

    Example:
        >>> model = paddle.DataParallel(paddle.nn.Linear(4, 2))
        >>> model(paddle.ones([3, 4])).sum().backward()
        >>> list(model.state_dict())
        ['weight', 'bias']
    """

    def __init__(
        self,
        layers: Layer,
        strategy: object = None,
        comm_buffer_size: float = 25,
        last_comm_buffer_size: float = 1,
        find_unused_parameters: bool = False,
        group: Group | None = None,
    ) -> None:
        super().__init__(layers, "data_parallel")
        self.group = group
        self.find_unused_parameters = find_unused_parameters
        self._averager: Averager | None = None
        group = chosen(group)
        if group.nranks > 1 and group.is_member():
            sync_params_buffers(layers, group)
            self._averager = Averager(
                list(filter(_is_replicated, layers.parameters())),
                group.channel.duplicate("DataParallel"),
                (comm_buffer_size * MEGABYTE, last_comm_buffer_size * MEGABYTE),
            )
            self._averager.listen()

    @contextlib.contextmanager
    def no_sync(self) -> Iterator[None]:
        """A block in which backward only accumulates gradients in this process."""
        if self._averager is None:
            yield
            return
        enabled, self._averager.enabled = self._averager.enabled, False
        try:
            yield
        finally:
            self._averager.enabled = enabled

    def scale_loss(self, loss: Tensor) -> Tensor:
        """`loss` as it is, for programs from before gradients were averaged in backward."""
        return loss

    def apply_collective_grads(self) -> None:
        """Does nothing. It is for programs from before gradients were averaged in backward."""
