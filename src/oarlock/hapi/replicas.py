"""What `Model` does differently in a job of several processes."""

from typing import Any

import numpy as np

from oarlock import distributed
from oarlock._core import trees
from oarlock._core.tensor import Tensor, wrap
from oarlock.io import DistributedBatchSampler
from oarlock.nn import Layer


def parallel(network: Layer) -> distributed.DataParallel:
    """A wrapper that averages the gradients of `network`, also when that is called directly."""
    wrapped = isinstance(network, distributed.DataParallel)
    return network if wrapped else distributed.DataParallel(network)  # type: ignore[return-value]


class Joiner:
    """Puts the batches of one pass over `loader` together again, if the ranks share them out."""

    def __init__(self, loader: Any = None) -> None:
        sampler: Any = getattr(loader, "batch_sampler", None)
        shared = isinstance(sampler, DistributedBatchSampler) and sampler.nranks > 1
        self._shared = shared and sampler.nranks == distributed.get_world_size()
        self._left = len(sampler.dataset) if self._shared else 0

    def __call__(self, fields: list[Tensor], inputs: Any) -> list[Tensor]:
        """All the ranks' `fields` for their `inputs`, less the samples that only fill up."""
        if not self._shared:
            return fields
        everyone: list[Any] = []
        distributed.all_gather_object(everyone, [x._array() for x in fields])
        total = len(trees.leaves(inputs)[0]) * len(everyone)
        kept = min(self._left, total)
        self._left -= kept
        return [wrap(_joined(parts, kept, total)) for parts in zip(*everyone, strict=True)]


def _joined(parts: Any, kept: int, total: int) -> np.ndarray:
    if not parts[0].ndim:  # such as a loss that the network computes
        return np.asarray(np.mean(parts), parts[0].dtype)
    rows = np.concatenate(parts)
    return rows if len(rows) % total else rows[: len(rows) // total * kept]
