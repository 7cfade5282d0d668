"""A list of layers, of which each stage of a pipeline builds and runs its own run."""

from __future__ import annotations

import bisect
import functools
import itertools
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from oarlock._core import trees
from oarlock._errors import FailedCheck, Unsupported
from oarlock.distributed import topology as grid
from oarlock.distributed.collective import broadcast
from oarlock.distributed.group import Group, get_rank, get_world_size, new_group
from oarlock.distributed.hybrid.models import fused_allreduce_gradients_with_group
from oarlock.distributed.recompute import recompute
from oarlock.nn import Layer, LayerDict

__all__ = ["LayerDesc", "PipelineLayer", "SegmentLayers", "SharedLayerDesc"]


class LayerDesc:
    """A layer's class and arguments, so that only its own stage of a pipeline builds it.

    Args:
        layer_func_or_spec: A subclass of Layer.
        inputs, kwargs: What its constructor is given.

    Example:
        >>> from paddle.distributed.fleet.meta_parallel import LayerDesc
        >>> list(LayerDesc(paddle.nn.Linear, 4, 2).build_layer().weight.shape)
        [4, 2]
    """

    def __init__(self, layer_func_or_spec: type[Layer], *inputs: Any, **kwargs: Any) -> None:
        if not (isinstance(layer_func_or_spec, type) and issubclass(layer_func_or_spec, Layer)):
            raise TypeError(f"LayerDesc: needs a subclass of Layer, got {layer_func_or_spec!r}")
        self.layer_func, self.inputs, self.kwargs = layer_func_or_spec, inputs, kwargs

    def build_layer(self, **extra_kwargs: Any) -> Layer:
        return self.layer_func(*self.inputs, **self.kwargs | extra_kwargs)

    def __repr__(self) -> str:
        given = [*map(repr, self.inputs), *(f"{name}={x!r}" for name, x in self.kwargs.items())]
        return f"{self.layer_func.__name__}({', '.join(given)})"


