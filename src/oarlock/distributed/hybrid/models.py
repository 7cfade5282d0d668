"""Keeping the ranks' parameters, inputs and gradients alike along each axis of the grid."""

from collections.abc import Iterable
from typing import Any

from oarlock._core import trees
from oarlock._core.tensor import Tensor
from oarlock.distributed.collective import broadcast
from oarlock.distributed.gradients import Averager
from oarlock.distributed.group import Group, chosen
from oarlock.distributed.parallel import sync_params_buffers
from oarlock.distributed.strategy import DistributedStrategy
from oarlock.distributed.topology import HybridCommunicateGroup
from oarlock.nn import Layer

__all__ = [
    "MetaParallelBase",
    "ShardingParallel",
    "TensorParallel",
    "broadcast_dp_parameters",
    "broadcast_input_data",
    "broadcast_mp_parameters",
    "broadcast_sharding_parameters",
    "fused_allreduce_gradients",
    "fused_allreduce_gradients_with_group",
]


def broadcast_mp_parameters(
    model: Layer, hcg: HybridCommunicateGroup, fuse_params: bool = True
) -> None:
    """Make the uncut state alike in the tensor-parallel group."""
    sync_params_buffers(model, hcg.get_model_parallel_group(), is_model_parallel=True)


def broadcast_dp_parameters(
    model: Layer, hcg: HybridCommunicateGroup, fuse_params: bool = True
) -> None:
    """Make the state alike in the data-parallel group."""
    sync_params_buffers(model, hcg.get_data_parallel_group())


def broadcast_sharding_parameters(
    model: Layer, hcg: HybridCommunicateGroup, fuse_params: bool = True
) -> None:
    """Make the state alike in the sharding group."""
    sync_params_buffers(model, hcg.get_sharding_parallel_group())


def broadcast_input_data(hcg: HybridCommunicateGroup, *inputs: Any, **kwargs: Any) -> Any:
    """The inputs, with the values that the first rank of the tensor-parallel group has."""
    group = hcg.get_model_parallel_group()
    for x in trees.leaves((inputs, kwargs)):
        if isinstance(x, Tensor):
            broadcast(x, group.ranks[0], group)
    return inputs, kwargs


def fused_allreduce_gradients_with_group(
    parameter_list: Iterable[Tensor],
    group: Group | None,
    bucket_size: int = 2**27,
    scale: float | None = None,
) -> None:
    """Sum the gradients over `group`, and divide them by `scale`, by default its size."""
    if (group := chosen(group)).nranks > 1:
        averager = Averager(list(parameter_list), group.channel, (bucket_size, bucket_size))
        averager.share = 1 / float(group.nranks if scale is None else scale)
        averager.average_now()


def fused_allreduce_gradients(
    parameter_list: Iterable[Tensor], hcg: HybridCommunicateGroup | None
) -> None:
    """Average the gradients over the data-parallel group, or without `hcg` over all ranks."""
    fused_allreduce_gradients_with_group(
        parameter_list, hcg.get_data_parallel_group() if hcg else None
    )


class MetaParallelBase(Layer):
    """`layers`, starting from the same state on all ranks that hold the same part of it.

    As in Paddle, the keys of its state dict begin with "_layers.".
    """

    def __init__(
        self,
        layers: Layer,
        hcg: HybridCommunicateGroup,
        strategy: DistributedStrategy | None = None,
    ) -> None:
        super().__init__(f"{layers.full_name()}_meta_parallel_base")
        self._layers, self._hcg, self._strategy = layers, hcg, strategy or DistributedStrategy()
        broadcast_mp_parameters(layers, hcg)
        broadcast_sharding_parameters(layers, hcg)
        broadcast_dp_parameters(layers, hcg)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self._layers(*inputs, **kwargs)


class ShardingParallel(MetaParallelBase):
    """A model whose optimizer is sharded."""


class TensorParallel(MetaParallelBase):
    """A model with cut layers. The group's ranks all take the inputs of its first."""

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self._strategy.hybrid_configs["mp_configs"].need_broadcast_data:
            broadcast_input_data(self._hcg, *inputs, **kwargs)
        return self._layers(*inputs, **kwargs)
