"""`DistributedStrategy`: each option acts, raises, or only tunes Paddle's speed."""

from __future__ import annotations

import copy
from math import prod
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from oarlock._errors import InvalidArgument, Unsupported
from oarlock.distributed.topology import CommunicateTopology

_AXES = {
    "dp": "data",
    "pp": "pipe",
    "sharding": "sharding",
    "sep": "sep",
    "cp": "context",
    "mp": "model",
}
# Switches of a static Program. They are taken where `hybrid_configs` asks for the same.
_SWITCHES = {"pipeline": "pp_degree", "sharding": "sharding_degree", "tensor_parallel": "mp_degree"}
_NOT_BUILT = (
    "a_sync adam_d2sum adaptive_localsgd amp asp auto auto_search dgc elastic fp16_allreduce"
    " gradient_merge heter_ccl_mode is_fl_ps_mode is_with_coordinator lamb lars localsgd qat"
    " semi_auto"
)


def _off(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), False)


_SYNC = _off("sync_param sync_moment") | {"sync_mode": "broadcast"}
_HYBRID = {
    "dp_degree": -1,
    **{
        f"{x}_degree": 1
        for x in ("mp", "pp", "sharding", "sep", "ep", "moe_sharding", "cp", "cp_sharding")
    },
    **_off("enable_optimizer_timer split_norm_comm"),
    "mp_configs": SimpleNamespace(
        **_SYNC | {"sync_param": True, "sync_grad": False, "need_broadcast_data": True},
        **_off(
            "mp_async_allreduce mp_skip_c_identity mp_fused_linear_param_grad_add"
            " recompute_allgather sp_async_reduce_scatter"
        ),
    ),
    "pp_configs": SimpleNamespace(
        **_SYNC,
        **_off(
            "best_unbalanced_scheduler clear_every_step_cache delay_scale_loss dp_comm_overlap"
            " enable_dynamic_shape enable_offload_queue enable_timer overlap_p2p_comm profiling"
            " forward_backward_overlap_scheduler release_gradients sharding_comm_overlap"
            " use_dualpipev"
        ),
        use_batch_p2p_comm=True,
    ),
    "sharding_configs": SimpleNamespace(
        **_off(
            "comm_overlap enable_fuse_optimizer_states free_grads_in_comm release_gradients"
            " split_param tensor_fusion"
        ),
        accumulate_steps=1,
        comm_buffer_size_MB=256,
        fuse_optimizer=True,
        use_reduce_avg=True,
    ),
}
_ACTING = {
    **_off("find_unused_parameters recompute sync_batch_norm"),
    "fuse_grad_size_in_MB": 32,
    "last_comm_group_size_MB": 1,
    "hybrid_configs": _HYBRID,
    "hybrid_parallel_order": list(_AXES),
    "sync_param_name": ["embedding", "layer_norm", ".b_"],
    "gradient_scale_configs": {"scale_strategy": "avg", "scale_gradient": False},
    "recompute_configs": {"checkpoints": [], "enable_offload": False, "checkpoint_shape": []},
    "tensor_parallel_configs": {"tensor_parallel_degree": 1, "tensor_init_seed": -1},
    "pipeline_configs": {
        "micro_batch_size": 1,
        "accumulate_steps": 1,
        "schedule_mode": "1F1B",
        "p2p_cache_shape": True,
        "enable_partial_send_recv": True,
    },
}
_TUNING = {
    **_off(
        "cudnn_batchnorm_spatial_persistent cudnn_exhaustive_search fuse_grad_merge"
        " use_hierarchical_allreduce"
    ),
    **dict.fromkeys(
        ("fuse_all_reduce_ops", "sync_nccl_allreduce", "without_graph_optimization"), True
    ),
    **dict.fromkeys(("hierarchical_allreduce_inter_nranks", "nccl_comm_num"), 1),
    **dict.fromkeys(("build_strategy", "execution_strategy")),
    "conv_workspace_size_limit": 512,
    "fuse_grad_size_in_num": 8,
    "split_data": True,
}


