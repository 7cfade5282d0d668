# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from collections.abc import Callable
from collections.abc import Iterator
from collections.abc import Sequence
from oarlock._core.tensor import Tensor
from typing import Any, overload
import builtins as _builtins

def adaptive_avg_pool1d(x: Tensor = ..., output_size: Any = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Averages a batch of sequences to `output_size`.'
def adaptive_avg_pool2d(x: Tensor = ..., output_size: Any = ..., data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Averages a batch of images to `output_size`.'
def adaptive_avg_pool3d(x: Tensor = ..., output_size: Any = ..., data_format: _builtins.str = 'NCDHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Averages a batch of volumes to `output_size`.'
def adaptive_log_softmax_with_loss(input: Tensor, label: Tensor = ..., head_weight: Tensor = ..., tail_weights: Sequence[Sequence[Tensor]] = ..., cutoffs: Sequence[_builtins.int] = ..., head_bias: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Any]:
    'The log-probability of each label, and minus their mean.\n\nThe head scores the classes below `cutoffs[0]` and then the clusters between the other cutoffs,\neach of which has two weights of its own and sees only the samples whose label it holds.'
def adaptive_max_pool1d(x: Tensor = ..., output_size: Any = ..., return_mask: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Takes maxima to bring a batch of sequences to `output_size`.'
def adaptive_max_pool2d(x: Tensor = ..., output_size: Any = ..., return_mask: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Takes maxima to bring a batch of images to `output_size`.'
def adaptive_max_pool3d(x: Tensor = ..., output_size: Any = ..., return_mask: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Takes maxima to bring a batch of volumes to `output_size`.'
def affine_grid(theta: Tensor, out_shape: Any, align_corners: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The `grid_sample` grid for results of `out_shape`, under maps [N, 2, 3] or [N, 3, 4].'
def alpha_dropout(x: Tensor = ..., p: _builtins.float = 0.5, training: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Dropout for SELU networks, which keeps a mean of zero and a variance of one.'
def avg_pool1d(x: Tensor = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, exclusive: _builtins.bool = True, ceil_mode: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The mean of each window, without the padding if `exclusive`.'
def avg_pool2d(x: Tensor = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, ceil_mode: _builtins.bool = False, exclusive: _builtins.bool = True, divisor_override: _builtins.float | None = None, data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The mean of each window, without the padding if `exclusive`.\n\n`divisor_override` scales that mean by the window's full size over the divisor."
def avg_pool3d(x: Tensor = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, ceil_mode: _builtins.bool = False, exclusive: _builtins.bool = True, divisor_override: _builtins.float | None = None, data_format: _builtins.str = 'NCDHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The mean of each window, without the padding if `exclusive`.\n\n`divisor_override` scales that mean by the window's full size over the divisor."
def batch_norm(x: Tensor = ..., running_mean: Tensor = ..., running_var: Tensor = ..., weight: Tensor | None = None, bias: Tensor | None = None, training: _builtins.bool = False, momentum: _builtins.float = 0.9, epsilon: _builtins.float = 1e-05, data_format: _builtins.str = 'NCHW', use_global_stats: _builtins.bool | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "Normalises each channel: in training by the batch, which also moves the running statistics.\n\n`use_global_stats`, if not None, chooses the running statistics or the batch's in either mode."
def bilinear(x1: Tensor, x2: Tensor, weight: Tensor, bias: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x1 @ weight[k] @ x2 + bias[k]` for each row and each output k.'
def binary_cross_entropy(input: Tensor, label: Tensor = ..., weight: Tensor | None = None, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The cross-entropy of probabilities. Logarithms stop at -100, so the loss stays finite.'
def binary_cross_entropy_with_logits(logit: Tensor, label: Tensor = ..., weight: Tensor | None = None, reduction: _builtins.str = 'mean', pos_weight: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`binary_cross_entropy` of `sigmoid(logit)`, stably. `pos_weight` scales the positive term.'
def celu(x: Tensor = ..., alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` above zero, and `alpha * (exp(x / alpha) - 1)` elsewhere.'
def channel_shuffle(x: Tensor = ..., groups: _builtins.int = ..., data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Images with their `groups` of channels interleaved.'
def class_center_sample(label: Tensor = ..., num_classes: _builtins.int = ..., num_samples: _builtins.int = ..., group: Any = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    'The labels as places among the sampled classes, and those classes.\n\nThey are the classes in `label`, in order, and then random others up to `num_samples`.'
def conv1d(x: Tensor = ..., weight: Tensor = ..., bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: _builtins.int = 1, data_format: _builtins.str = 'NCL', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Cross-correlates a batch of sequences with a weight of shape [out, in / groups, *size].'
def conv1d_transpose(x: Tensor = ..., weight: Tensor = ..., bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, output_padding: Any = 0, groups: _builtins.int = 1, dilation: Any = 1, output_size: Any = None, data_format: _builtins.str = 'NCL', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The transpose of `conv1d`, with a weight of shape [in, out / groups, *size].'
def conv2d(x: Tensor = ..., weight: Tensor = ..., bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: _builtins.int = 1, data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Cross-correlates a batch of images with a weight of shape [out, in / groups, *size].'
def conv2d_transpose(x: Tensor = ..., weight: Tensor = ..., bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, output_padding: Any = 0, dilation: Any = 1, groups: _builtins.int = 1, output_size: Any = None, data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The transpose of `conv2d`, with a weight of shape [in, out / groups, *size].'
def conv3d(x: Tensor = ..., weight: Tensor = ..., bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: _builtins.int = 1, data_format: _builtins.str = 'NCDHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Cross-correlates a batch of volumes with a weight of shape [out, in / groups, *size].'
def conv3d_transpose(x: Tensor = ..., weight: Tensor = ..., bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, output_padding: Any = 0, groups: _builtins.int = 1, dilation: Any = 1, output_size: Any = None, data_format: _builtins.str = 'NCDHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The transpose of `conv3d`, with a weight of shape [in, out / groups, *size].'
def cosine_embedding_loss(input1: Tensor, input2: Tensor, label: Tensor = ..., margin: _builtins.float = 0, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`1 - cosine` where the label is 1, and `max(0, cosine - margin)` where it is -1.'
def cosine_similarity(x1: Tensor, x2: Tensor, axis: _builtins.int = 1, eps: _builtins.float = 1e-08, **kwargs: Any) -> Tensor:
    'The cosine of vectors along `axis`; the product of their norms is at least `eps`.'
def cross_entropy(input: Tensor, label: Tensor = ..., weight: Tensor | None = None, ignore_index: _builtins.int = -100, reduction: _builtins.str = 'mean', soft_label: _builtins.bool = False, axis: _builtins.int = -1, use_softmax: _builtins.bool = True, label_smoothing: _builtins.float = 0.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The cross-entropy of logits, or without `use_softmax` of probabilities, along `axis`.\n\n`label` holds class numbers, or with `soft_label` distributions. `weight` has one number for\neach class, and the mean divides by the weights of the samples that are not ignored.'
def ctc_loss(log_probs: Tensor, labels: Tensor, input_lengths: Tensor, label_lengths: Tensor, blank: _builtins.int = 0, reduction: _builtins.str = 'mean', norm_by_times: _builtins.bool = False, zero_infinity: _builtins.bool = False, **kwargs: Any) -> Tensor:
    "Connectionist temporal classification of logits [time, batch, classes].\n\nThe mean first divides each loss by its label's length. `norm_by_times` divides only the\ngradient, by the input's length. Labels too long for their input have a loss of zero."
def diag_embed(input: Tensor, offset: _builtins.int = 0, dim1: _builtins.int = -2, dim2: _builtins.int = -1, **kwargs: Any) -> Tensor:
    'Matrices over `dim1` and `dim2` that hold the last axis of `input` on a diagonal.'
def dice_loss(input: Tensor, label: Tensor = ..., epsilon: _builtins.float = 1e-05, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'One minus the mean Dice overlap of probabilities [N, ..., C] and classes [N, ..., 1].'
def dropout(x: Tensor = ..., p: Any = 0.5, axis: Any = None, training: _builtins.bool = True, inplace: _builtins.bool = False, mode: _builtins.str = 'upscale_in_train', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'In training, zeroes each element with probability `p`, or each slice that `axis` indexes.\n\nThe mean is kept by scaling up in training, or with "downscale_in_infer" down in inference.'
def dropout1d(input: Tensor, p: _builtins.float = 0.5, training: _builtins.bool = True, inplace: _builtins.bool = False, **kwargs: Any) -> Tensor:
    'Dropout of whole channels of [N, C, L] or [C, L].'
def dropout2d(x: Tensor = ..., p: _builtins.float = 0.5, training: _builtins.bool = True, data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Dropout of whole channels of images.'
def dropout3d(x: Tensor = ..., p: _builtins.float = 0.5, training: _builtins.bool = True, data_format: _builtins.str = 'NCDHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Dropout of whole channels of volumes.'
def elu(x: Tensor = ..., alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` above zero, and `alpha * (exp(x) - 1)` elsewhere.'
def elu_(x: Tensor = ..., alpha: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`elu`, written over its first argument, which is returned.'
def embedding(x: Tensor = ..., weight: Tensor = ..., padding_idx: _builtins.int | None = None, max_norm: _builtins.float | None = None, norm_type: _builtins.float = 2.0, sparse: _builtins.bool = False, scale_grad_by_freq: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The rows `x` of `weight`, and zeros for `padding_idx`.\n\n`max_norm` first shrinks those rows of `weight` that are longer, in place. With `sparse`, the\neager gradient holds only the rows that were read. See Note [Sparse gradients].'
def feature_alpha_dropout(x: Tensor = ..., p: _builtins.float = 0.5, training: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`alpha_dropout` of whole channels of [N, C, ...].'
def flash_attention_v3_varlen(query: Tensor, key: Tensor, value: Tensor = ..., cu_seqlens_q: Tensor = ..., cu_seqlens_k: Tensor = ..., max_seqlen_q: Any = ..., max_seqlen_k: Any = ..., seqused_q: Tensor | None = None, seqused_k: Tensor | None = None, softmax_scale: _builtins.float | None = None, causal: _builtins.bool = False, qv: Any = None, q_descale: Any = None, k_descale: Any = None, v_descale: Any = None, window_size: _builtins.tuple[_builtins.int, _builtins.int] = ..., softcap: _builtins.float = 0.0, num_splits: _builtins.int = 1, pack_gqa: _builtins.bool | None = None, sm_margin: _builtins.int = 0, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    "Attention within sequences that are packed as [tokens, heads, depth] from the given starts.\n\nAlso gives the logarithms of the softmax's denominators. For `causal` and `window_size`, the\nlast query lines up with the last key. The longest lengths and the last three options only tune\nspeed on Paddle, and have no effect."
def flash_attn_qkvpacked(qkv: Tensor, dropout: _builtins.float = 0.0, causal: _builtins.bool = False, return_softmax: _builtins.bool = False, *, fixed_seed_offset: Any = None, rng_name: _builtins.str = '', training: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor | None]:
    '`flash_attention` of [batch, length, groups + 2, heads, depth]: queries, keys and values.'
def flash_attn_varlen_qkvpacked(qkv: Tensor, cu_seqlens_q: Tensor, cu_seqlens_k: Tensor, max_seqlen_q: Any, max_seqlen_k: Any, scale: _builtins.float, dropout: _builtins.float = 0.0, causal: _builtins.bool = False, return_softmax: _builtins.bool = False, fixed_seed_offset: Any = None, rng_name: _builtins.str = '', varlen_padded: _builtins.bool = True, training: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor | None]:
    '`flash_attn_unpadded` of [tokens, groups + 2, heads, depth].\n\nWith `varlen_padded`, each sequence takes up the longest length, and its padding gives zeros.'
def flashmask_attention(query: Tensor, key: Tensor, value: Tensor = ..., startend_row_indices: Tensor | None = None, *, dropout: _builtins.float = 0.0, causal: _builtins.bool = False, window_size: _builtins.int | _builtins.tuple[_builtins.int, _builtins.int] | None = None, return_softmax_lse: _builtins.bool = False, return_seed_offset: _builtins.bool = False, fixed_seed_offset: Any = None, rng_name: _builtins.str = '', training: _builtins.bool = True, name: _builtins.str | None = None, softmax_scale: _builtins.float | None = None, block_mask: Tensor | None = None, **kwargs: Any) -> Any:
    "Attention on [batch, length, heads, depth], where each key is hidden from ranges of queries.\n\n`startend_row_indices` is [batch, heads or 1, keys, n]. With `causal`, a key's numbers (a) hide\nthe queries from a on, and (a, b) those in [a, b). Without it, (a, b) hide those from a on and\nbefore b, and (a, b, c, d) those in [a, b) and [c, d). For `causal` and `window_size`, the last\nquery lines up with the last key. A zero in `block_mask` hides 128 keys from 128 queries.\nThe whole mask is made, so memory grows with queries times keys."
def fold(x: Tensor = ..., output_sizes: Any = ..., kernel_sizes: Any = ..., strides: Any = 1, paddings: Any = 0, dilations: Any = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Images that add up the windows in the columns of `x`: the transpose of `unfold`.'
def fractional_max_pool2d(x: Tensor = ..., output_size: Any = ..., kernel_size: Any = None, random_u: _builtins.float | None = None, return_mask: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Max pooling of images on an uneven grid, drawn at random unless `random_u` fixes it.'
def fractional_max_pool3d(x: Tensor = ..., output_size: Any = ..., kernel_size: Any = None, random_u: _builtins.float | None = None, return_mask: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Max pooling of volumes on an uneven grid, drawn at random unless `random_u` fixes it.'
def gather_tree(ids: Tensor, parents: Tensor, **kwargs: Any) -> Tensor:
    "The whole sequences of a beam search, from each step's [time, batch, beams] choices."
def gaussian_nll_loss(input: Tensor, label: Tensor = ..., variance: Tensor = ..., full: _builtins.bool = False, epsilon: _builtins.float = 1e-06, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Minus the log-likelihood of `label` under a normal distribution. `full` adds the constant.'
def gelu(x: Tensor = ..., approximate: _builtins.bool | _builtins.str = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` times the normal distribution function, or its approximation by tanh.'
def glu(x: Tensor = ..., axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The first half of `axis` times the sigmoid of the second.'
def grid_sample(x: Tensor = ..., grid: Tensor = ..., mode: _builtins.str = 'bilinear', padding_mode: _builtins.str = 'zeros', align_corners: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Images or volumes, read at the points (x, y[, z]) of `grid`; -1 and 1 are the borders.'
def group_norm(x: Tensor = ..., num_groups: _builtins.int = ..., epsilon: _builtins.float = 1e-05, weight: Tensor | None = None, bias: Tensor | None = None, data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Normalises each sample in `num_groups` groups of channels.'
def gumbel_softmax(x: Tensor = ..., temperature: _builtins.float = 1.0, hard: _builtins.bool = False, axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A relaxed sample of the classes with logits `x`; if `hard`, one-hot with its gradient.'
def hardshrink(x: Tensor = ..., threshold: _builtins.float = 0.5, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zero within `threshold` of zero, and `x` elsewhere.'
def hardsigmoid(x: Tensor = ..., slope: _builtins.float = 0.1666667, offset: _builtins.float = 0.5, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`slope * x + offset`, clipped to [0, 1].'
def hardswish(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * relu6(x + 3) / 6`.'
def hardtanh(x: Tensor = ..., min: _builtins.float = -1.0, max: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` clipped to [min, max].'
def hardtanh_(x: Tensor = ..., min: _builtins.float = -1.0, max: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`hardtanh`, written over its first argument, which is returned.'
def hinge_embedding_loss(input: Tensor, label: Tensor = ..., margin: _builtins.float = 1.0, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`input` where the label is 1, and `max(0, margin - input)` where it is -1.'
def hsigmoid_loss(input: Tensor, label: Tensor = ..., num_classes: _builtins.int = ..., weight: Tensor = ..., bias: Tensor | None = None, path_table: Tensor | None = None, path_code: Tensor | None = None, is_sparse: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The summed logistic losses of the turns on the way to each label, as [N, 1].\n\n`path_table` lists each sample's nodes, padded with -1, and `path_code` the turns; by default\nthe tree is balanced. Each padding adds log(2), as in Paddle. `is_sparse` has no effect."
def instance_norm(x: Tensor = ..., running_mean: Tensor | None = None, running_var: Tensor | None = None, weight: Tensor | None = None, bias: Tensor | None = None, use_input_stats: _builtins.bool = True, momentum: _builtins.float = 0.9, eps: _builtins.float = 1e-05, data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Normalises each channel of each sample.\n\nThe running statistics serve when `use_input_stats` is false. As in Paddle they are never\nupdated, so `momentum` has no effect.'
def interpolate(x: Tensor = ..., size: Any = None, scale_factor: Any = None, mode: _builtins.str = 'nearest', align_corners: _builtins.bool = False, align_mode: _builtins.int = 0, data_format: _builtins.str | None = None, recompute_scale_factor: _builtins.bool | None = None, antialias: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Sequences, images or volumes resized to `size`, or by `scale_factor`.\n\n`align_corners` lines up the centres of the outermost pixels, and not their edges. Without it,\n`align_mode=1` makes the linear modes line up the first pixels alone. `recompute_scale_factor`\nspaces the samples by the rounded size. `antialias` widens the filter when shrinking.'
def kl_div(input: Tensor, label: Tensor = ..., reduction: _builtins.str = 'mean', log_target: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`label * (log(label) - input)`. "batchmean" divides the sum by the first size.'
def l1_loss(input: Tensor, label: Tensor = ..., reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The absolute error.'
def label_smooth(label: Tensor = ..., prior_dist: Tensor | None = None, epsilon: _builtins.float = 0.1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`label` with the share `epsilon` given to `prior_dist`, or to all classes alike.'
def layer_norm(x: Tensor = ..., normalized_shape: Any = ..., weight: Tensor | None = None, bias: Tensor | None = None, epsilon: _builtins.float = 1e-05, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Gives the trailing axes of `normalized_shape` zero mean and unit variance.'
def leaky_relu(x: Tensor = ..., negative_slope: _builtins.float = 0.01, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` above zero, and `negative_slope * x` elsewhere.'
def leaky_relu_(x: Tensor = ..., negative_slope: _builtins.float = 0.01, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`leaky_relu`, written over its first argument, which is returned.'
from oarlock.nn.functional.common import linear as linear
def local_response_norm(x: Tensor = ..., size: _builtins.int = ..., alpha: _builtins.float = 0.0001, beta: _builtins.float = 0.75, k: _builtins.float = 1.0, data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x / (k + alpha * m) ** beta`, where m is the mean square of `size` neighbouring channels.'
def log_loss(input: Tensor, label: Tensor = ..., epsilon: _builtins.float = 0.0001, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The binary cross-entropy of each probability, with `epsilon` added under the logarithms.'
def log_sigmoid(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(sigmoid(x))` without overflow.'
def log_softmax(x: Tensor = ..., axis: _builtins.int = -1, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(softmax(x))` without underflow.'
def logsigmoid(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(sigmoid(x))` without overflow.'
def lp_pool1d(x: Tensor = ..., norm_type: _builtins.float = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, ceil_mode: _builtins.bool = False, data_format: _builtins.str = 'NCL', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sum(x ** p) ** (1 / p)` over each window, where p is `norm_type`.'
def lp_pool2d(x: Tensor = ..., norm_type: _builtins.float = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, ceil_mode: _builtins.bool = False, data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`sum(x ** p) ** (1 / p)` over each window, where p is `norm_type`.'
def margin_cross_entropy(logits: Tensor, label: Tensor = ..., margin1: _builtins.float = 1.0, margin2: _builtins.float = 0.5, margin3: _builtins.float = 0.0, scale: _builtins.float = 64.0, group: Any = None, return_softmax: _builtins.bool = False, reduction: _builtins.str | None = 'mean', **kwargs: Any) -> Any:
    "The cross-entropy of `scale` times cosines, as in ArcFace.\n\nThe label's cosine, of the angle a, is replaced by `cos(margin1 * a + margin2) - margin3`."
def margin_ranking_loss(input: Tensor, other: Tensor, label: Tensor = ..., margin: _builtins.float = 0.0, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`max(0, margin - label * (input - other))`.'
def max_pool1d(x: Tensor = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, return_mask: _builtins.bool = False, ceil_mode: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'The maximum of each window of a batch of sequences.'
def max_pool2d(x: Tensor = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, return_mask: _builtins.bool = False, ceil_mode: _builtins.bool = False, data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'The maximum of each window of a batch of images.'
def max_pool3d(x: Tensor = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, return_mask: _builtins.bool = False, ceil_mode: _builtins.bool = False, data_format: _builtins.str = 'NCDHW', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'The maximum of each window of a batch of volumes.'
def max_unpool1d(x: Tensor = ..., indices: Tensor = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, data_format: _builtins.str = 'NCL', output_size: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zeros, with `x` at the `indices` that `max_pool1d` gave.'
def max_unpool2d(x: Tensor = ..., indices: Tensor = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, data_format: _builtins.str = 'NCHW', output_size: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zeros, with `x` at the `indices` that `max_pool2d` gave.'
def max_unpool3d(x: Tensor = ..., indices: Tensor = ..., kernel_size: Any = ..., stride: Any = None, padding: Any = 0, data_format: _builtins.str = 'NCDHW', output_size: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Zeros, with `x` at the `indices` that `max_pool3d` gave.'
def maxout(x: Tensor = ..., groups: _builtins.int = ..., axis: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The largest of each `groups` neighbouring channels.'
def mish(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * tanh(softplus(x))`.'
def moe_permute(hidden_states: Tensor, scale: Tensor | None, expert_routemap_topk: Tensor, expert_prob_topk: Tensor, num_experts: _builtins.int, tokens_per_expert: Sequence[_builtins.int], padding_alignment: _builtins.int, do_gather: _builtins.bool = True, using_ue8m0_scale: _builtins.bool = False, return_expert_indices: _builtins.bool = False, override_buffer_size: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor | None, ...]:
    "The tokens in a block for each expert, padded with zeros to `padding_alignment` rows.\n\nGives those rows (None without `do_gather`); the row of each token and expert, or -1; the rows'\nprobabilities; their `scale`, in whatever format; and on request their experts."
def moe_unpermute(hidden_states_unzipped: Tensor, zipped_expertwise_rowmap: Tensor, expert_routemap_topk: Tensor, token_prob_unzipped: Tensor, total_zipped_tokens: _builtins.int, num_experts: _builtins.int, using_mix_precision: _builtins.bool = True, using_weighted_combine: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    "The sum of each token's rows from `moe_permute`, weighted if asked, and its probabilities."
def mse_loss(input: Tensor, label: Tensor = ..., reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The squared error.'
def multi_label_margin_loss(input: Tensor, label: Tensor = ..., reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The hinge loss of each right class against each other one. A row of labels ends at -1.'
def multi_label_soft_margin_loss(input: Tensor, label: Tensor = ..., weight: Tensor | None = None, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The binary cross-entropy of logits, averaged over the last axis.'
def multi_margin_loss(input: Tensor, label: Tensor = ..., p: _builtins.int = 1, margin: _builtins.float = 1.0, weight: Tensor | None = None, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The mean over classes of `max(0, margin - input[label] + input) ** p`, but for the label.'
def nll_loss(input: Tensor, label: Tensor = ..., weight: Tensor | None = None, ignore_index: _builtins.int = -100, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Minus the log-probability of each label, for an input of shape [N, C, ...].'
def normalize(x: Tensor = ..., p: _builtins.float = 2, axis: _builtins.int = 1, epsilon: _builtins.float = 1e-12, out: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` over its `p`-norm along `axis`, or over `epsilon` if that is larger.'
def npair_loss(anchor: Tensor, positive: Tensor, labels: Tensor, l2_reg: _builtins.float = 0.002, **kwargs: Any) -> Tensor:
    "The cross-entropy of each anchor's products with all positives, and a penalty on norms."
def one_hot(x: Tensor = ..., num_classes: Any = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'float32 rows with a one at each class number. -1 classes means as many as `x` needs.'
def pad(x: Tensor = ..., pad: Any = ..., mode: _builtins.str = 'constant', value: Any = 0.0, data_format: _builtins.str | None = None, pad_from_left_axis: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` with margins, which `pad` gives as pairs of before and after; a negative one crops.\n\nWith one pair for each spatial axis, they go from the last of those to the first. A constant\nmay also pad the last few axes, from the last one on, or all, in the order `pad_from_left_axis`.'
def pairwise_distance(x: Tensor = ..., y: Tensor = ..., p: _builtins.float = 2.0, epsilon: _builtins.float = 1e-06, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The p-norm of `x - y + epsilon` along the last axis.'
def pdist(x: Tensor = ..., p: _builtins.float = 2.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The distance between each row of a matrix and each later one, as a vector.'
def pixel_shuffle(x: Tensor = ..., upscale_factor: _builtins.int = ..., data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Images that are `upscale_factor` times as high and wide, made from groups of channels.'
def pixel_unshuffle(x: Tensor = ..., downscale_factor: _builtins.int = ..., data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Undoes `pixel_shuffle`.'
def poisson_nll_loss(input: Tensor, label: Tensor = ..., log_input: _builtins.bool = True, full: _builtins.bool = False, epsilon: _builtins.float = 1e-08, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "Minus the log-likelihood of counts under a rate. `full` adds Stirling's log(label!)."
def prelu(x: Tensor = ..., weight: Tensor = ..., data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`leaky_relu` with one learnt slope, or one for each channel.'
from oarlock.nn.functional.activation import relu as relu
def relu6(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` clipped to [0, 6].'
def relu_(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`relu`, written over its first argument, which is returned.'
def rms_norm(input: Tensor, normalized_shape: Any, weight: Tensor | None = None, eps: _builtins.float = 1e-05, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    "`input` over the root mean square of its trailing axes, and each row's reciprocal of that."
def rnnt_loss(input: Tensor, label: Tensor = ..., input_lengths: Tensor = ..., label_lengths: Tensor = ..., blank: _builtins.int = 0, fastemit_lambda: _builtins.float = 0.001, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The transducer loss of log-probabilities [batch, time, labels + 1, classes].\n\n`fastemit_lambda` adds that share to the gradient of emitting a label.'
def rrelu(x: Tensor = ..., lower: _builtins.float = 0.125, upper: _builtins.float = 0.3333333333333333, training: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`leaky_relu` with slopes drawn from [lower, upper) in training, and their mean otherwise.'
def scaled_dot_product_attention(query: Tensor, key: Tensor, value: Tensor = ..., attn_mask: Tensor | None = None, dropout_p: _builtins.float = 0.0, is_causal: _builtins.bool = False, training: _builtins.bool = True, backend: _builtins.str | None = None, scale: _builtins.float | None = None, enable_gqa: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`softmax(scale * query @ key.T + attn_mask) @ value` on [batch, length, heads, depth].\n\nThe mask broadcasts to [batch, heads, queries, keys]; a bool one marks what may be seen, and a\nquery that may see nothing gives zeros. With `enable_gqa`, groups of query heads may share a\nhead of keys. `backend` has no effect.'
def sdp_kernel(enable_math: _builtins.bool = False, enable_flash: _builtins.bool = True, enable_mem_efficient: _builtins.bool = True, **kwargs: Any) -> Iterator[None]:
    'Only tunes speed on Paddle, and has no effect.'
def selu(x: Tensor = ..., scale: _builtins.float = 1.0507009873554805, alpha: _builtins.float = 1.6732632423543772, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`scale * elu(x, alpha)`.'
def sequence_mask(x: Tensor = ..., maxlen: Any = None, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'For each length in `x`, that many ones and then zeros up to `maxlen`, or to the longest.'
def sigmoid(x: Tensor = ..., name: _builtins.str | None = None, *, out: Tensor | None = None, **kwargs: Any) -> Tensor:
    '1 / (1 + exp(-x)).'
def sigmoid_focal_loss(logit: Tensor, label: Tensor = ..., normalizer: Tensor | None = None, alpha: _builtins.float = 0.25, gamma: _builtins.float = 2.0, reduction: _builtins.str = 'sum', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Binary cross-entropy, scaled down by `(1 - p) ** gamma` where the label has probability p.'
def silu(x: Tensor = ..., inplace: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * sigmoid(x)`.'
def smooth_l1_loss(input: Tensor, label: Tensor = ..., reduction: _builtins.str = 'mean', delta: _builtins.float = 1.0, is_huber: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Quadratic within `delta` and linear beyond, with slope `delta` if `is_huber`, or else 1.'
def soft_margin_loss(input: Tensor, label: Tensor = ..., reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(1 + exp(-label * input))`, for labels of 1 and -1.'
def softmax(x: Tensor = ..., axis: _builtins.int = -1, dtype: Any = None, name: _builtins.str | None = None, *, out: Tensor | None = None, **kwargs: Any) -> Tensor:
    '`exp(x)`, scaled to sum to one along `axis`. `x` is first cast to `dtype`.'
def softmax_(x: Tensor = ..., axis: _builtins.int = -1, dtype: Any = None, name: _builtins.str | None = None, *, out: Tensor | None = None, **kwargs: Any) -> Tensor:
    '`softmax`, written over its first argument, which is returned.'
def softmax_with_cross_entropy(logits: Tensor, label: Tensor = ..., soft_label: _builtins.bool = False, ignore_index: _builtins.int = -100, numeric_stable_mode: _builtins.bool = True, return_softmax: _builtins.bool = False, axis: _builtins.int = -1, **kwargs: Any) -> Any:
    'The unreduced `cross_entropy`, with size 1 at `axis`. It is always computed stably.'
def softplus(x: Tensor = ..., beta: _builtins.float = 1, threshold: _builtins.float = 20, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(1 + exp(beta * x)) / beta`, and `x` where `beta * x` exceeds the threshold.'
def softshrink(x: Tensor = ..., threshold: _builtins.float = 0.5, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` moved towards zero by at most `threshold`.'
def softsign(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x / (1 + |x|)`.'
def sparse_attention(query: Tensor, key: Tensor, value: Tensor = ..., sparse_csr_offset: Tensor = ..., sparse_csr_columns: Tensor = ..., key_padding_mask: Tensor | None = None, attn_mask: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "`sparse.nn.functional.attention`, with each head's pattern as [batch, heads, n] tensors."
def square_error_cost(input: Tensor, label: Tensor = ..., **kwargs: Any) -> Tensor:
    '`(input - label) ** 2`.'
def swiglu(x: Tensor = ..., y: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`silu(x) * y`. Without `y`, the two are the halves of the last axis.'
def swish(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x * sigmoid(x)`.'
def tanh(x: Tensor = ..., name: _builtins.str | None = None, *, out: Tensor | None = None, **kwargs: Any) -> Tensor:
    'The hyperbolic tangent.'
def tanh_(x: Tensor = ..., name: _builtins.str | None = None, *, out: Tensor | None = None, **kwargs: Any) -> Tensor:
    '`tanh`, written over its first argument, which is returned.'
def tanhshrink(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x - tanh(x)`.'
def temporal_shift(x: Tensor = ..., seg_num: _builtins.int = ..., shift_ratio: _builtins.float = 0.25, name: _builtins.str | None = None, data_format: _builtins.str = 'NCHW', **kwargs: Any) -> Tensor:
    'Clips of `seg_num` frames, with a share of the channels delayed and as many advanced.'
def thresholded_relu(x: Tensor = ..., threshold: _builtins.float = 1.0, value: _builtins.float = 0.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`x` above the threshold, and `value` elsewhere.'
def thresholded_relu_(x: Tensor = ..., threshold: _builtins.float = 1.0, value: _builtins.float = 0.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`thresholded_relu`, written over its first argument, which is returned.'
def triplet_margin_loss(input: Tensor, positive: Tensor, negative: Tensor, margin: _builtins.float = 1.0, p: _builtins.float = 2, epsilon: _builtins.float = 1e-06, swap: _builtins.bool = False, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`triplet_margin_with_distance_loss` in the p-norm.'
def triplet_margin_with_distance_loss(input: Tensor, positive: Tensor, negative: Tensor, distance_function: Callable[[Tensor, Tensor], Tensor] | None = None, margin: _builtins.float = 1.0, swap: _builtins.bool = False, reduction: _builtins.str = 'mean', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'How far the negative is from being `margin` farther from `input` than the positive is.\n\nWith `swap`, its distance from the positive counts instead where that is smaller.'
def unfold(x: Tensor = ..., kernel_sizes: Any = ..., strides: Any = 1, paddings: Any = 0, dilations: Any = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The windows of images, as the columns of [N, C * window's elements, positions].\n\nFour paddings are the top, left, bottom and right."
def upsample(x: Tensor = ..., size: Any = None, scale_factor: Any = None, mode: _builtins.str = 'nearest', align_corners: _builtins.bool = False, align_mode: _builtins.int = 0, data_format: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Another name of `interpolate`.'
def zeropad2d(x: Tensor = ..., padding: Any = ..., data_format: _builtins.str = 'NCHW', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Images with zeros to the left, right, top and bottom.'
activation: Any
common: Any
conv: Any
distance: Any
extension: Any
flash_attention: Any
input: Any
loss: Any
norm: Any
pooling: Any
sdpa: Any
transformer: Any
vision: Any
