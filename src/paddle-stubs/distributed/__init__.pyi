# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distributed.parallel import DataParallel as DataParallel
from oarlock.distributed.group import Group as Group
from oarlock.distributed.collective import P2POp as P2POp
from oarlock.distributed.group import ParallelEnv as ParallelEnv
from oarlock.distributed.topology import ParallelMode as ParallelMode
from oarlock.distributed.mesh import Partial as Partial
from oarlock.distributed.mesh import Placement as Placement
from oarlock.distributed.mesh import ProcessMesh as ProcessMesh
from oarlock.distributed.reduction import ReduceOp as ReduceOp
from oarlock.distributed.mesh import ReduceType as ReduceType
from oarlock.distributed.mesh import Replicate as Replicate
from oarlock.distributed.mesh import Shard as Shard
from oarlock.distributed.flex_checkpoint.weights import ShardedWeight as ShardedWeight
from oarlock.distributed.collective import all_gather as all_gather
from oarlock.distributed.objects import all_gather_object as all_gather_object
from oarlock.distributed.collective import all_reduce as all_reduce
from oarlock.distributed.collective import alltoall as alltoall
from oarlock.distributed.collective import alltoall_single as alltoall_single
from oarlock.distributed.collective import barrier as barrier
from oarlock.distributed.collective import batch_isend_irecv as batch_isend_irecv
from oarlock.distributed.collective import broadcast as broadcast
from oarlock.distributed.objects import broadcast_object_list as broadcast_object_list
from oarlock.distributed.flex_checkpoint.weights import build_sharded_state_dict as build_sharded_state_dict
from oarlock.distributed.group import destroy_process_group as destroy_process_group
from oarlock.distributed.collective import gather as gather
from oarlock.distributed.group import get_backend as get_backend
from oarlock.distributed.group import get_group as get_group
from oarlock.distributed.group import get_rank as get_rank
from oarlock.distributed.group import get_world_size as get_world_size
from oarlock.distributed.mesh import in_auto_parallel_align_mode as in_auto_parallel_align_mode
from oarlock.distributed.group import init_parallel_env as init_parallel_env
from oarlock.distributed.collective import irecv as irecv
from oarlock.distributed.group import is_available as is_available
from oarlock.distributed.group import is_initialized as is_initialized
from oarlock.distributed.collective import isend as isend
from oarlock.distributed.launch import launch as launch
from oarlock.distributed.flex_checkpoint.loading import load_merged_state_dict as load_merged_state_dict
from oarlock.distributed.flex_checkpoint.loading import load_state_dict as load_state_dict
from oarlock.distributed.group import new_group as new_group
from oarlock.distributed.collective import recv as recv
from oarlock.distributed.objects import recv_object_list as recv_object_list
from oarlock.distributed.collective import reduce as reduce
from oarlock.distributed.collective import reduce_scatter as reduce_scatter
from oarlock.distributed.flex_checkpoint.saving import save_state_dict as save_state_dict
from oarlock.distributed.collective import scatter as scatter
from oarlock.distributed.objects import scatter_object_list as scatter_object_list
from oarlock.distributed.collective import send as send
from oarlock.distributed.objects import send_object_list as send_object_list
from oarlock.distributed.flex_checkpoint.weights import shard_weight as shard_weight
from oarlock.distributed.launch.spawning import spawn as spawn
from oarlock.distributed.parallel import sync_params_buffers as sync_params_buffers
from oarlock.distributed.collective import wait as wait
auto_parallel: Any
auto_tuner: Any
checkpoint: Any
collective: Any
from . import communication as communication
from . import fleet as fleet
flex_checkpoint: Any
fsdp: Any
io: Any
models: Any
parallel: Any
parallel_helper: Any
passes: Any
ps: Any
rpc: Any
from . import sharding as sharding
from . import stream as stream
transpiler: Any
utils: Any
