"""Rank 1 fails in the way that the command line names, while rank 0 waits."""

import os
import pathlib
import sys
import time

import paddle.distributed as dist


def main(way, folder):
    pathlib.Path(folder, f"{os.getpid()}.pid").touch()
    while len(list(pathlib.Path(folder).glob("*.pid"))) < 2:
        time.sleep(0.01)
    if way != "early":
        dist.init_parallel_env()
    if dist.get_rank() == 0 or way == "never":
        dist.barrier() if way in ("early", "leaves") else time.sleep(300)
        return
    pathlib.Path(folder, "failed").touch()
    if way in ("raises", "early"):
        raise KeyError("the mistake of rank 1")
    sys.exit(7 if way == "exits" else 0)


if __name__ == "__main__":
    if sys.argv[1] == "spawned":
        dist.spawn(main, ("raises", sys.argv[2]), nprocs=2)
    else:
        main(*sys.argv[1:])
