"""Fleet, Paddle's front end to distributed training: its data-parallel part."""

import logging
from collections.abc import Iterable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._graph.program import in_static_mode
from oarlock.distributed import collective, group
from oarlock.distributed.gradients import Averager
from oarlock.distributed.launch.rank import place
from oarlock.distributed.parallel import DataParallel
from oarlock.distributed.recompute import recompute as recompute
from oarlock.nn import Layer, SyncBatchNorm

logger = logging.getLogger("paddle.distributed.fleet")

# Switches that would change what is computed. The others only tune speed or memory.
_NOT_BUILT = (
    "a_sync adaptive_localsgd amp asp auto dgc gradient_merge lamb lars localsgd pipeline qat"
    " semi_auto sharding tensor_parallel"
)


class DistributedStrategy:
    """Options for `fleet.init`. Those that only tune Paddle's speed or memory have no effect."""

    def __init__(self) -> None:
        vars(self).update(dict.fromkeys(_NOT_BUILT.split(), False))
        self.find_unused_parameters = self.recompute = self.sync_batch_norm = False
        self.fuse_grad_size_in_MB, self.last_comm_group_size_MB = 32, 1
        self.hybrid_configs = {
            "dp_degree": -1,
            "mp_degree": 1,
            "pp_degree": 1,
            "sharding_degree": 1,
        }

    def _check(self, caller: str) -> None:
        degrees = {key: n for key, n in self.hybrid_configs.items() if key.endswith("_degree")}
        replicas, size = degrees.pop("dp_degree", -1), group.get_world_size()
        asked = [name for name in _NOT_BUILT.split() if getattr(self, name)]
        asked += [key for key, n in degrees.items() if n > 1]
        if asked:
            raise Unsupported(
                f"{caller}: only plain data parallelism is there; tensor, pipeline and sharded "
                f"parallelism are not there yet, got {', '.join(asked)}"
            )
        if replicas > 1 and replicas != size:
            raise InvalidArgument(
                f"{caller}: dp_degree must be the world size {size}, got {replicas}"
            )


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
        return self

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
