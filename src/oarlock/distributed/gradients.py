"""Averaging gradients over the ranks, in buckets, while backward goes on.

Note [Buckets]
Each rank starts the buckets in one order, each as soon as it has all its gradients, and the rest
when backward ends. The ranks then agree on which parameters had a gradient anywhere, and on which
buckets were added to after they had left (a weight that two recomputed blocks share) and must go
again. A gradient is copied once, into its bucket, and `.grad` becomes a view of that.
"""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock._autograd import listening, rows
from oarlock._backends.arrays import Array, is_narrow_float, run_kernel
from oarlock._backends.native.movement import Ints, memory_order
from oarlock._backends.placement import on_host, put
from oarlock._core.tape import Tap
from oarlock._core.tensor import Tensor, wrap
from oarlock.distributed import reduction
from oarlock.distributed.channel import Channel, described
from oarlock.distributed.reduction import ReduceOp

_numbers = itertools.count()


def tap_of(parameter: Tensor) -> Tap:
    """The tap of a parameter, also of a frozen one, which may be trained later."""
    frozen, parameter.stop_gradient = parameter.stop_gradient, False
    assert parameter._node is not None
    tap = parameter._node.tapped()
    parameter.stop_gradient = frozen
    return tap


def gradient_of(x: Any) -> Tensor | None:
    """What backward has added up since it was cleared: in `main_grad`, where there is that."""
    return x.main_grad if hasattr(x, "main_grad") else tap_of(x).grad


def set_gradient(x: Any, grad: Tensor | None) -> None:
    if hasattr(x, "main_grad"):
        x.main_grad = grad
    else:
        tap_of(x).grad = grad


class Averager:
    """Averages the gradients of `parameters`. `limits`: the bytes of a bucket, and of the last."""

    def __init__(
        self,
        parameters: Sequence[Tensor],
        channel: Channel,
        limits: tuple[float, float] = (math.inf, math.inf),
    ) -> None:
        self.parameters = [x for x in parameters if x._dtype.kind not in "biu"]
        self.channel, self.limits, self.enabled = channel, limits, True
        self.share = 1 / len(channel.ranks)  # the factor of each rank's gradient in the sum
        self.number, self.taps = next(_numbers), list(map(tap_of, self.parameters))
        channel.meet(f"averaging {len(self.parameters)} gradients")
        # Convolution weights and their gradients are not row-major, and are left as they lie.
        self.orders: list[Ints] = channel.comm.bcast(
            [memory_order(x._data) for x in self.parameters]
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "taps": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, number=next(_numbers), taps=list(map(tap_of, state["parameters"])))
        self.listen()

    def listen(self) -> None:
        """From now on average in each backward pass, in place of any earlier averager."""
        for index, tap in enumerate(self.taps):
            tap.listeners[:] = [x for x in tap.listeners if not isinstance(x, _Listener)]
            listening.listen(tap, _Listener(self, index))

    def average_now(self) -> None:
        """Average the gradients that there are."""
        self.new_round()()

    def new_round(self) -> "Round":
        return Round(self)

    def round(self) -> "Round":
        """That of the backward pass under way."""
        rounds = listening.endings()
        if self.number not in rounds:
            rounds[self.number] = self.new_round()
        return rounds[self.number]

    def buckets(self) -> list[list[int]]:
        """The trainable parameters by index, the newest first, as backward reaches them."""
        buckets: list[list[int]] = []
        room, dtype = 0.0, None
        for index, x in enumerate(self.parameters):
            if x.stop_gradient:
                continue
            if x._data.nbytes > room or x._dtype != dtype:
                room, dtype = self.limits[0 if buckets else 1], x._dtype
                buckets.append([])
            buckets[-1].append(index)
            room -= x._data.nbytes
        return buckets[::-1]


class _Listener:
    def __init__(self, averager: Averager, index: int) -> None:
        self.averager, self.index = averager, index

    def __call__(self) -> None:
        if self.averager.enabled:
            self.averager.round().arrived(self.index)


class Round:
    """The averaging for one backward pass; calling it completes it. See Note [Buckets]."""

    def __init__(self, averager: Averager) -> None:
        self.averager, self.channel, self.buckets = averager, averager.channel, averager.buckets()
        self.started = 0
        self.seen: set[int] = set()
        self.slots: dict[int, Array] = {}
        self.flags = np.zeros((3, len(averager.parameters)), bool)
        self.used, self.sparse, self.stale = self.flags

    def arrived(self, index: int) -> None:
        self.seen.add(index)
        self.stale[index] = index in self.slots
        self._note(index)
        while self.started < len(self.buckets) and self.seen.issuperset(self.buckets[self.started]):
            self._start(self.buckets[self.started])
            self.started += 1
        self.channel.advance()  # MPI moves data only while it is being called

    def _note(self, index: int) -> None:
        if (grad := gradient_of(self.averager.parameters[index])) is not None:
            self.used[index], self.sparse[index] = True, type(grad) is rows.Rows

    def __call__(self) -> None:
        for bucket in self.buckets[self.started :]:
            self._start(bucket)
        self._reduce("the end of backward", self.flags.reshape(-1))
        self.channel.drain()
        for bucket in self.buckets:
            if self.stale[bucket].any():
                self._start(bucket)
        self.channel.drain()
        self._deliver()

    def _deliver(self) -> None:
        for index, slot in self.slots.items():
            if self.used[index]:
                set_gradient(self.averager.parameters[index], self._gradient(index, slot))

    def _gradient(self, index: int, slot: Array) -> Tensor:
        x = self.averager.parameters[index]
        array = slot if hasattr(x, "main_grad") else slot.astype(x._dtype, copy=False)
        grad = wrap(put(array, x.place))
        return rows.rows_in_use(grad) if self.sparse[index] else grad

    def _start(self, bucket: list[int]) -> None:
        flat = run_kernel(self._packed, [bucket], {})  # from the cache of buffers
        self._reduce(f"gradients {bucket[0]} to {bucket[-1]}", flat)

    def _packed(self, bucket: list[int]) -> Array:
        arrays = [self.averager.parameters[index]._data for index in bucket]
        dtype = np.dtype("float32") if is_narrow_float(arrays[0].dtype) else arrays[0].dtype
        flat, start = np.empty(sum(x.size for x in arrays), dtype), 0
        for index, x in zip(bucket, arrays, strict=True):
            order, grad = self.averager.orders[index], gradient_of(self.averager.parameters[index])
            self._note(index)
            part = flat[start : (start := start + x.size)].reshape(x.transpose(order).shape)
            if grad is None:
                part.fill(0)
            else:
                share = self.averager.share
                np.multiply(on_host(grad._data).transpose(order), share, out=part, dtype=dtype)
            self.slots[index] = part.transpose(np.argsort(order))
        return flat

    def _reduce(self, what: str, flat: Array) -> None:
        self.channel.collective(
            described(f"averaging {what}", flat),
            lambda comm: comm.Iallreduce(*reduction.operands(ReduceOp.SUM, flat, flat)),
            sync=False,
        )
