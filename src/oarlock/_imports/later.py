"""The parts of Paddle that are not built. Libraries import them at load, so their names exist.

Note [Unbuilt names]
Only what Paddle has exists, so that a library's `hasattr` or `except ImportError` leads to its
fallback. `tools/write-unbuilt` lists that in `unbuilt.txt`. A line there has an owner and its
members. The owner is a module's full name, or the last part of any other name. A member "+other"
stands for the members of that owner.
"""

import functools
import os
from typing import Any, NoReturn

from oarlock._errors import Unsupported

# Whole areas, by their package: every name that Paddle has below them is a placeholder.
_AREAS = {
    "": "cost_model sysconfig",
    "audio": "datasets",
    "autograd": "ir_backward",
    "device": "custom_device default_backend gpgpu_backend xpu",
    "distributed": "auto_parallel auto_tuner flex_checkpoint fsdp io models passes ps"
    " rpc transpiler utils",
    "distributed.fleet": "auto base.role_maker base.topology data_generator dataset elastic layers"
    " meta_optimizers meta_parallel metrics",
    "distributed.fleet.utils": "fs hybrid_parallel_inference hybrid_parallel_util"
    " mix_precision_utils sequence_parallel_utils tensor_fusion_helper tensor_parallel_utils"
    " timer_helper",
    "incubate": "asp cc checkpoint distributed framework jit layers multiprocessing"
    " nn.layer operators optimizer.functional passes tensor xpu",
    "nn.quant": "lsq",
    "quantization.imperative": "utils",
    "static": "amp quantization",
    "utils": "cpp_extension",
}
AREAS = frozenset(
    f"{package}.{area}".lstrip(".") for package, areas in _AREAS.items() for area in areas.split()
)

# Single names, by their module.
_NAMES = {
    "": "pstring raw",
    "callbacks": "WandbCallback",
    "device": "IPUPlace",
    "distributed": "ColWiseParallel ContextParallel ConvParallel CountFilterEntry DistAttr"
    " DistModel InMemoryDataset LocalLayer PrepareContextParallel PrepareLayerInput"
    " PrepareLayerOutput ProbabilityEntry QueueDataset RowWiseParallel SequenceParallelBegin"
    " SequenceParallelDisable SequenceParallelEnable SequenceParallelEnd ShardingStage1"
    " ShardingStage2 ShardingStage3 ShowClickEntry SplitPoint Strategy"
    " create_nccl_config dtensor_from_fn get_mesh gloo_barrier gloo_init_parallel_env gloo_release"
    " local_map parallelize reshard restart_process_group set_mesh shard_dataloader shard_layer"
    " shard_optimizer shard_scaler shard_tensor shutdown_process_group split to_distributed"
    " to_static unshard_dtensor",
    # Paddle 3.3 has moved this module, from which PaddleNLP still imports.
    "distributed.checkpoint.load_state_dict": "_load_state_dict get_rank_to_read_files",
    "distributed.communication.reduce": "_get_reduce_op",
    "distributed.fleet": "MultiSlotDataGenerator MultiSlotStringDataGenerator PaddleCloudRoleMaker"
    " Role UserDefinedRoleMaker UtilBase",
    "distributed.fleet.recompute": "recompute_hybrid recompute_sequential",
    "distributed.fleet.utils": "DistributedInfer HDFSClient LocalFS",
    "framework.io": "_parse_every_object _to_LodTensor _transformed_from_lodtensor",
    "incubate": "inference",
    "incubate.nn": "FusedMultiTransformer",
    "incubate.nn.functional": "blha_get_max_len block_multihead_attention"
    " build_src_rank_and_local_expert_id cross_entropy_with_softmax_bwd_w_downcast"
    " embedding_grad_add_to_ expand_modality_expert_id fp8_gemm_blockwise fp8_quant_blockwise"
    " fused_act_dequant fused_multi_transformer fused_stack_transpose_quant"
    " fused_swiglu_weighted_bwd fused_transpose_split_quant fused_transpose_wlch_split_quant"
    " fused_weighted_swiglu_act_quant masked_multihead_attention"
    " moe_gate_dispatch_and_quant moe_gate_dispatch_partial_nosoftmaxtopk"
    " moe_gate_dispatch_permute batched_gemm block_multihead_attention_xpu cudnn_flash_attention"
    " fused_gate_attention fused_partial_rope moe_combine_no_weight",
    "incubate.optimizer": "DistributedFusedLamb GradientMergeOptimizer LarsMomentumOptimizer"
    " PipelineOptimizer RecomputeOptimizer",
    "inference": "XpuConfig _get_phi_kernel_name convert_to_mixed_precision",
    "optimizer.fusion_utils": "FusionStorage FusionStorageHelper _share_tensor_ipc_meta",
    "profiler.utils": "switch_job_schedule_profiler",
    "profiler": "export_protobuf load_profiler_result",
    "static": "IpuCompiledProgram IpuStrategy ctr_metric_bundle ipu_shard_guard set_ipu_shard"
    " xpu_places",
    "static.nn": "nce sparse_embedding",
    "text": "Conll05st Imikolov Movielens WMT14 WMT16",
}
NAMES = {module: frozenset(names.split()) for module, names in _NAMES.items()}

# Variables of those areas that libraries test, and that are None on a CPU.
UNSET = frozenset(["CUDA_HOME", "ROCM_HOME"])


def in_area(path: str) -> bool:
    parts = path.split(".")
    return any(".".join(parts[:end]) in AREAS for end in range(1, len(parts) + 1))


@functools.cache
def _members() -> dict[str, list[str]]:
    with open(os.path.join(os.path.dirname(__file__), "unbuilt.txt"), encoding="utf-8") as file:
        lines = file.read().splitlines()
    return {owner: names for owner, *names in map(str.split, lines)}


def is_module(path: str) -> bool:
    """Whether Paddle has this module in an area. See Note [Unbuilt names]."""
    return in_area(path) and f"paddle.{path}" in _members()


def has_member(owner: str, name: str) -> bool:
    own = _members().get(owner, [])
    others = [_members().get(other[1:], []) for other in own if other.startswith("+")]
    return any(name in names for names in (own, *others))


def is_importable(path: str) -> bool:
    """Whether this is a module of an area, or a name in one: the first release imported both."""
    parent, _, name = path.rpartition(".")
    return is_module(path) or (in_area(parent) and has_member(f"paddle.{parent}", name))


class Placeholder:
    """A name that is not built. It serves in `isinstance`, in annotations and as a base class.

    It is no class itself: answering for its members would take a metaclass, which would clash with
    that of any other base. A subclass derives from the plain class that it holds.
    """

    def __init__(self, full_name: str) -> None:
        self.__module__, _, self.__name__ = full_name.rpartition(".")
        self._full_name = full_name
        self._class = type(self.__name__, (), {"__new__": staticmethod(self.__call__)})

    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise Unsupported(f"{self._full_name} is not supported by oarlock yet")

    def __repr__(self) -> str:
        return f"<{self._full_name}, not supported>"

    def __getattr__(self, name: str) -> "Placeholder":
        if name.startswith("_") or not has_member(self.__name__, name):
            raise AttributeError(f"a placeholder has no attribute {name!r}")
        return vars(self).setdefault(name, Placeholder(f"{self._full_name}.{name}"))

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type]:
        return (self._class,)

    def __instancecheck__(self, instance: Any) -> bool:
        return False

    def __subclasscheck__(self, subclass: Any) -> bool:
        return subclass is self or (
            isinstance(subclass, type) and issubclass(subclass, self._class)
        )

    def __or__(self, other: Any) -> Any:
        return self._class | other

    __ror__ = __or__
