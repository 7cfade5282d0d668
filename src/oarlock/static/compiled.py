"""`CompiledProgram`. Every Program is compiled when it runs, so this only wraps one."""

from __future__ import annotations

import enum
from dataclasses import dataclass
from pathlib import Path

from oarlock._graph.program import Program


class ReduceStrategy(enum.Enum):
    AllReduce = 0
    Reduce = 1


@dataclass(slots=True)
class BuildStrategy:
    """Switches that only tune speed in Paddle, and have no effect here, but for the first.

    Args:
        debug_graphviz_path: A file to which `CompiledProgram` writes a drawing of the Program.
        reduce_strategy, build_cinn_pass, enable_addto, enable_auto_fusion, enable_inplace: No
            effect.
        fuse_adamw, fuse_all_optimizer_ops, fuse_all_reduce_ops, fuse_bn_act_ops: No effect.
        fuse_bn_add_act_ops, fuse_broadcast_ops, fuse_dot_product_attention: No effect.
        fuse_elewise_add_act_ops, fuse_gemm_epilogue, fuse_relu_depthwise_conv: No effect.
        fuse_resunit, fused_attention, fused_feedforward, memory_optimize: No effect.
        sequential_run: No effect.
        sync_batch_norm: No effect: a Program runs on one device, which sees the whole batch.
    """

    ReduceStrategy = ReduceStrategy

    debug_graphviz_path: str = ""
    reduce_strategy: enum.Enum = ReduceStrategy.AllReduce
    build_cinn_pass: bool = False
    enable_addto: bool = False
    enable_auto_fusion: bool = False
    enable_inplace: bool = True
    fuse_adamw: bool = False
    fuse_all_optimizer_ops: bool = False
    fuse_all_reduce_ops: bool = True
    fuse_bn_act_ops: bool = False
    fuse_bn_add_act_ops: bool = True
    fuse_broadcast_ops: bool = True
    fuse_dot_product_attention: bool = False
    fuse_elewise_add_act_ops: bool = False
    fuse_gemm_epilogue: bool = False
    fuse_relu_depthwise_conv: bool = False
    fuse_resunit: bool = False
    fused_attention: bool = False
    fused_feedforward: bool = False
    memory_optimize: bool | None = None
    sequential_run: bool = False
    sync_batch_norm: bool = False


class CompiledProgram:
    """A wrapper that `Executor.run` takes in the place of a Program, and that runs no faster.

    Args:
        program_or_graph: The Program.
        build_strategy: Of its switches, only `debug_graphviz_path` acts.
    """

    def __init__(
        self, program_or_graph: Program, build_strategy: BuildStrategy | None = None
    ) -> None:
        if not isinstance(program_or_graph, Program):
            raise TypeError(
                f"CompiledProgram: needs a Program, got {type(program_or_graph).__name__}"
            )
        self._program, self._build_strategy = program_or_graph, build_strategy
        if build_strategy is not None and build_strategy.debug_graphviz_path:
            Path(build_strategy.debug_graphviz_path).write_text(
                self._program.to_graphviz(), "utf-8"
            )
