"""Fleet, Paddle's front end to distributed training: its data-parallel part."""

import logging
from typing import Any

from oarlock._core.errors import Unsupported
from oarlock.distributed import collective, group
from oarlock.distributed.recompute import recompute as recompute

logger = logging.getLogger("paddle.distributed.fleet")

# Switches that would change what is computed. The others only tune Paddle's communication.
_NOT_BUILT = (
    "a_sync amp asp dgc gradient_merge lamb lars localsgd pipeline qat sharding tensor_parallel"
)


class DistributedStrategy:
    """Options for `fleet.init`. Those that only tune communication have no effect."""

    def __init__(self) -> None:
        vars(self).update(dict.fromkeys(_NOT_BUILT.split(), False))
        self.find_unused_parameters = self.recompute = False
        self.hybrid_configs = {f"{kind}_degree": 1 for kind in ("dp", "mp", "pp", "sharding")}

    def _check(self, caller: str) -> None:
        asked = [name for name in _NOT_BUILT.split() if getattr(self, name)]
        asked += [
            key for key, n in self.hybrid_configs.items() if key.endswith("_degree") and n > 1
        ]
        if asked:
            raise Unsupported(f"{caller}: needs plain data parallelism, got {', '.join(asked)}")


class Fleet:
    """Sets up the processes, and fits a model, an optimizer and a scaler to them."""

    def init(
        self,
        role_maker: Any = None,
        is_collective: bool = False,
        strategy: DistributedStrategy | None = None,
        log_level: int | str = "INFO",
    ) -> "Fleet":
        (strategy or DistributedStrategy())._check("fleet.init")
        logger.setLevel(log_level)
        group.init_parallel_env()
        return self

    def distributed_model(self, model: Any) -> Any:
        group.require_one_process("distributed_model")
        return model

    def distributed_optimizer(
        self, optimizer: Any, strategy: DistributedStrategy | None = None
    ) -> Any:
        (strategy or DistributedStrategy())._check("distributed_optimizer")
        return optimizer

    def distributed_scaler(self, scaler: Any) -> Any:
        return scaler

    def is_first_worker(self) -> bool:
        return group.get_rank() == 0

    worker_index = rank = local_rank = staticmethod(group.get_rank)
    worker_num = nranks = world_size = staticmethod(group.get_world_size)
    barrier_worker = staticmethod(collective.barrier)


fleet = Fleet()
init, distributed_model = fleet.init, fleet.distributed_model
distributed_optimizer, distributed_scaler = fleet.distributed_optimizer, fleet.distributed_scaler
is_first_worker, barrier_worker = fleet.is_first_worker, collective.barrier
worker_index = rank = local_rank = group.get_rank
worker_num = nranks = world_size = group.get_world_size


def fused_allreduce_gradients(parameter_list: Any, hcg: Any) -> None:
    """Average the gradients of the parameters over the processes."""
    group.require_one_process("fused_allreduce_gradients")
