"""The ops for transformers that Paddle runs on a GPU only, as ours. See Note [Reading an op]."""

from typing import Any

from oarlock import incubate
from oarlock._convert.reading.entry import IDLE, Entry, entries, extending, only, taking
from oarlock._convert.reading.layers import dropout_mode
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.incubate.nn import functional as incubating
from oarlock.nn import functional as F


def _one_mode(first: str, second: str) -> str:
    if first != second:
        raise Unsupported(f"needs one kind of dropout, got {first} and {second}")
    return dropout_mode(first)


@extending(incubating.fused_feedforward, without="mode")
def _feedforward(x: Tensor, *, first_mode: str, second_mode: str, **others: Any) -> Tensor:
    return incubating.fused_feedforward(x, mode=_one_mode(first_mode, second_mode), **others)


@extending(incubating.fused_multi_head_attention, without="mode")
def _attention(x: Tensor, *, first_mode: str, second_mode: str, **others: Any) -> tuple[Any, ...]:
    y = incubating.fused_multi_head_attention(x, mode=_one_mode(first_mode, second_mode), **others)
    y, cache = y if isinstance(y, tuple) else (y, None)
    return *[None] * 18, cache, y  # the op keeps its first 18 results for its own gradient


def _flash(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    _seed: Any,
    mask: Any,
    dropout: float,
    causal: bool,
    training: bool,
) -> Tensor:
    if mask is None:
        return F.flash_attention.flash_attention(q, k, v, dropout, causal, training=training)[0]
    return F.scaled_dot_product_attention(q, k, v, mask, dropout, causal, training)


def _seeds(*prefixes: str) -> dict[str, Any]:
    """The attributes that seed a dropout. They are idle, since the random stream is ours."""
    return {start + end: IDLE for start in prefixes for end in ("seed", "seed_val", "fix_seed")}


_FLASH = {"return_softmax": only(False), "rng_name": IDLE}

OPS = entries(
    {
        "flash_attn": Entry(_flash, **_FLASH),
        "flash_attn_qkvpacked": Entry(
            lambda qkv, _seed, *, dropout, causal, training: F.flash_attn_qkvpacked(
                qkv, dropout, causal, training=training
            ),
            **_FLASH,
        ),
        "flashmask_attention": Entry(
            taking(F.flashmask_attention, "query key value startend_row_indices _seed"), **_FLASH
        ),
        "fused_attention": Entry(
            taking(
                _attention,
                """x pre_ln_scale pre_ln_bias qkv_weight qkv_bias cache_kv attn_mask linear_weight
                linear_bias ln_scale ln_bias""",
            ),
            epsilon="pre_ln_epsilon",
            attn_dropout_implementation="first_mode",
            dropout_implementation="second_mode",
            **_seeds("dropout_", "attn_dropout_"),
        ),
        "fused_bias_act": incubating.fused_bias_act,
        "fused_bias_dropout_residual_layer_norm": Entry(
            incubating.fused_bias_dropout_residual_layer_norm,
            dropout_implementation=only("upscale_in_train"),
            **_seeds("dropout_"),
        ),
        "fused_dropout_add": Entry(
            lambda x, y, _seed, p, mode, training: incubating.fused_dropout_add(
                x, y, p, training, dropout_mode(mode)
            ),
            **_seeds(""),
        ),
        "fused_feedforward": Entry(
            taking(
                _feedforward,
                """x _first_seed _second_seed linear1_weight linear1_bias linear2_weight
                linear2_bias ln1_scale ln1_bias ln2_scale ln2_bias""",
            ),
            act_method="activation",
            dropout1_prob="dropout1_rate",
            dropout2_prob="dropout2_rate",
            dropout1_implementation="first_mode",
            dropout2_implementation="second_mode",
            **_seeds("dropout1_", "dropout2_"),
        ),
        "fused_softmax_mask_upper_triangle": incubate.softmax_mask_fuse_upper_triangle,
        "sparse_attention": F.sparse_attention,
        "variable_length_memory_efficient_attention": (
            incubating.variable_length_memory_efficient_attention
        ),
    }
)
