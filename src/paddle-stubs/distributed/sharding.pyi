# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distributed.sharding.models import group_sharded_parallel as group_sharded_parallel
from oarlock.distributed.sharding.models import save_group_sharded_model as save_group_sharded_model
group_sharded: Any
