"""`group_sharded_parallel`, and the models that it returns."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from oarlock._core import trees
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck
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
from oarlock.distributed.stepping import innermost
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
    """Each gradient goes to its owner during backward, in buckets of `buffer_max_size` elements.

    `auto_refresh_trainable` and `device` have no effect.
    """

    def __init__(
        self,
        layer: Layer,
        sharding_optimizer: Any,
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
    """Parameters of `segment_size` elements or more become slices; the others are as in stage 2.

    `optimizer.step` becomes a step of all ranks. `device` and `sync_comm` have no effect.
    """

    def __init__(
        self,
        layer: Layer,
        optimizer: Any,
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
        optimizer.step = self._optim.step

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


def GroupShardedScaler(scaler: Any) -> Any:
    """`scaler` itself: it asks a sharded optimizer whether any rank overflowed."""
    return scaler


def group_sharded_parallel(
    model: Layer,
    optimizer: Any,
    level: str,
    scaler: Any = None,
    group: Group | None = None,
    offload: bool = False,
    sync_buffers: bool = False,
    buffer_max_size: int = 2**23,
    segment_size: int = 2**20,
    sync_comm: bool = False,
    dp_group: Group | None = None,
    exclude_layer: Sequence[str | int] | None = None,
) -> tuple[Layer, Any, Any]:
    """The model, optimizer and scaler for stage 1 ("os"), 2 ("os_g") or 3 ("p_g_os") in `group`.

    The ranks of `dp_group` hold the same share. See `GroupShardedStage2` and `GroupShardedStage3`.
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


def save_group_sharded_model(model: Layer, output: str, optimizer: Any = None) -> None:
    """Write the whole state to `model.pdmodel` and `model.pdopt` in the folder `output`.

    All ranks call it, and the first holds all of it meanwhile. `save_state_dict` does not.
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