class SharedLayerDesc(LayerDesc):
    """One use of a layer whose weights are tied across the stages of a pipeline.

    Args:
        key: What all uses of the layer are called.
        layer_func: Its class.
        forward_func: With it, this use is `forward_func(layer, *inputs)`.
        shared_weight_attr: The attribute that holds the tied weight, or a list of them.
    """

    def __init__(
        self,
        key: str,
        layer_func: type[Layer],
        forward_func: Callable[..., Any] | None = None,
        shared_weight_attr: str | Sequence[str] = "weight",
        *inputs: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(layer_func, *inputs, **kwargs)
        self.layer_name, self.forward_func = key, forward_func
        self.shared_weight_attr = trees.as_list(shared_weight_attr)


class SegmentLayers:
    """Finds where each of `num_parts` stages begins.

    `method` is "uniform", a list of the beginnings, or "layer:REGEX", which gives each stage
    equally many layers whose class has a matching name.
    """

    def __init__(
        self,
        layers_desc: Sequence[Any],
        num_parts: int,
        method: str | Sequence[int] = "uniform",
        num_virtual_pipeline_stage: int | None = None,
    ) -> None:
        self._layers_desc, self.method = layers_desc, method
        self.num_parts = num_parts * (num_virtual_pipeline_stage or 1)

    def do_segment(self) -> list[int]:
        """The beginnings, and then the number of layers."""
        count, parts, method = len(self._layers_desc), self.num_parts, self.method
        if not isinstance(method, str):
            bounds = [*method, count][: max(parts + 1, len(method))]
        elif method == "uniform":
            size, rest = divmod(count, parts)  # the last stages take the rest
            bounds = [0, *itertools.accumulate(size + (n >= parts - rest) for n in range(parts))]
        elif method.startswith("layer:"):
            kinds = [
                getattr(x, "layer_func", type(x) if isinstance(x, Layer) else x)
                for x in self._layers_desc
            ]
            names = (getattr(kind, "__name__", "") for kind in kinds)
            ends = [at + 1 for at, name in enumerate(names) if re.search(method[6:], name, re.I)]
            if not ends or len(ends) % parts:
                raise FailedCheck(
                    f"{parts} stages cannot share the {len(ends)} layers of {method!r}"
                )
            bounds = [0, *ends[(step := len(ends) // parts) - 1 : -1 : step], count]
        else:
            raise ValueError(f"seg_method must be uniform, layer:NAME or a list, got {method!r}")
        rises = all(a < b for a, b in itertools.pairwise(bounds))
        if not rises or (len(bounds), bounds[0], bounds[-1]) != (parts + 1, 0, count):
            raise FailedCheck(f"{parts} stages cannot share {count} layers at {bounds}")
        return bounds


def _run(functions: Sequence[Callable[..., Any]], x: Any) -> Any:
    for function in functions:
        x = function(x)
    return x


class PipelineLayer(Layer):
    """This rank's stage of a pipeline. Sublayers are named by their index in the whole list.

    Args:
        layers: Those of all stages: each a `LayerDesc`, a layer, or a function of one argument.
        num_stages, topology: One of the two must be given: the number of stages, or the grid of
            ranks that has them.
        loss_fn: Takes the last stage's result and the labels. It may be a list of such functions.
        seg_method: Where the stages begin: "uniform", a list of indices, or "layer:REGEX", which
            gives each stage equally many layers whose class has a matching name.
        recompute_interval: Runs of so many layers are computed again in backward; 0 means none.
        recompute_ctx, use_cudagraph: Has no effect.
        num_virtual_pipeline_stages: Must be None or 1.
        use_dualpipev: Must be False.
    """

    def __init__(
        self,
        layers: Iterable[Any],
        num_stages: int | None = None,
        topology: grid.CommunicateTopology | None = None,
        loss_fn: Callable[..., Any] | Sequence[Callable[..., Any]] | None = None,
        seg_method: str | Sequence[int] = "uniform",
        recompute_interval: int = 0,
        recompute_ctx: object = None,
        num_virtual_pipeline_stages: int | None = None,
        use_cudagraph: bool = False,
        use_dualpipev: bool = False,
    ) -> None:
        super().__init__()
        if (num_virtual_pipeline_stages or 1) > 1 or use_dualpipev:
            raise Unsupported("PipelineLayer: has no virtual stages, and no use_dualpipev")
        self._topo, self.global_rank = _grid_for(num_stages, topology), get_rank()
        self._num_stages, self._num_virtual_pipeline_stages = self._topo.get_dim("pipe"), 1
        self._stage_id = self._topo.get_coord(self.global_rank).pipe
        self._layers_desc, self._loss_fn = list(layers), trees.as_list(loss_fn)
        self._recompute_interval, self._num_layers = recompute_interval, len(self._layers_desc)
        self.segment_parts = SegmentLayers(
            self._layers_desc, self._num_stages, seg_method
        ).do_segment()
        self._start_pos, self._end_pos = self.segment_parts[self._stage_id : self._stage_id + 2]
        self.shared_layers = LayerDict()
        self.run_function = list(map(self._build, range(self._start_pos, self._end_pos)))
        self._shared = self._find_shared_weights()
        self._synchronize_shared_weights()

    def _build(self, index: int) -> Callable[..., Any]:
        desc = self._layers_desc[index]
        if isinstance(desc, SharedLayerDesc):
            if desc.layer_name not in self.shared_layers:
                self.shared_layers[desc.layer_name] = desc.build_layer()
            layer = self.shared_layers[desc.layer_name]
            return functools.partial(desc.forward_func, layer) if desc.forward_func else layer
        layer = desc.build_layer() if isinstance(desc, LayerDesc) else desc
        return self.add_sublayer(str(index), layer) if isinstance(layer, Layer) else layer

    def _find_shared_weights(self) -> list[tuple[list[Any], Group]]:
        """The weights that this stage has in common with others, with the group of those."""
        uses: dict[str, dict[int, SharedLayerDesc]] = {}
        for index, desc in enumerate(self._layers_desc):
            if isinstance(desc, SharedLayerDesc):
                uses.setdefault(desc.layer_name, {}).setdefault(
                    self.get_stage_from_index(index), desc
                )
        shared = []
        for key, stages in uses.items():
            group = new_group(
                [self._topo.get_rank_from_stage(self.global_rank, pipe=n) for n in stages]
            )
            if group.is_member() and group.nranks > 1:
                layer, names = self.shared_layers[key], stages[self._stage_id].shared_weight_attr
                shared.append(([operator.attrgetter(name)(layer) for name in names], group))
                for x in shared[-1][0]:
                    x.is_firstly_shared = group.rank == 0  # the one that counts in a global norm
        return shared

    def _synchronize_shared_weights(self) -> None:
        for weights, group in self._shared:
            for x in weights:
                broadcast(x, group.ranks[0], group)

    def allreduce_shared_weight_gradients(self) -> None:
        """Sum the gradient of each shared weight over its stages."""
        for weights, group in self._shared:
            fused_allreduce_gradients_with_group(weights, group, scale=1)

    def get_stage_from_index(self, layer_idx: int) -> int:
        """The stage that has this layer."""
        if not 0 <= layer_idx < self._num_layers:
            raise FailedCheck(f"get_stage_from_index: there is no layer {layer_idx}")
        return bisect.bisect_right(self.segment_parts, layer_idx) - 1

    def get_num_virtual_stages(self) -> int:
        return 1

    def forward(self, input: Any, chunk_id: int | None = None) -> Any:
        if not (step := self._recompute_interval):
            return _run(self.run_function, input)
        for start in range(0, len(self.run_function), step):
            input = recompute(_run, self.run_function[start : start + step], input)
        return input


def _grid_for(
    stages: int | None, given: grid.CommunicateTopology | None
) -> grid.CommunicateTopology:
    if given is None and stages is None:
        raise ValueError("PipelineLayer: needs num_stages or topology")
    if given is None and grid._HYBRID_PARALLEL_GROUP is not None:
        given = grid._HYBRID_PARALLEL_GROUP.topology()
    given = given or grid.CommunicateTopology(["data", "pipe"], [get_world_size(), 1])
    if stages not in (None, given.get_dim("pipe")):
        raise FailedCheck(
            f"PipelineLayer: num_stages must be the pp_degree {given.get_dim('pipe')}, got {stages}"
        )
    return given
