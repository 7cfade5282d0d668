"""`group_sharded_parallel`, and the models that it returns.

Shared arguments:
    group: The ranks that share the state out. None means all.
    dp_group: Further ranks that hold the same share as this one, and average with it.
    offload: Has no effect on a CPU, and raises for parameters on a GPU.
    sync_buffers: Whether each forward pass starts from the first rank's buffers.
    buffer_max_size: In stage 2, how many elements of gradients are sent together.
    segment_size: In stage 3, parameters of fewer elements stay whole.
    exclude_layer: In stage 3, layers whose parameters stay whole: each by its `id()`, or by the
        name of its class.
    sync_comm, device: Has no effect.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from oarlock._core import trees
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck
from oarlock._typing import PathLike
from oarlock.amp import GradScaler
from oarlock.distributed.flex_checkpoint import full_param, make_replicated_sharded_weight
from oarlock.distributed.flex_checkpoint.weights import state_shard
from oarlock.distributed.group import Group, chosen
from oarlock.distributed.parallel import Wrapper
from oarlock.distributed.sharding.optimizers import (
    GroupShardedOptimizerStage2,
    refuse_norms,
    start_alike,
)
from oarlock.distributed.sharding.slices import Slicer, gathered, own_slice
from oarlock.distributed.stepping import OptimizerLike, innermost
from oarlock.framework.io import save
from oarlock.nn import Layer, ParameterDict, ParameterList
from oarlock.optimizer._checkpoint import MASTERS, SCHEDULER, saved_tensor


class _Sharded(Wrapper):
    """With `sync_buffers`, each forward starts from the first rank's buffers."""

    def __init__(
        self, layer: Layer, group: Group | None, dp_group: Group | None, sync_buffers: bool
    ) -> None:
        super().__init__(layer, "sharded")
        self._group, self._dp_group, self._sync_buffers = chosen(group), dp_group, sync_buffers

    @property
    def _layer(self) -> Layer:
        return self._layers

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        for x in self._layers.buffers() if self._sync_buffers else ():
            start_alike(x, self._group, self._dp_group)
        return self._layers(*inputs, **kwargs)


class GroupShardedStage2(_Sharded):
    """A model whose gradients go to the ranks that own them, while backward goes on.

    Args:
        sharding_optimizer: Its `GroupShardedOptimizerStage2`, or a list of them.
        auto_refresh_trainable: Has no effect.
    """

    def __init__(
        self,
        layer: Layer,
        sharding_optimizer: GroupShardedOptimizerStage2 | Sequence[GroupShardedOptimizerStage2],
        group: Group | None = None,
        sync_buffers: bool = False,
        buffer_max_size: int = 2**23,
        auto_refresh_trainable: bool = True,
        device: str = "gpu",
        dp_group: Group | None = None,
    ) -> None:
        super().__init__(layer, group, dp_group, sync_buffers)
        for optimizer in trees.as_list(sharding_optimizer):
            optimizer._collect_in_backward(4 * buffer_max_size)

    def _set_reduce_overlap(self, reduce_overlap: bool) -> None:
        """It only tunes speed, and has no effect."""


def _stay_whole(model: Layer, excluded: Sequence[str | int]) -> set[Tensor]:
    """Containers of parameters are iterated, which gives no whole weights."""
    return {
        x
        for layer in model.sublayers(include_self=True)
        if isinstance(layer, ParameterList | ParameterDict)
        or {id(layer), type(layer).__name__} & set(excluded)
        for x in layer.parameters()
    }


class GroupShardedStage3(_Sharded):
    """A model whose large parameters become slices. The others are as in stage 2.

    Args:
        optimizer: Its optimizer, whose `step` becomes a step of all ranks.
        pretrain_sync_models: Whether all ranks start from the first one's parameters.
    """

    def __init__(
        self,
        layer: Layer,
        optimizer: OptimizerLike,
        group: Group | None = None,
        sync_buffers: bool = False,
        device: str = "gpu",
        segment_size: int = 2**20,
        pretrain_sync_models: bool = True,
        offload: bool = False,
        sync_comm: bool = False,
        dp_group: Group | None = None,
        exclude_layer: Sequence[str | int] | None = None,
    ) -> None:
        super().__init__(layer, group, dp_group, sync_buffers)
        count, whole = self._group.nranks, _stay_whole(layer, exclude_layer or ())
        large = {
            x
            for x in layer.parameters()
            if count > 1 and x.size >= max(segment_size, count**2)  # so that no slice is empty
            if x not in whole and not (x.stop_gradient and x.ndim == 1)  # such as running means
        }
        refuse_norms(optimizer, sliced=bool(large))
        self._slicer = Slicer(layer, self._group)
        for x in layer.parameters():
            if pretrain_sync_models:
                start_alike(x, self._group, dp_group)
            if x in large:
                self._slicer.add(x)
        self._optim = GroupShardedOptimizerStage2(
            (), optimizer, group, offload, device, False, dp_group, slicer=self._slicer
        )
        self._optim._collect_in_backward(4 * 2**23)
        optimizer.step = self._optim.step  # type: ignore[method-assign]

    def get_all_parameters(self, convert2cpu: bool = False, with_freeze_param: bool = False) -> Any:
        """Make all parameters whole, where they are, until the next forward or step."""
        self._slicer.make_whole()
        return self.parameters()

    def init_slice_param(self) -> None:
        """Make slices of the parameters again."""
        self._slicer.make_slices()

    # Libraries call these around loading a checkpoint. The parameters are their slices already.
    init_optimizer_for_slice_param = align_param_to_buffer_and_clear_slice_param = init_slice_param

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """Whole tensors. All ranks must call it, unless they have called `get_all_parameters`."""
        state = self._layers.state_dict(*args, **kwargs)
        with recording(False):
            for key, x in state.items():
                if (kept := self._slicer.parameters.get(x)) and x._shape != kept.shape:
                    state[key] = gathered(x, kept, self._group)
                    state[key].name = x.name
        return state

    def set_state_dict(
        self, state_dict: Mapping[str, Any], use_structured_name: bool = True
    ) -> Any:
        """Take this rank's slices of whole tensors."""
        self._slicer.make_slices()
        given = dict(state_dict)
        for path, x in self._layers.state_dict().items():
            key, kept = path if use_structured_name else x.name, self._slicer.parameters.get(x)
            if kept and key in given and tuple(given[key].shape) == kept.shape:
                given[key] = own_slice(saved_tensor(given[key]), kept)
        return self._layers.set_state_dict(given, use_structured_name)

    set_dict = load_dict = set_state_dict


