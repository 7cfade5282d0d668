"""Paddle 2's ops as Paddle 3's.

A row is `old name: new name, operands, renamed attributes > results`. An operand is the first of
its choices `A|B|c` that the op has, be it a slot or an attribute; `-` is none. A star marks a slot
with a list of tensors. `new=old` renames an attribute, and `name!` sets one to True.
"""

import functools
from dataclasses import dataclass
from typing import Any

from oarlock._convert.reading import layers, tensors
from oarlock._formats.programs import Operation

_STARTS = "StartsTensor|*StartsTensorList|starts EndsTensor|*EndsTensorList|ends"
_VALUES = "values|fp32_values|fp64_values|int32_values|int64_values|bool_values|fp16_values"
_NORM = "X Mean Variance Scale Bias data_format=data_layout > Y"
_RESIZE = "X OutSize *SizeTensor Scale data_format=data_layout"
_FROM_BOXES = "BBoxes Scores RoisNum > Out Index NmsRoisNum"
_ARITHMETIC = {"add": "add", "sub": "subtract", "mul": "multiply", "div": "divide"}
_ARITHMETIC |= {"floordiv": "floor_divide", "mod": "remainder", "pow": "elementwise_pow"}
_ARITHMETIC |= {"max": "maximum", "min": "minimum"}

_ROWS = f"""
addmm: addmm Input X Y alpha=Alpha beta=Beta > Out
affine_channel: affine_channel X Scale Bias data_format=data_layout > Out
affine_grid: affine_grid Theta OutputShape|output_shape > Output
arg_max: argmax X axis > Out
arg_min: argmin X axis > Out
argsort: argsort X > Out Indices
assign: assign X > Out
assign_value: assign_value values={_VALUES} > Out
atan2: atan2 X1 X2 > Out
batch_norm: batch_norm {_NORM}
box_coder: box_coder PriorBox PriorBoxVar TargetBox > OutputBox
brelu: hardtanh X > Out
broadcast_tensors: broadcast_tensors *X > *Out
cast: cast X dtype=out_dtype > Out
clip: clip X Min|min Max|max > Out
concat: concat *X AxisTensor|axis > Out
cross: cross X Y axis=dim > Out
cumprod: cumprod X > Out
cumsum: cumsum X axis > Out
deformable_conv: deformable_conv Input Offset Filter Mask > Output
deformable_conv_v1: deformable_conv Input Offset Filter - > Output
diag_v2: diag X > Out
diagonal: diagonal Input > Out
distribute_fpn_proposals: distribute_fpn_proposals FpnRois RoisNum \
> *MultiFpnRois *MultiLevelRoIsNum RestoreIndex
dropout: dropout X - dropout_prob mode=dropout_implementation > Out
einsum: einsum *Operands > Out
expand: tile X ExpandTimes|*expand_times_tensor|expand_times > Out
expand_as_v2: expand_as X Y > Out
expand_v2: expand X Shape|*expand_shapes_tensor|shape > Out
eye: eye num_rows num_columns > Out
fill_any_like: full_like X value > Out
fill_constant: full ShapeTensor|*ShapeTensorList|shape ValueTensor|value > Out
fill_constant_batch_size_like: full_batch_size_like Input > Out
flatten_contiguous_range: flatten X > Out
frobenius_norm: frobenius_norm X dim > Out
gather: gather X Index Axis|axis > Out
gather_nd: gather_nd X Index > Out
gaussian_random: gaussian ShapeTensor|*ShapeTensorList|shape > Out
generate_proposals_v2: generate_proposals Scores BboxDeltas ImShape Anchors Variances \
pre_nms_top_n=pre_nms_topN post_nms_top_n=post_nms_topN > RpnRois RpnRoiProbs RpnRoisNum
grid_sampler: grid_sample X Grid > Output
group_norm: group_norm X Scale Bias data_format=data_layout > Y
hard_shrink: hardshrink X > Out
hard_sigmoid: hardsigmoid X > Out
hard_swish: hardswish X > Out
increment: increment X > Out
index_put: index_put x *indices value > out
index_sample: index_sample X Index > Out
index_select: index_select X Index axis=dim > Out
instance_norm: instance_norm X Scale Bias > Y
isfinite_v2: isfinite X > Out
isinf_v2: isinf X > Out
isnan_v2: isnan X > Out
layer_norm: layer_norm X Scale Bias > Y
leaky_relu: leaky_relu X negative_slope=alpha > Out
lerp: lerp X Y Weight > Out
linspace: linspace Start Stop Num > Out
lod_array_length: array_length X > Out
logit: logit X > Out
logsigmoid: logsigmoid X > Out
logsumexp: logsumexp X > Out
lookup_table: embedding Ids W squeeze! > Out
lookup_table_v2: embedding Ids W > Out
masked_select: masked_select X Mask > Y
matmul: matmul X Y transpose_x=transpose_X transpose_y=transpose_Y > Out
matmul_v2: matmul X Y transpose_x=trans_x transpose_y=trans_y > Out
matrix_nms: matrix_nms BBoxes Scores > Out Index RoisNum
max_pool2d_with_index: max_pool2d_with_index X ksize > Out Mask
max_pool3d_with_index: max_pool3d_with_index X ksize > Out Mask
mean: mean X > Out
meshgrid: meshgrid *X > *Out
mish: mish X > Out
mul: mul X Y > Out
multiclass_nms3: multiclass_nms3 {_FROM_BOXES}
mv: mv X Vec > Out
nms: nms Boxes threshold=iou_threshold > KeepBoxesIdxs
one_hot_v2: one_hot X depth_tensor|depth > Out
p_norm: p_norm X > Out
pad: pad X pad_value > Out
pad2d: pad3d X Paddings|paddings > Out
pad3d: pad3d X Paddings|paddings pad_value=value > Out
pool2d: pool2d X ksize > Out
pool3d: pool3d X ksize > Out
pow: pow X FactorTensor|factor > Out
prelu: prelu X Alpha > Out
prior_box: prior_box Input Image > Boxes Variances
put_along_axis: put_along_axis Input Index Value \
axis=Axis reduce=Reduce include_self=Include_self > Result
range: arange Start End Step > Out
read_from_array: array_read X I > Out
repeat_interleave: repeat_interleave X RepeatsTensor|Repeats axis=dim > Out
reshape2: reshape X *ShapeTensor|Shape|shape > Out
rnn: rnn Input *PreState *WeightList SequenceLength - > Out DropoutState *State
roi_align: roi_align X ROIs RoisNum > Out
roi_pool: roi_pool X ROIs RoisNum > Out
roll: roll X ShiftsTensor|shifts > Out
scale: scale X ScaleTensor|scale > Out
scatter: scatter X Ids Updates > Out
scatter_nd_add: scatter_nd_add X Index Updates > Out
searchsorted: searchsorted SortedSequence Values > Out
sequence_mask: sequence_mask X MaxLenTensor|maxlen > Y
set_value: set_value_with_tensor Input ValueTensor {_STARTS} *StepsTensorList|steps \
values={_VALUES} > Out
shape: shape Input > Out
share_data: share_data X > Out
size: numel Input > Out
slice: slice Input {_STARTS} > Out
softshrink: softshrink X threshold=lambda > Out
split: split X *SectionsTensorList|sections AxisTensor|axis > *Out
squeeze2: squeeze X axes > Out
stack: stack *X > Y
stanh: stanh X > Out
strided_slice: strided_slice Input {_STARTS} StridesTensor|*StridesTensorList|strides > Out
sum: add_n *X > Out
swish: swish X > Out
sync_batch_norm: batch_norm {_NORM}
take_along_axis: take_along_axis Input Index axis=Axis > Result
tanh_shrink: tanh_shrink X > Out
tensor_array_to_tensor: array_to_tensor X > Out
tile: tile X RepeatTimes|*repeat_times_tensor|repeat_times > Out
top_k: topk X K|k > Out Indices
top_k_v2: topk X K|k > Out Indices
transpose2: transpose X perm=axis > Out
tril_triu: tril_triu X > Out
unbind: unbind X > *Out
unfold: unfold X > Y
uniform_random: uniform ShapeTensor|*ShapeTensorList|shape min max > Out
unique: unique X > Out Indices Index Counts
unsqueeze2: unsqueeze X AxesTensor|*AxesTensorList|axes > Out
unstack: unstack X > *Y
where: where Condition X Y > Out
where_index: nonzero Condition > Out
write_to_array: array_write Out X I > Out
yolo_box: yolo_box X ImgSize > Boxes Scores
"""

