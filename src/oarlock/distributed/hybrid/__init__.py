"""Tensor and pipeline parallelism, and their mixes with sharding, in the groups of `fleet.init`."""

from oarlock.distributed.hybrid.layers import *
from oarlock.distributed.hybrid.models import *
from oarlock.distributed.hybrid.optimizer import *
from oarlock.distributed.hybrid.regions import *
from oarlock.distributed.hybrid.schedule import *
from oarlock.distributed.hybrid.stages import *
