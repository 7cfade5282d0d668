"""The raw kernels that no saved model has: optimizers' steps, and fused gradients."""

from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._autograd.walk import pullback
from oarlock._autograd.writes import overwrite, update
from oarlock._core import dtypes
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._fused import optimizer_steps as steps
from oarlock.nn import functional as F
from oarlock.tensor._arguments import number


def adamw_(
    param: Tensor,
    grad: Tensor,
    learning_rate: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    moment2_max: Tensor | None,
    beta1_pow: Tensor,
    beta2_pow: Tensor,
    master_param: Tensor | None,
    skip_update: Tensor | None,
    beta1: Any,
    beta2: Any,
    epsilon: Any,
    lr_ratio: float,
    coeff: float,
    with_decay: bool,
    lazy_mode: bool,
    min_row_size_to_use_multithread: int,
    multi_precision: bool,
    use_global_beta_pow: bool,
    amsgrad: bool = False,
) -> tuple[Any, ...]:
    """One step, written over the parameter and its state, which are returned."""
    if lazy_mode or use_global_beta_pow:
        raise Unsupported("adamw_: lazy_mode and use_global_beta_pow must be False")
    if skip_update is None or not skip_update:
        with recording(False):
            has_master = multi_precision and master_param is not None
            wide: Any = master_param if has_master else ops.cast(param, moment1._dtype)
            state = moment1, moment2, beta1_pow, beta2_pow, *[moment2_max] * amsgrad
            numbers = {"beta1": beta1, "beta2": beta2, "epsilon": epsilon}
            update(
                steps.amsgrad if amsgrad else steps.adam,
                wide,
                *state,
                ops.cast(grad, wide._dtype),
                rate=number(learning_rate) * lr_ratio,
                decay=coeff if with_decay else 0.0,
                **{name: number(x) for name, x in numbers.items()},
            )
            if wide is not param:
                overwrite(param, wide)
    return param, moment1, moment2, moment2_max, beta1_pow, beta2_pow, master_param


def adam_(*args: Any) -> tuple[Any, ...]:
    """`adamw_` without the three arguments of its rate and decay."""
    widened: Any = *args[:13], 1.0, 0.0, False, *args[13:]
    return adamw_(*widened)


def _slopes(function: Callable[..., Tensor], g: Tensor, *xs: Tensor) -> tuple[Any, ...]:
    return tuple(pullback(function, xs, [True] * len(xs), g))


def fused_rms_norm_ext_grad(
    x: Tensor, scale: Tensor, invvar: Tensor, y_grad: Tensor, epsilon: float
) -> tuple[Tensor, ...]:
    return _slopes(lambda x, w: F.rms_norm(x, x._shape[-1:], w, epsilon)[0], y_grad, x, scale)


def fused_linear_param_grad_add(
    x: Tensor,
    dout: Tensor,
    dweight: Tensor | None,
    dbias: Tensor | None,
    multi_precision: bool = True,
    has_bias: bool = True,
) -> tuple[Tensor, Tensor | None]:
    """A linear layer's gradients, added into those that are given."""

    def added(total: Tensor | None, part: Tensor) -> Tensor:
        return part if total is None else overwrite(total, total + ops.cast(part, total._dtype))

    dtype = dtypes.promote(x._dtype, dtypes.FLOAT32) if multi_precision else x._dtype
    rows, g = (ops.cast(T.reshape(y, [-1, y._shape[-1]]), dtype) for y in (x, dout))
    with recording(False):
        return added(dweight, rows.T @ g), added(dbias, g.sum(0)) if has_bias else None


def _attention(
    q: Tensor, k: Tensor, v: Tensor, mask: Any, bounds: Any, causal: bool, scale: Any = None
) -> tuple[Tensor, Tensor]:
    """The result, and the logarithm of each query's sum of weights before they are normalised."""
    if mask is None:
        options = {"causal": causal, "softmax_scale": scale, "return_softmax_lse": True}
        return tuple(F.flashmask_attention(q, k, v, bounds, **options))
    keys = T.repeat_interleave(k, q._shape[2] // k._shape[2], 2)
    scores = T.einsum("bqhd,bkhd->bhqk", q, keys) * q._shape[-1] ** -0.5 + mask
    if causal:
        raise Unsupported("flash_attn: takes a mask or causal=True, got both")
    return F.scaled_dot_product_attention(q, k, v, mask), T.logsumexp(scores, -1)


def _plain(caller: str, **options: tuple[Any, Any]) -> None:
    """Each option is what was given, and the one value that is supported."""
    for name, (given, wanted) in options.items():
        if given is not None if wanted is None else given != wanted:
            raise Unsupported(f"{caller}: {name} must be {wanted}, got {given}")


def flash_attn(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    fixed_seed_offset: Any,
    attn_mask: Any,
    dropout: float,
    causal: bool,
    return_softmax: bool,
    is_test: bool,
    rng_name: str,
) -> tuple[Any, ...]:
    _plain("flash_attn", dropout=(0 if is_test else dropout, 0), softmax=(return_softmax, False))
    out, lse = _attention(q, k, v, attn_mask, None, causal)
    return out, None, lse, T.zeros([2], "int64")


def flash_attn_grad(q: Tensor, k: Tensor, v: Tensor, *others: Any) -> tuple[Tensor, ...]:
    _out, _lse, _seed, mask, g, dropout, causal = others
    _plain("flash_attn_grad", dropout=(dropout, 0))
    return _slopes(lambda q, k, v: _attention(q, k, v, mask, None, causal)[0], g, q, k, v)


def flash_attn_v3(q: Tensor, k: Tensor, v: Tensor, *others: Any) -> tuple[Tensor, Tensor]:
    extra, (scale, causal, left, right, softcap) = others[:4], others[4:9]  # the rest tune speed
    given = next((x for x in extra if x is not None), None)
    _plain("flash_attn_v3", q_v_and_scales=(given, None), window=((left, right), (-1, -1)))
    _plain("flash_attn_v3", softcap=(softcap, 0))
    return _attention(q, k, v, None, None, causal, scale)


def flash_attn_v3_grad(q: Tensor, k: Tensor, v: Tensor, *others: Any) -> tuple[Tensor, ...]:
    _out, _lse, g, scale, causal, left, right, softcap, _margin = others
    _plain("flash_attn_v3_grad", window=((left, right), (-1, -1)), softcap=(softcap, 0))
    return _slopes(lambda q, k, v: _attention(q, k, v, None, None, causal, scale)[0], g, q, k, v)


def flashmask_attention_grad(q: Tensor, k: Tensor, v: Tensor, *others: Any) -> tuple[Tensor, ...]:
    bounds, _out, _lse, _seed, g, dropout, causal = others
    _plain("flashmask_attention_grad", dropout=(dropout, 0))
    return _slopes(lambda q, k, v: _attention(q, k, v, None, bounds, causal)[0], g, q, k, v)


def flashmask_attention_v2_grad(
    q: Tensor, k: Tensor, v: Tensor, *others: Any
) -> tuple[Tensor, ...]:
    _out, _lse, bounds, block_mask, g, scale, causal = others
    _plain("flashmask_attention_v2_grad", block_mask=(block_mask, None))
    return _slopes(lambda q, k, v: _attention(q, k, v, None, bounds, causal, scale)[0], g, q, k, v)


KERNELS: dict[str, Callable[..., Any]] = {
    name: kernel
    for name, kernel in dict(globals()).items()
    if getattr(kernel, "__module__", "") == __name__ and not name.startswith("_")
}
