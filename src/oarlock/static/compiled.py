"""`CompiledProgram`. Every Program is compiled when it runs, so this only wraps one."""

import enum
from dataclasses import dataclass
from pathlib import Path

from oarlock._graph.program import Program


class ReduceStrategy(enum.Enum):
    AllReduce = 0
    Reduce = 1


@dataclass(slots=True)
class BuildStrategy:
    """Switches that only tune speed in Paddle, and have no effect here.

    The exception is `debug_graphviz_path`, to which `CompiledProgram` writes a drawing.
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
    sync_batch_norm: bool = False  # a Program runs on one device, which sees the whole batch


class CompiledProgram:
    """A Program, as `Executor.run` also accepts it."""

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
