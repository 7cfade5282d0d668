"""Fleet, Paddle's front end to distributed training: its data-parallel part."""

import logging
from collections.abc import Iterable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph.program import in_static_mode
from oarlock.distributed import collective, group
from oarlock.distributed.gradients import Averager
from oarlock.distributed.launch.rank import place
from oarlock.distributed.parallel import DataParallel
from oarlock.distributed.recompute import recompute as recompute
from oarlock.distributed.strategy import DistributedStrategy
from oarlock.distributed.topology import CommunicateTopology as CommunicateTopology
from oarlock.distributed.topology import HybridCommunicateGroup
from oarlock.nn import Layer, SyncBatchNorm

logger = logging.getLogger("paddle.distributed.fleet")


class Fleet:
    """Sets up the processes, and fits a model, an optimizer and a scaler to them."""

    def __init__(self) -> None:
        self._strategy = DistributedStrategy()

    def init(
        self,
        role_maker: Any = None,
        is_collective: bool = False,
        strategy: DistributedStrategy | None = None,
        log_level: int | str = "INFO",
    ) -> "Fleet":
        """Join the other processes. Every job is collective: there are no parameter servers."""
        if role_maker is not None:
            raise Unsupported(f"fleet.init: role_maker must be None, got {role_maker!r}")
        strategy = strategy or DistributedStrategy()
        strategy._check("fleet.init")
        self._strategy = strategy
        logger.setLevel(log_level)
        group.init_parallel_env()
        self._hcg = HybridCommunicateGroup(strategy._topology(group.get_world_size()))
        if self._hcg.get_parallel_mode():
            raise Unsupported("fleet.init: only data parallelism is there")
        return self

    def get_hybrid_communicate_group(self) -> HybridCommunicateGroup:
        """This rank's groups. Before `init` it raises AttributeError, which libraries catch."""
        return self._hcg

    def distributed_model(self, model: Layer) -> Layer:
        """`model` in a `DataParallel`, or itself in a job of one process."""
        if group.get_world_size() == 1:
            return model
        strategy = self._strategy
        if strategy.sync_batch_norm:
            model = SyncBatchNorm.convert_sync_batchnorm(model)
        sizes = strategy.fuse_grad_size_in_MB, strategy.last_comm_group_size_MB
        return DataParallel(model, None, *sizes)

    def distributed_optimizer(
        self, optimizer: Any, strategy: DistributedStrategy | None = None
    ) -> Any:
        """`optimizer` itself, since the model has averaged the gradients before it steps."""
        if in_static_mode() and group.get_world_size() > 1:
            raise Unsupported("distributed_optimizer: needs eager mode or to_static, got a Program")
        if strategy is not None:
            strategy._check("distributed_optimizer")
            self._strategy = strategy
        return optimizer

    def distributed_scaler(self, scaler: Any) -> Any:
        """`scaler` itself, since every rank sees an overflow in the averaged gradients."""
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


def fused_allreduce_gradients(parameter_list: Iterable[Tensor], hcg: None) -> None:
    """Average the gradients of the parameters over the processes."""
    if hcg is not None:
        raise Unsupported(f"fused_allreduce_gradients: hcg must be None, got {hcg!r}")
    if group.get_world_size() > 1:
        Averager(list(parameter_list), group.chosen(None).channel).average_now()