def _update(name: str, options: Any, given: Any) -> None:
    known = options if isinstance(options, dict) else vars(options)
    for key, value in (given if isinstance(given, dict) else vars(given)).items():
        if key not in known:
            raise InvalidArgument(f"DistributedStrategy: {name} has no option {key!r}")
        if isinstance(known[key], SimpleNamespace):
            _update(key, known[key], value)
        else:
            known[key] = value


class DistributedStrategy:
    """Options for `fleet.init`, as attributes. Assigning a dict changes only the keys that it has.

    `hybrid_configs` has the sizes of the groups: `dp_degree`, `mp_degree`, `pp_degree` and
    `sharding_degree`. `pipeline_configs` has `accumulate_steps` and `micro_batch_size`. Options
    that only tune Paddle's speed or memory have no effect, and those that are not built make
    `fleet.init` raise. `docs/distributed.md` lists them.

    Example:
        >>> strategy = paddle.distributed.fleet.DistributedStrategy()
        >>> strategy.hybrid_configs = {"mp_degree": 2}
        >>> strategy.hybrid_configs["mp_degree"], strategy.hybrid_configs["pp_degree"]
        (2, 1)
    """

    def __init__(self) -> None:
        switches = [*_NOT_BUILT.split(), *_SWITCHES]
        vars(self).update(
            {f"{name}_configs": {} for name in switches}, **dict.fromkeys(switches, False)
        )
        vars(self).update(copy.deepcopy(_ACTING | _TUNING))

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in vars(self):
            raise TypeError(f"DistributedStrategy has no option {name!r}")
        if not isinstance(_ACTING.get(name), dict):
            vars(self)[name] = value
            return
        value = dict(value)
        if name == "hybrid_configs" and "order" in value:
            self.hybrid_parallel_order = list(value.pop("order"))
        _update(name, vars(self)[name], value)

    def __repr__(self) -> str:
        defaults = vars(DistributedStrategy())
        changed = [f"{name}={x!r}" for name, x in vars(self).items() if x != defaults[name]]
        return f"DistributedStrategy({', '.join(changed)})"

    def _check(self, caller: str) -> None:
        hybrid, pipeline = self.hybrid_configs, self.hybrid_configs["pp_configs"]
        asked = {name: getattr(self, name) for name in _NOT_BUILT.split()}
        for name, degree in _SWITCHES.items():
            is_alone = getattr(self, name) and hybrid[degree] < 2
            asked[f"{name} without a {degree} in hybrid_configs"] = is_alone
        scaling = self.gradient_scale_configs["scale_strategy"]
        asked |= {
            f"{x}_degree": hybrid[f"{x}_degree"] > 1 for x in ("sep", "cp", "ep", "moe_sharding")
        }
        asked |= {
            "use_dualpipev": pipeline.use_dualpipev,
            "sync_param or sync_moment in pp_configs": pipeline.sync_param or pipeline.sync_moment,
            "a schedule_mode other than 1F1B": self.pipeline_configs["schedule_mode"] != "1F1B",
            "a scale_strategy other than avg": scaling != "avg",
        }
        if names := [name for name, is_on in asked.items() if is_on]:
            raise Unsupported(
                f"{caller}: the strategy asks for {', '.join(names)}, which is not built"
            )

    def _topology(self, world_size: int) -> CommunicateTopology:
        """The ranks that the other degrees leave over are data-parallel."""
        degrees = {axis: max(self.hybrid_configs[f"{axis}_degree"], 1) for axis in _AXES}
        if degrees["dp"] == 1:
            degrees["dp"] = max(world_size // prod(degrees.values()), 1)
        order = list(self.hybrid_parallel_order)
        named = set(order)
        if len(named) < len(order) or not {"dp", "pp", "sharding", "mp"} <= named <= _AXES.keys():
            raise InvalidArgument(
                f"the order must have dp, pp, sharding and mp once each, got {order}"
            )
        order += [axis for axis in _AXES if axis not in order]
        return CommunicateTopology(
            [_AXES[axis] for axis in order], [degrees[axis] for axis in order]
        )
