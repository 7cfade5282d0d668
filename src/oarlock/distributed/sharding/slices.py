"""Parameters of which a rank keeps only a slice.

Note [Slices]
The parameter itself becomes flat and short, so the optimizer and `.grad` need not know. While a
layer runs, reading its attribute gives the whole weight instead: the result of an op whose gradient
is the ranks' mean for each slice. That is dropped when the layer returns. The tape does not keep it
either, but gathers it again for the rule that needs it.
"""

from collections import OrderedDict
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd import listening
from oarlock._autograd.writes import overwrite, replace_data
from oarlock._core import memory
from oarlock._core.context import changed, is_recording, packer, recording, using
from oarlock._core.tape import Packed
from oarlock._core.tensor import Tensor, wrap
from oarlock.distributed.flex_checkpoint.weights import Slice
from oarlock.distributed.gradients import tap_of
from oarlock.distributed.group import Group
from oarlock.distributed.primitives import gather_weight
from oarlock.nn import Layer

_DESCRIPTION = ("is_distributed", "split_axis", "_name")  # what a forward may ask of a weight


def own_slice(whole: Tensor, kept: Slice) -> Tensor:
    flat = ops.reshape(whole.detach(), shape=(prod(kept.shape),))
    return ops.copy(ops.slice_axis(flat, 0, kept.elements.start, kept.elements.stop))


def gathered(part: Tensor, kept: Slice, group: Group) -> Tensor:
    size = prod(kept.shape)
    if missing := -(-size // group.nranks) - len(part):
        part = ops.concat(part, ops.full(shape=(missing,), value=0, dtype=part._dtype), axis=0)
    flat = ops.reshape(gather_weight(part, group=group), shape=(len(part) * group.nranks,))
    return ops.reshape(flat if len(flat) == size else flat[:size], shape=kept.shape)


class _Regathered(Packed):
    """A whole weight on the tape, or a view of one."""

    def __init__(self, x: Tensor, param: Any, views: list[Any], group: Group) -> None:
        self.param, self.views, self.group = param, views, group
        self.history, self.data, self.time = x._node, param._data, memory.now()

    def unpack(self) -> Tensor:
        memory.check_unwritten(self.data, self.time, self.param.name)
        with using(None), recording(False):
            x = gathered(wrap(self.data), self.param._kept, self.group)
            for op, attrs in self.views:
                x = op.call(x, **attrs)
        return x._alias(self.history)


class _Parameters(OrderedDict[str, Any]):
    """A layer's registry. Iterating gives parameters, and asking for one may give its weight."""

    slicer: "Slicer"

    def __getitem__(self, name: str) -> Any:
        return self.slicer.weight(super().__getitem__(name))


class Slicer:
    """Keeps `parameters` of `model` in slices. See Note [Slices]."""

    def __init__(self, model: Layer, group: Group) -> None:
        self.group = group
        self.parameters: dict[Tensor, Slice] = {}
        self._calls: list[tuple[changed, dict[Tensor, Tensor]]] = []  # of the running layers
        self._set_aside: dict[Tensor, Any] = {}  # the gradients, while the parameters are whole
        for layer in model.sublayers(include_self=True):
            registry = vars(layer)["_parameters"] = _Parameters(layer._parameters)
            registry.slicer = self
            layer.register_forward_pre_hook(self._enter, prepend=True)
            layer.register_forward_post_hook(self._leave, always_call=True)

    def add(self, x: Any) -> None:
        step = -(-x.size // self.group.nranks)
        start = step * self.group.rank
        self.parameters[x] = x._kept = Slice(x._shape, slice(start, min(start + step, int(x.size))))
        replace_data(x, own_slice(x, x._kept)._data)
        listening.listen(tap_of(x), lambda: None)  # which makes a backward pass known to `weight`

    def make_whole(self) -> None:
        """Until `make_slices`."""
        with recording(False):
            for x, kept in self.parameters.items():
                if x not in self._set_aside:
                    self._set_aside[x] = tap_of(x).grad
                    replace_data(x, gathered(x, kept, self.group)._data)

    def make_slices(self) -> None:
        while self._set_aside:
            x, grad = self._set_aside.popitem()
            replace_data(x, own_slice(x, self.parameters[x])._data)
            tap_of(x).grad = grad

    def weight(self, x: Any) -> Any:
        # A recomputed function may read a weight in backward, outside of any layer's call.
        if x not in self.parameters or not (self._calls or listening.passes.endings is not None):
            return x
        for _, weights in self._calls:
            if x in weights and weights[x].stop_gradient == (x.stop_gradient or not is_recording()):
                return weights[x]
        whole = gathered(x, x._kept, self.group)
        vars(whole).update(
            {k: v for k, v in vars(x).items() if k in _DESCRIPTION}, _gathered_from=x
        )
        if self._calls:
            self._calls[-1][1][x] = whole
        return whole

    def _enter(self, layer: Layer, inputs: Any) -> None:
        self.make_slices()
        outer = packer()

        def pack(x: Any) -> Any:
            base, views = x, list[Any]()
            while isinstance(base, Tensor) and base._has_data:
                if (param := vars(base).get("_gathered_from")) is not None:
                    return _Regathered(x, param, views[::-1], self.group)
                if base._link is None:
                    break
                views.append(base._link[1:])
                base = base._link.base
            return x if outer is None else outer(x)

        self._calls.append((changed(pack=pack), {}))
        self._calls[-1][0].swap()

    def _leave(self, layer: Layer, inputs: Any, outputs: Any) -> None:
        packing, weights = self._calls.pop()
        packing.swap()
        for x, whole in weights.items():
            if whole._has_data and memory.version(whole._data):  # the layer wrote to its weight
                with recording(False):
                    overwrite(x, own_slice(whole, self.parameters[x]))
