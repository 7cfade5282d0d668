# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from typing import Any, overload
import builtins as _builtins

from oarlock.incubate.nn.functional.experts import cal_aux_loss as cal_aux_loss
from oarlock.incubate.nn.functional.norms import fast_ln as fast_ln
from oarlock.incubate.nn.functional.norms import fast_rms_norm as fast_rms_norm
from oarlock.incubate.nn.functional.linear import fused_bias_act as fused_bias_act
from oarlock.incubate.nn.functional.transformer import fused_bias_dropout_residual_layer_norm as fused_bias_dropout_residual_layer_norm
from oarlock.incubate.nn.functional.transformer import fused_dot_product_attention as fused_dot_product_attention
from oarlock.incubate.nn.functional.transformer import fused_dropout_add as fused_dropout_add
from oarlock.incubate.nn.functional.transformer import fused_feedforward as fused_feedforward
from oarlock.incubate.nn.functional.norms import fused_layer_norm as fused_layer_norm
from oarlock.incubate.nn.functional.linear import fused_linear as fused_linear
from oarlock.incubate.nn.functional.linear import fused_linear_activation as fused_linear_activation
from oarlock.incubate.nn.functional.linear import fused_matmul_bias as fused_matmul_bias
from oarlock.incubate.nn.functional.transformer import fused_multi_head_attention as fused_multi_head_attention
from oarlock.incubate.nn.functional.norms import fused_rms_norm as fused_rms_norm
from oarlock.incubate.nn.functional.norms import fused_rms_norm_ext as fused_rms_norm_ext
from oarlock.incubate.nn.functional.rotary import fused_rotary_position_embedding as fused_rotary_position_embedding
from oarlock.incubate.nn.functional.experts import int_bincount as int_bincount
from oarlock.incubate.nn.functional.experts import moe_combine as moe_combine
from oarlock.incubate.nn.functional.experts import moe_gate_dispatch as moe_gate_dispatch
def swiglu(x: Tensor = ..., y: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`silu(x) * y`. Without `y`, the two are the halves of the last axis.\n\nArgs:\n    x: The gates; or without `y`, the gates and then the values.\n    name: Not used. In Paddle it is only a label.'
from oarlock.incubate.nn.functional.transformer import variable_length_memory_efficient_attention as variable_length_memory_efficient_attention
fp8: Any
fused_transformer: Any
