# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distributed.group import Group as Group
from oarlock.distributed.stream import Parts as Parts
from oarlock.distributed.reduction import ReduceOp as ReduceOp
from oarlock.distributed.channel import Task as Task
from oarlock._core.tensor import Tensor as Tensor
from oarlock.distributed.stream import Tensors as Tensors
from oarlock.distributed.stream import all_gather as all_gather
from oarlock.distributed.stream import all_reduce as all_reduce
from oarlock.distributed.stream import alltoall as alltoall
from oarlock.distributed.stream import alltoall_single as alltoall_single
from oarlock.distributed.stream import annotations as annotations
from oarlock.distributed.stream import broadcast as broadcast
from oarlock.distributed.stream import gather as gather
from oarlock.distributed.stream import recv as recv
from oarlock.distributed.stream import reduce as reduce
from oarlock.distributed.stream import reduce_scatter as reduce_scatter
from oarlock.distributed.stream import scatter as scatter
from oarlock.distributed.stream import send as send
