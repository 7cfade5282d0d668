"""Paddle's fused kernels.

Shared arguments:
    training: Whether dropout drops. False is for inference.
    mode: "upscale_in_train" scales up what dropout keeps; "downscale_in_infer" scales down in
        inference instead.
    p, dropout_rate: The chance that dropout zeroes an element.
    attn_dropout_rate, dropout_p: The chance that dropout zeroes a weight of attention.
    epsilon, ln_epsilon, pre_ln_epsilon, ln1_epsilon, ln2_epsilon: Added to the norm's variance, or
        mean square, before the root is taken.
    activation: "relu", "gelu" or "none".
    attn_mask, src_mask: Broadcasts to [batch, heads, queries, keys]. Floats are added to the
        scores, and bools mark what may be seen.
    transpose_qkv_wb: Whether the joint weight of queries, keys and values is `[width, 3 * width]`,
        and not [3, heads, depth, width].
    ring_id: Must be -1: a block cannot be split over processes.
    quant_scale: Must not be positive: there are no quantised results.
    quant_round_type, quant_max_bound, quant_min_bound: Not used, since only a quantised result
        needs it.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.incubate.nn.layer import *

from . import functional, layer

__all__ = layer.__all__
_explain(globals())
