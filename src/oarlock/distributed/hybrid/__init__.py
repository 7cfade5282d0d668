"""Tensor and pipeline parallelism, and their mixes with sharding, in the groups of `fleet.init`.

Shared arguments:
    hcg: This rank's groups, from `fleet.get_hybrid_communicate_group()`.
    strategy: The options that `fleet.init` was given.
    fuse_params: Only tunes speed in Paddle, and has no effect.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.distributed.hybrid.layers import *
from oarlock.distributed.hybrid.models import *
from oarlock.distributed.hybrid.optimizer import *
from oarlock.distributed.hybrid.regions import *
from oarlock.distributed.hybrid.schedule import *
from oarlock.distributed.hybrid.stages import *

_explain(globals())
