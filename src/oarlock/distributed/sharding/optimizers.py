"""Optimizers that keep state for this rank's share of the parameters."""

from collections.abc import Iterable
from typing import Any

from oarlock._autograd.writes import replace_data
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.distributed.collective import broadcast
from oarlock.distributed.gradients import Averager, set_gradient
from oarlock.distributed.group import Group, chosen
from oarlock.distributed.parallel import MEGABYTE
from oarlock.distributed.sharding.owners import Collector, partition
from oarlock.distributed.sharding.slices import Slicer, own_slice
from oarlock.distributed.stepping import OptimizerOnRanks, clip_over_ranks, innermost, measure_norms
from oarlock.distributed.topology import HybridCommunicateGroup, model_parallel_group
from oarlock.nn import ClipGradByNorm
from oarlock.optimizer import LBFGS, Lamb
from oarlock.optimizer._checkpoint import MASTERS, saved_tensor

_BUCKET = 32 * MEGABYTE


def refuse_norms(optimizer: Any, sliced: bool) -> None:
    """Some updates look at all of a parameter, or at all parameters."""
    inner = innermost(optimizer)
    clips = [group.get("grad_clip", inner._grad_clip) for group in inner._groups()]
    for part in (inner, *clips):
        if isinstance(part, LBFGS) or (sliced and isinstance(part, Lamb | ClipGradByNorm)):
            raise Unsupported(f"{type(part).__name__} needs tensors that this sharding splits up")


class ShardedOptimizer(OptimizerOnRanks):
    """Steps the parameters that this rank owns, and its slices of those that `slicer` has."""

    def __init__(self, optimizer: Any, group: Group, slicer: Slicer | None = None) -> None:
        super().__init__(optimizer)
        refuse_norms(optimizer, sliced=False)
        self._group, self._rank, self._slicer = group, group.rank, slicer
        self._inner_step, self._sliced = optimizer.step, slicer.parameters if slicer else {}
        self._parameter_list = optimizer._all_parameters()
        whole = [x for x in self._parameter_list if x not in self._sliced]
        self._owners = partition(whole, group.nranks)
        self._param2rank = {x.name: rank for x, rank in self._owners.items()}
        self._rank2params = {
            rank: [x for x in self._parameter_list if self._owners.get(x, rank) == rank]
            for rank in range(group.nranks)
        }
        self._keep_own_share(innermost(optimizer))
        clip_over_ranks(optimizer, model_parallel_group(), [group])

    def _keep_own_share(self, inner: Any) -> None:
        own = set(self._rank2params[self._rank])
        for group in inner._groups():
            group["params"][:] = [x for x in group["params"] if x in own]
        for x in self._parameter_list:  # state may have been loaded already
            for tensors in (inner._master_weights, *inner._accumulators.values()):
                if x not in own:
                    tensors.pop(inner._label(x), None)
                elif (state := tensors.get(inner._label(x))) is not None:
                    replace_data(state, self._fitted(state, x)._data)
            if x not in own:
                inner._state.pop(x, None)

    def _fitted(self, state: Tensor, x: Tensor) -> Tensor:
        kept = self._sliced.get(x)
        return own_slice(state, kept) if kept and state._shape == kept.shape else state

    def _collector(self, limit: float) -> Collector | None:
        if self._group.nranks == 1 or not self._owners:
            return None
        return Collector(self._owners, self._group, limit)

    def _all_parameters(self) -> list[Tensor]:
        return self._parameter_list

    def _segment_params(self) -> list[list[Tensor]]:
        return list(self._rank2params.values())

    def step(self) -> None:
        """Update this rank's share from the averaged gradients, and pass on what it owns."""
        measure_norms(self._inner_opt)
        self._inner_step()
        started = 0
        for x, rank in self._owners.items():
            if not x.stop_gradient and self._group.nranks > 1:
                started += x._data.nbytes
                broadcast(x, self._group.ranks[rank], self._group, sync_op=False)
                if started > _BUCKET:
                    started = 0
                    self._group.channel.drain()
        self._group.channel.drain()

    def clear_grad(self, set_to_zero: bool = True) -> None:
        """Make this rank's share of the gradients zeros or None, and the others None."""
        if self._slicer is not None:
            self._slicer.make_slices()
        for x, rank in self._owners.items():
            if rank != self._rank and not x.stop_gradient:
                x.clear_gradient(False)
                set_gradient(x, None)
        self._inner_opt.clear_grad(set_to_zero)

    def set_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Resume from this rank's `state_dict`, or take its share of a whole one."""
        by_name = {x.name: x for x in self._parameter_list}

        def share(state: dict[str, Any]) -> dict[str, Any]:
            kept = {}
            for key, value in state.items():
                name = key
                while name and name not in by_name:
                    name = name.rpartition("_")[0]
                if not name:
                    kept[key] = share(value) if key == MASTERS else value
                elif self._owners.get(by_name[name], self._rank) == self._rank:
                    kept[key] = self._fitted(saved_tensor(value), by_name[name])
            return kept

        if self._slicer is not None:
            self._slicer.make_slices()
        self._inner_opt.set_state_dict(share(state_dict))

    load_state_dict = set_state_dict