def GroupShardedScaler(scaler: GradScaler) -> GradScaler:
    """`scaler` itself: it asks a sharded optimizer whether any rank overflowed."""
    return scaler


def group_sharded_parallel(
    model: Layer,
    optimizer: OptimizerLike,
    level: str,
    scaler: GradScaler | None = None,
    group: Group | None = None,
    offload: bool = False,
    sync_buffers: bool = False,
    buffer_max_size: int = 2**23,
    segment_size: int = 2**20,
    sync_comm: bool = False,
    dp_group: Group | None = None,
    exclude_layer: Sequence[str | int] | None = None,
) -> tuple[Layer, Any, Any]:
    """Make a model and its optimizer data-parallel, with a share of their state on each rank.

    Args:
        model, optimizer: As they would train in one process.
        level: What is shared out: "os" for the optimizer's state (stage 1), "os_g" for the
            gradients too (stage 2), and "p_g_os" for the parameters too (stage 3).
        scaler: A `GradScaler` or None, which is returned as it is.

    Returns:
        The model, the optimizer and the scaler to use from now on.
    """
    if level not in ("os", "os_g", "p_g_os"):
        raise FailedCheck(
            f"group_sharded_parallel: level must be os, os_g or p_g_os, got {level!r}"
        )
    if level == "p_g_os":
        options = segment_size, True, offload, sync_comm, dp_group, exclude_layer
        sliced = GroupShardedStage3(model, optimizer, group, sync_buffers, "cpu", *options)
        return sliced, sliced._optim, scaler
    for x in model.parameters():
        start_alike(x, chosen(group), dp_group)
    optimizer = GroupShardedOptimizerStage2((), optimizer, group, offload, "cpu", False, dp_group)
    if level == "os":
        return _Sharded(model, group, dp_group, sync_buffers), optimizer, scaler
    model = GroupShardedStage2(
        model, optimizer, group, sync_buffers, buffer_max_size, dp_group=dp_group
    )
    return model, optimizer, scaler


def _whole_optimizer_state(optimizer: Any, group: Group) -> dict[str, Any]:
    inner, shards = innermost(optimizer), {}
    state = inner.state_dict()
    keys = {id(x): key for key, x in state.items()}
    for kind, tensors in {**inner._accumulators, MASTERS: inner._master_weights}.items():
        for param in inner._all_parameters():
            if (x := tensors.get(label := inner._label(param))) is not None:
                key = keys.get(id(x), f"{MASTERS}/{label}")
                shards[key] = state_shard(
                    key, x, kind, param, make_replicated_sharded_weight(key, param)
                )
    whole = {key: state[key] for key in state.keys() & {SCHEDULER}}
    for key, x in full_param(shards, process_group=group):
        if group.rank == 0:
            name = key.removeprefix(f"{MASTERS}/")
            (whole if name == key else whole.setdefault(MASTERS, {}))[name] = x
    return whole


def save_group_sharded_model(
    model: Layer, output: PathLike, optimizer: OptimizerLike | None = None
) -> None:
    """Write the whole state to `model.pdmodel` and `model.pdopt` in the folder `output`.

    All ranks call it, and the first holds all of the state meanwhile, which `save_state_dict`
    avoids.

    Args:
        model, optimizer: As `group_sharded_parallel` returned it. Without an optimizer, only the
            first file is written.
    """
    if not isinstance(model, _Sharded):
        raise ValueError("save_group_sharded_model: needs the model from group_sharded_parallel")
    states = {"model.pdmodel": model.state_dict()}
    if optimizer is not None:
        states["model.pdopt"] = _whole_optimizer_state(optimizer, model._group)
    if model._group.rank == 0 and (model._dp_group is None or model._dp_group.rank == 0):
        for name, state in states.items():
            save(state, os.path.join(output, name))
    model._group.channel.meet("save_group_sharded_model")
