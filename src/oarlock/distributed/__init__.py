"""Paddle's interface for many processes, at a world size of 1."""

from oarlock.distributed import stream
from oarlock.distributed.collective import *
from oarlock.distributed.group import *
from oarlock.distributed.launch import launch
from oarlock.distributed.parallel import DataParallel, spawn