class DygraphShardingOptimizer(ShardedOptimizer):
    """Stage 1 in fleet's sharding group. `reduce_gradients` must come before `step`."""

    def __init__(self, optimizer: Any, hcg: HybridCommunicateGroup) -> None:
        super().__init__(optimizer, hcg.get_sharding_parallel_group())
        self._hcg, self._sharding_rank = hcg, self._rank
        self._sharding_world_size, self._gradients = self._group.nranks, self._collector(_BUCKET)

    def reduce_gradients(self, parameter_list: Iterable[Tensor], hcg: Any) -> None:
        """Give each owner the mean of the gradients. It covers all the optimizer's parameters."""
        if self._gradients is not None:
            self._gradients.average_now()


class GroupShardedOptimizerStage2(ShardedOptimizer):
    """Steps `optim` on this rank's share of `params`, which must be the optimizer's own.

    Gradients go to their owners in `step`, or in backward under `GroupShardedStage2`. `dp_group`
    holds copies of this rank's share. `device` has no effect, nor has `offload` on a CPU.
    """

    def __init__(
        self,
        params: Iterable[Any],
        optim: Any,
        group: Group | None = None,
        offload: bool = False,
        device: str = "gpu",
        pretrain_sync_models: bool = True,
        dp_group: Group | None = None,
        *,
        slicer: Slicer | None = None,
    ) -> None:
        parameters = optim._all_parameters()
        if offload and not all(x.place.is_cpu_place() for x in parameters):
            raise Unsupported("sharding: offload must be False for parameters on a GPU")
        for x in parameters if pretrain_sync_models else ():
            start_alike(x, chosen(group), dp_group)
        super().__init__(optim, chosen(group), slicer)
        self._optim, self._dp_group, self._collects_in_step = optim, dp_group, True
        self.use_main_grad = any(hasattr(x, "main_grad") for x in parameters)
        self._gradients, self._copies = self._collector(_BUCKET), None
        if dp_group is not None and dp_group.nranks > 1:
            self._copies = Averager(self._rank2params[self._rank], dp_group.channel, (_BUCKET,) * 2)

    _broadcast_overlap = False

    def _collect_in_backward(self, limit: float) -> None:
        self._collects_in_step = False
        if self._gradients is not None:
            self._gradients.limits = limit, limit
            self._gradients.listen()

    def _set_broadcast_overlap(self, *args: Any, **kwargs: Any) -> None:
        """It only tunes speed, and has no effect."""

    def step(self) -> None:
        if self._slicer is not None:
            self._slicer.make_slices()
        for averager in (self._gradients if self._collects_in_step else None, self._copies):
            if averager is not None:
                averager.average_now()
        super().step()


def start_alike(x: Tensor, group: Group, dp_group: Group | None) -> None:
    """Give all ranks the first one's `x`. One that was made under `LazyGuard` is filled now."""
    if hasattr(x, "initialize"):
        x.initialize()
    for ranks in (group, dp_group):
        if ranks is not None:
            broadcast(x, ranks.ranks[0], ranks)
