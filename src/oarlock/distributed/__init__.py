"""Training in several processes, on MPI. A job of one process needs no MPI.

Shared arguments:
    group, process_group, comm_group: The processes that take part, from `new_group`. None means
        all.
    sync_op: With False, it returns at once, and the results are there after the `wait()` of the
        task that it returns.
    use_calc_stream: Has no effect.
    op: How the values are combined: one of `ReduceOp`.
    src: The rank that sends, as the job numbers it and not the group.
    dst: The rank that receives, as the job numbers it and not the group.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.distributed.collective import *
from oarlock.distributed.flex_checkpoint import (
    ShardedStateDict,
    ShardedWeight,
    build_sharded_state_dict,
    load_merged_state_dict,
    load_state_dict,
    save_state_dict,
    shard_weight,
)
from oarlock.distributed.group import *
from oarlock.distributed.launch import launch as launch
from oarlock.distributed.launch.spawning import spawn as spawn
from oarlock.distributed.mesh import *
from oarlock.distributed.objects import *
from oarlock.distributed.parallel import DataParallel as DataParallel
from oarlock.distributed.parallel import sync_params_buffers as sync_params_buffers
from oarlock.distributed.reduction import ReduceOp as ReduceOp
from oarlock.distributed.topology import ParallelMode as ParallelMode

from . import stream

__all__ = _exported(globals())
_explain(globals())
