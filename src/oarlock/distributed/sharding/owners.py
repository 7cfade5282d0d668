"""Each parameter has one rank that owns it. Only that rank gets the averaged gradient."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock._autograd import listening
from oarlock._backends.arrays import Array, run_kernel
from oarlock._core.tensor import Tensor
from oarlock.distributed import mpi
from oarlock.distributed.channel import described
from oarlock.distributed.gradients import Averager, Round, gradient_of, set_gradient
from oarlock.distributed.group import Group

_PATIENCE_SECONDS = 2


def partition(parameters: Sequence[Tensor], count: int) -> dict[Tensor, int]:
    """The largest first, each to the rank that has least. Frozen ones may be trained later."""
    owners, loads = {}, [0] * count
    for x in sorted(parameters, key=lambda x: (x.stop_gradient, -x.size)):
        owners[x] = loads.index(min(loads))
        loads[owners[x]] += x.size
    return {x: owners[x] for x in parameters}


class Collector(Averager):
    """Averages in buckets of `limit` bytes. A gradient is freed once it is in its bucket."""

    def __init__(self, owners: dict[Tensor, int], group: Group, limit: float) -> None:
        super().__init__(list(owners), group.channel.duplicate("sharding"), (limit, limit))
        self.owners, self.rank = [owners[x] for x in self.parameters], group.rank

    def listen(self) -> None:
        super().listen()
        for tap in self.taps:
            tap.add_hook(self._before_adding)

    def _before_adding(self, g: Tensor) -> None:
        if listening.passes.endings is not None:  # and not in `paddle.grad`
            self.round()

    def round(self) -> Any:
        is_new = self.number not in listening.endings()
        found: Any = super().round()
        if is_new:
            found.set_aside()
        return found

    def new_round(self) -> Round:
        return _Collecting(self)


class _Collecting(Round):
    averager: Collector

    def __init__(self, collector: Collector) -> None:
        super().__init__(collector)
        self.is_patient = True
        self.earlier: dict[int, Tensor] = {}
        self.results: list[tuple[int, Array]] = []

    def set_aside(self) -> None:
        """The gradients of earlier passes are averages already."""
        for index, x in enumerate(self.averager.parameters):
            if (grad := gradient_of(x)) is not None:
                self.earlier[index] = grad
                set_gradient(x, None)

    def _start(self, bucket: list[int]) -> None:
        collector = self.averager
        # Or the buckets would pile up, and hold as much as all the gradients.
        self.is_patient = self.is_patient and self.channel.catch_up(_PATIENCE_SECONDS)
        bucket = sorted(bucket, key=collector.owners.__getitem__)
        flat, counts = run_kernel(self._packed, [bucket], {}), [0] * len(self.channel.ranks)
        for index in bucket:
            counts[collector.owners[index]] += self.slots[index].size
        own, start = np.empty(counts[collector.rank], flat.dtype), 0
        for index in bucket:
            slot, self.slots[index] = self.slots[index], None
            set_gradient(collector.parameters[index], None)
            if collector.owners[index] == collector.rank:
                order = collector.orders[index]
                part = own[start : (start := start + slot.size)]
                part = part.reshape(slot.transpose(order).shape).transpose(np.argsort(order))
                self.results.append((index, part))
        self.channel.collective(
            described(f"collecting gradients {min(bucket)} to {max(bucket)}", flat),
            lambda comm: comm.Ireduce_scatter(flat, own, counts, mpi.library().SUM),
            sync=False,
        )

    def _deliver(self) -> None:
        totals = self.earlier
        for index, part in self.results:
            if self.used[index]:
                grad = self._gradient(index, part)
                totals[index] = totals[index] + grad if index in totals else grad
        for index, grad in totals.items():
            set_gradient(self.averager.parameters[index], grad)
