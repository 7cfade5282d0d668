"""Data-parallel training on MPI. A job of one process needs no MPI."""

from oarlock.distributed import stream
from oarlock.distributed.collective import *
from oarlock.distributed.group import *
from oarlock.distributed.launch import launch
from oarlock.distributed.launch.spawning import spawn
from oarlock.distributed.objects import *
from oarlock.distributed.parallel import DataParallel, sync_params_buffers
from oarlock.distributed.reduction import ReduceOp
