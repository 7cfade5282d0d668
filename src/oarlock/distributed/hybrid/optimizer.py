"""The optimizer that `fleet.distributed_optimizer` gives for a model on several ranks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.distributed.collective import all_reduce, broadcast
from oarlock.distributed.gradients import gradient_of
from oarlock.distributed.group import Group
from oarlock.distributed.hybrid.models import fused_allreduce_gradients
from oarlock.distributed.reduction import ReduceOp
from oarlock.distributed.sharding.optimizers import DygraphShardingOptimizer
from oarlock.distributed.stepping import HybridParallelClipGrad as HybridParallelClipGrad
from oarlock.distributed.stepping import (
    OptimizerLike,
    OptimizerOnRanks,
    OptimizerWrapper,
    clip_over_ranks,
    innermost,
    measure_norms,
)
from oarlock.distributed.strategy import DistributedStrategy
from oarlock.distributed.topology import HybridCommunicateGroup, ParallelMode

__all__ = [
    "HybridParallelClipGrad",
    "HybridParallelOptimizer",
    "obtain_optimizer_parameters_list",
    "unwrap_optimizer",
]


def obtain_optimizer_parameters_list(optimizer: OptimizerLike) -> list[Tensor]:
    """The parameters of all its groups."""
    return optimizer._all_parameters()


def unwrap_optimizer(
    optimizer: OptimizerLike,
    optimizer_instances: type[OptimizerWrapper] | tuple[type[OptimizerWrapper], ...] = (),
) -> Any:
    """The optimizer within all wrappers whose class is among `optimizer_instances`."""
    while isinstance(optimizer, optimizer_instances):
        optimizer = optimizer._inner_opt
    return optimizer


def _make_alike(x: Tensor, group: Group, mode: str) -> None:
    if mode not in ("broadcast", "average"):
        raise InvalidArgument(f"sync_mode must be broadcast or average, got {mode!r}")
    if mode == "broadcast":
        broadcast(x, group.ranks[0], group)
    else:
        all_reduce(x, ReduceOp.AVG, group)


class HybridParallelOptimizer(OptimizerOnRanks):
    """Averages the gradients over the copies of the model, and clips by the norm of all of it."""

    def __init__(
        self,
        optimizer: OptimizerLike,
        hcg: HybridCommunicateGroup,
        strategy: DistributedStrategy | None,
    ) -> None:
        sharding = hcg.get_sharding_parallel_group()
        self._sharding_enable = sharding.nranks > 1
        if self._sharding_enable and not isinstance(optimizer, DygraphShardingOptimizer):
            optimizer = DygraphShardingOptimizer(optimizer, hcg)
        super().__init__(optimizer)
        self._hcg, self._strategy = hcg, strategy or DistributedStrategy()
        is_hybrid = hcg.get_parallel_mode() != ParallelMode.DATA_PARALLEL  # else the model averages
        self._dp_enable = is_hybrid and hcg.get_data_parallel_world_size() > 1
        others = [sharding, hcg.get_pipe_parallel_group()]
        clip_over_ranks(optimizer, hcg.get_model_parallel_group(), others)

    def step(self) -> None:
        """Average the gradients, and update the parameters."""
        if self._sharding_enable:
            self._inner_opt.reduce_gradients(self._all_parameters(), self._hcg)
        if self._dp_enable:
            own = innermost(self)._all_parameters()
            fused_allreduce_gradients(
                [x for x in own if not getattr(x, "no_sync", False)], self._hcg
            )
        self._step(self._all_parameters())

    def _step(self, parameters_list: Iterable[Tensor]) -> None:
        """The step, for a library that has averaged the gradients itself."""
        group = self._hcg.get_model_parallel_group()
        options = self._strategy.hybrid_configs["mp_configs"]
        named = self._strategy.sync_param_name
        uncut = [
            x
            for x in (parameters_list if group.nranks > 1 else ())
            if not (x.stop_gradient or getattr(x, "is_distributed", False))
            if any(part in x.name for part in named)
        ]
        for x in uncut if options.sync_grad else ():
            if (grad := gradient_of(x)) is not None:
                _make_alike(grad, group, options.sync_mode)
        if not self._sharding_enable:
            measure_norms(self._inner_opt)
        self._inner_opt.step()
        for x in uncut:
            self._sync(x, group, options)

    def _sync(self, x: Tensor, group: Group, options: Any) -> None:
        """Copies of a parameter drift apart if their ranks draw or round differently."""
        inner = innermost(self)
        kept = [inner._master_weights] * options.sync_param
        kept += list(inner._accumulators.values()) * options.sync_moment
        states = (tensors.get(inner._label(x)) for tensors in kept)
        for tensor in [x] * options.sync_param + [x for x in states if x is not None]:
            _make_alike(tensor, group, options.sync_mode)
