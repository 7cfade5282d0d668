"""Fleet, Paddle's front end to distributed training."""

from __future__ import annotations

import functools
import logging
from typing import Any

from oarlock._core.docstrings import explain as _explain
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._graph.program import in_static_mode
from oarlock.amp import GradScaler
from oarlock.distributed import collective, group, hybrid
from oarlock.distributed.launch.rank import place
from oarlock.distributed.parallel import DataParallel
from oarlock.distributed.random_streams import model_parallel_random_seed
from oarlock.distributed.recompute import recompute as recompute
from oarlock.distributed.stepping import OptimizerLike
from oarlock.distributed.strategy import DistributedStrategy
from oarlock.distributed.topology import CommunicateTopology as CommunicateTopology
from oarlock.distributed.topology import HybridCommunicateGroup, ParallelMode
from oarlock.nn import Layer, LayerDict, LayerList, Sequential, SyncBatchNorm

logger = logging.getLogger("paddle.distributed.fleet")

_WRAPPERS: dict[int, Any] = {
    ParallelMode.PIPELINE_PARALLEL: hybrid.PipelineParallel,
    ParallelMode.TENSOR_PARALLEL: hybrid.TensorParallel,
    ParallelMode.SHARDING_PARALLEL: hybrid.ShardingParallel,
}


def _blocks(layer: Layer) -> list[Layer]:
    """The sublayers, through containers. Running statistics would move twice, so not theirs."""
    found = []
    for child in layer.children():
        if isinstance(child, LayerList | LayerDict | Sequential):
            found += _blocks(child)
        elif not any(x.stop_gradient and x.ndim == 1 for x in child.state_dict().values()):
            found.append(child)
    return found


def _recompute_within(model: Layer, names: list[str]) -> None:
    named = dict(model.named_sublayers())
    if unknown := [name for name in names if name not in named]:
        raise InvalidArgument(f"recompute_configs: checkpoints must name sublayers, got {unknown}")
    for layer in [named[name] for name in names] or _blocks(model):
        layer.forward = functools.partial(recompute, layer.forward)  # type: ignore[method-assign]