ROWS = {
    **{name: f"{name} X > Out" for name in f"{tensors.UNARY} {layers.UNARY}".split()},
    **{name: f"{name} X Y > Out" for name in tensors.BINARY.split()},
    **{f"elementwise_{old}": f"{new} X Y > Out" for old, new in _ARITHMETIC.items()},
    **{
        f"reduce_{name}": f"{name} X AxisTensor|*AxisTensorList|dim keepdim=keep_dim "
        "dtype=out_dtype > Out"
        for name in ("all", "amax", "amin", "any", "max", "mean", "min", "prod", "sum")
    },
    **{name: f"{name} Input Filter > Output" for name in layers.OPS if name[-6:-2] == "conv"},
    **{
        name: f"{name} Input Filter output_size > Output"
        for name in layers.OPS
        if name.endswith("transpose")
    },
    **{name: f"{name} {_RESIZE} by_size! > Out" for name in layers.INTERPOLATIONS},
    **{f"{name}_v2": f"{name} {_RESIZE} > Out" for name in layers.INTERPOLATIONS},
    **dict(row.split(": ") for row in _ROWS.strip().splitlines()),
}


@dataclass
class Given:
    """An operand that the op holds as an attribute."""

    value: Any


@functools.cache
def _parsed(old: str) -> tuple[str, list[str], list[str]]:
    (name, *words), results = (part.split() for part in ROWS[old].split(">"))
    return name, words, results


def modern(op: Operation) -> Operation:
    """The op with operands and results in order. Each is an id, a list of ids, or None."""
    name, words, results = _parsed(op.name)
    operands, attrs = [], dict(op.attrs)
    for word in words:
        new, renames, choices = word.partition("=")
        if word.endswith("!"):
            attrs[word[:-1]] = True
        elif not renames:
            operands.append(_operand(op, word))
        elif found := [op.attrs[old] for old in choices.split("|") if op.attrs.get(old, []) != []]:
            attrs[new] = found[0]
    return Operation(name, operands, [_slot(op.outputs, word) for word in results], attrs)


def _slot(slots: dict[str, list[str]], word: str) -> Any:
    found = slots.get(word.lstrip("*"))
    return None if not found else found if word[0] == "*" or len(found) > 1 else found[0]


def _operand(op: Operation, choices: str) -> Any:
    for word in choices.split("|"):
        if (found := _slot(op.outputs if word == "Out" else op.inputs, word)) is not None:
            return found
        if word in op.attrs:
            return Given(op.attrs[word])
    return None
