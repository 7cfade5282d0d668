# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distributed.topology import CommunicateTopology as CommunicateTopology
from oarlock.distributed.parallel import DataParallel as DataParallel
from oarlock.distributed.strategy import DistributedStrategy as DistributedStrategy
from oarlock.distributed.fleet import Fleet as Fleet
from oarlock.amp.scaler import GradScaler as GradScaler
from oarlock.distributed.topology import HybridCommunicateGroup as HybridCommunicateGroup
from oarlock._errors import InvalidArgument as InvalidArgument
from oarlock.nn.layer.layers import Layer as Layer
from oarlock.nn.layer.container import LayerDict as LayerDict
from oarlock.nn.layer.container import LayerList as LayerList
from oarlock.distributed.fleet import OptimizerLike as OptimizerLike
from oarlock.distributed.topology import ParallelMode as ParallelMode
from oarlock.nn.layer.container import Sequential as Sequential
from oarlock.nn.layer.batch_norm import SyncBatchNorm as SyncBatchNorm
from oarlock._errors import Unsupported as Unsupported
from oarlock.distributed.fleet import annotations as annotations
from oarlock.distributed.fleet import barrier_worker as barrier_worker
from oarlock.distributed.fleet import distributed_model as distributed_model
from oarlock.distributed.fleet import distributed_optimizer as distributed_optimizer
from oarlock.distributed.fleet import distributed_scaler as distributed_scaler
from oarlock.distributed.fleet import fleet as fleet
from oarlock.distributed.fleet import get_hybrid_communicate_group as get_hybrid_communicate_group
from oarlock._graph.program import in_static_mode as in_static_mode
from oarlock.distributed.fleet import init as init
from oarlock.distributed.fleet import is_first_worker as is_first_worker
from oarlock.distributed.fleet import local_rank as local_rank
from oarlock.distributed.fleet import logger as logger
from oarlock.distributed.random_streams import model_parallel_random_seed as model_parallel_random_seed
from oarlock.distributed.fleet import nranks as nranks
from oarlock.distributed.launch.rank import place as place
from oarlock.distributed.fleet import rank as rank
from oarlock.distributed.recompute import recompute as recompute
from oarlock.distributed.fleet import worker_index as worker_index
from oarlock.distributed.fleet import worker_num as worker_num
from oarlock.distributed.fleet import world_size as world_size
auto: Any
from . import base as base
data_generator: Any
dataset: Any
elastic: Any
layers: Any
meta_optimizers: Any
from . import meta_parallel as meta_parallel
metrics: Any
model: Any
optimizer: Any
scaler: Any
from . import utils as utils