class Fleet:
    """Sets up the processes, and fits a model, an optimizer and a scaler to them."""

    def __init__(self) -> None:
        self._user_defined_strategy = DistributedStrategy()

    def init(
        self,
        role_maker: object = None,
        is_collective: bool = False,
        strategy: DistributedStrategy | None = None,
        log_level: int | str = "INFO",
    ) -> Fleet:
        """Join the other processes, and make the groups for each kind of parallelism.

        Args:
            role_maker: Must be None: there are no parameter servers.
            is_collective: Has no effect: every job is collective.
            strategy: The kinds of parallelism. By default all ranks are data-parallel.
            log_level: That of the logger `paddle.distributed.fleet`.

        Returns:
            The fleet, whose methods are also functions of this module.

        Example:
            >>> from paddle.distributed import fleet
            >>> fleet.init(is_collective=True).worker_num()  # in a job of one process
            1
            >>> paddle.distributed.destroy_process_group()
        """
        if role_maker is not None:
            raise Unsupported(f"fleet.init: role_maker must be None, got {role_maker!r}")
        strategy = strategy or DistributedStrategy()
        strategy._check("fleet.init")
        self._user_defined_strategy = strategy
        logger.setLevel(log_level)
        group.init_parallel_env()
        self._hcg = HybridCommunicateGroup(strategy._topology(group.get_world_size()))
        if self._hcg.get_model_parallel_world_size() > 1:
            seed = strategy.tensor_parallel_configs["tensor_init_seed"]
            model_parallel_random_seed(None if seed == -1 else seed)
        return self

    def _mode(self) -> int:
        return (
            self._hcg.get_parallel_mode() if hasattr(self, "_hcg") else ParallelMode.DATA_PARALLEL
        )

    def get_hybrid_communicate_group(self) -> HybridCommunicateGroup:
        """This rank's groups. Before `init` it raises AttributeError, which libraries catch.

        Returns:
            A `HybridCommunicateGroup`, with a group for each kind of parallelism.

        Example:
            >>> from paddle.distributed import fleet
            >>> fleet.init().get_hybrid_communicate_group().get_model_parallel_world_size()
            1
            >>> paddle.distributed.destroy_process_group()
        """
        return self._hcg

    def distributed_model(self, model: Layer) -> Layer:
        """Fit a model to the job's kind of parallelism.

        Args:
            model: A Layer; for a pipeline, a `PipelineLayer`.

        Returns:
            `model` in `DataParallel`, or in the wrapper for a pipeline, tensor parallelism or
            sharding. In a job of one process, `model` itself.

        Example:
            >>> from paddle.distributed import fleet
            >>> model = fleet.distributed_model(paddle.nn.Linear(4, 2))
            >>> list(model(paddle.ones([3, 4])).shape)
            [3, 2]
        """
        strategy = self._user_defined_strategy
        if strategy.recompute:
            _recompute_within(model, strategy.recompute_configs["checkpoints"])
        if group.get_world_size() == 1:
            return model
        if self._mode() in _WRAPPERS:
            if strategy.sync_batch_norm:
                raise Unsupported("distributed_model: sync_batch_norm needs plain data parallelism")
            return _WRAPPERS[self._mode()](model, self._hcg, strategy)
        if strategy.sync_batch_norm:
            model = SyncBatchNorm.convert_sync_batchnorm(model)
        sizes = strategy.fuse_grad_size_in_MB, strategy.last_comm_group_size_MB
        return DataParallel(model, None, *sizes)

    def distributed_optimizer(
        self, optimizer: OptimizerLike, strategy: DistributedStrategy | None = None
    ) -> Any:
        """Fit an optimizer to the job's kind of parallelism.

        Args:
            optimizer: One for this rank's parameters.
            strategy: Takes the place of the one that `init` was given. The groups stay as they are.

        Returns:
            A `HybridParallelOptimizer`, whose `step` all ranks must call. In plain data
            parallelism, `optimizer` itself.

        Example:
            >>> from paddle.distributed import fleet
            >>> optimizer = paddle.optimizer.SGD(0.5, paddle.nn.Linear(4, 2).parameters())
            >>> fleet.distributed_optimizer(optimizer).get_lr()
            0.5
        """
        if in_static_mode() and group.get_world_size() > 1:
            raise Unsupported("distributed_optimizer: needs eager mode or to_static, got a Program")
        if strategy is not None:
            strategy._check("distributed_optimizer")
            self._user_defined_strategy = strategy
        if self._mode() == ParallelMode.DATA_PARALLEL:
            return optimizer
        return hybrid.HybridParallelOptimizer(optimizer, self._hcg, self._user_defined_strategy)

    def distributed_scaler(self, scaler: GradScaler) -> GradScaler:
        """`scaler` itself, which asks the optimizer whether any rank overflowed."""
        return scaler

    def is_first_worker(self) -> bool:
        """Whether this is rank 0."""
        return group.get_rank() == 0

    def local_rank(self) -> int:
        """The number of this process on its host."""
        return place().local_rank

    worker_index = rank = staticmethod(group.get_rank)
    worker_num = nranks = world_size = staticmethod(group.get_world_size)
    barrier_worker = staticmethod(collective.barrier)


fleet = Fleet()
init, distributed_model = fleet.init, fleet.distributed_model
distributed_optimizer, distributed_scaler = fleet.distributed_optimizer, fleet.distributed_scaler
get_hybrid_communicate_group = fleet.get_hybrid_communicate_group
is_first_worker, local_rank = fleet.is_first_worker, fleet.local_rank
worker_index = rank = group.get_rank
worker_num = nranks = world_size = group.get_world_size
barrier_worker = collective.barrier

_explain(globals())
