"""Runs the example, and kills rank 1 in the middle of the second epoch."""

import itertools
import os
import runpy
import signal
import sys

import paddle

steps, step = itertools.count(), paddle.optimizer.AdamW.step


def deadly_step(self):
    if next(steps) == 30 and paddle.distributed.get_rank() == 1:
        os.kill(os.getpid(), signal.SIGKILL)
    step(self)


paddle.optimizer.AdamW.step = deadly_step
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
