"""Paddle 2's ops, by the operands and results that they have as ops of Paddle 3.

A row is `names: words > results`, and the results are `Out` unless it says. A name `old=new` is
another op in Paddle 3. Each word is one of:

| Word | Meaning |
|---|---|
| `A|*B|c` | An operand: the first of these that the op has, slot or attribute. `*` is a list |
| `-` | No operand |
| `new=old` | An attribute under another name. `old` may be a choice too |
| `name!` | An attribute that is True |
| `~name` | A slot or an attribute that is idle |
"""

_SHAPE = "ShapeTensor|*ShapeTensorList|shape"
_STARTS = "StartsTensor|*StartsTensorList|starts EndsTensor|*EndsTensorList|ends"
_VALUES = "values|fp32_values|fp64_values|int32_values|int64_values|bool_values|fp16_values"
_RESIZE = "X OutSize *SizeTensor Scale data_format=data_layout"
_PROPOSALS = """Anchors Variances pre_nms_top_n=pre_nms_topN post_nms_top_n=post_nms_topN
    > RpnRois RpnRoiProbs RpnRoisNum"""
_CONTEXT = "context_length=contextLength context_start=contextStart context_stride=contextStride"
_TABLE = """~is_sparse ~is_distributed ~remote_prefetch ~trainer_id ~height_sections ~epmap
    ~table_names ~entry ~entry_config ~table_class ~slot ~grad_inplace"""

ROWS = f"""
abs acos acosh add_position_encoding angle as_complex as_real asin asinh assign atan atanh bernoulli
    bitwise_not ceil celu channel_shuffle cholesky clip_by_norm conj cos cosh cumprod digamma
    eigvals elu erf erfinv exp expm1 fft_c2c fft_c2r fft_r2c fill_diagonal flatten2 flip floor frame
    fused_softmax_mask_upper_triangle fused_softplus fused_transpose gelu gumbel_softmax
    identity_loss imag increment is_empty l1_norm lgamma lod_array_length log log10 log1p log2
    log_softmax logcumsumexp logical_not logit logsigmoid logsumexp matrix_power maxout memcpy
    memcpy_d2h memcpy_h2d mish nanmedian overlap_add p_norm pixel_shuffle pixel_unshuffle poisson
    real reciprocal relu relu6 renorm round rsqrt self_dp_attention selu sequence_enumerate
    sequence_erase sequence_pool sequence_reshape sequence_softmax shard_index share_data
    shuffle_channel sigmoid sign silu sin sinh soft_relu softmax softplus softsign sqrt square
    squared_l2_norm stanh swish tan tanh tanh_shrink temporal_shift thresholded_relu tril_triu trunc
    brelu=hardtanh diag_v2=diag fill_zeros_like2=zeros_like fill_zeros_like=zeros_like
    flatten=flatten2 flatten_contiguous_range=flatten hard_shrink=hardshrink
    hard_sigmoid=hardsigmoid hard_swish=hardswish isfinite_v2=isfinite isinf_v2=isinf isnan_v2=isnan
    mean=mean_all tensor_array_to_tensor=array_to_tensor uniform_random_inplace=uniform_inplace: X
bitwise_and bitwise_or bitwise_xor bmm cholesky_solve complex dist dot equal equal_all
    fill_diagonal_tensor fused_elementwise_add fused_elementwise_div fused_elementwise_mul
    fused_elementwise_sub greater_equal greater_than im2sequence iou_similarity kron less_equal
    less_than lod_reset logical_and logical_or logical_xor not_equal sequence_expand
    sequence_expand_as solve triangular_solve elementwise_add=add elementwise_div=divide
    elementwise_floordiv=floor_divide elementwise_fmax=fmax elementwise_fmin=fmin
    elementwise_heaviside=heaviside elementwise_max=maximum elementwise_min=minimum
    elementwise_mod=remainder elementwise_mul=multiply elementwise_pow elementwise_sub=subtract
    expand_as_v2=expand_as grad_add=add minus=subtract mul=matmul_with_flatten: X Y
diag_embed diagonal shape trace uniform_random_batch_size_like determinant=det
    fill_constant_batch_size_like=full_batch_size_like size=numel slogdeterminant=slogdet: Input
gammaln i0 i0e i1 i1e lp_pool2d polygamma rint standard_gamma std var variance gaussian_inplace
    npu_identity: x > out
bitwise_left_shift bitwise_right_shift copysign gammaincc nextafter swiglu trunc_divide: x y > out
as_strided shape64 tensor_unfold view_dtype view_shape: input > out
randperm: > Out
tril_indices triu_indices full_int_array: > out
einsum: *Operands > Out *InnerCache *XShape
multi_dot fusion_seqpool_concat fusion_transpose_flatten_concat partial_concat partial_sum
    sequence_concat sum=add_n: *X
broadcast_tensors meshgrid: *X > *Out
fold sequence_reverse unfold: X > Y
argsort kthvalue mode: X > Out Indices
cummax cummin: x > out indices

accuracy: Out Indices Label > Accuracy Correct Total
addmm baddbmm: Input X Y alpha=Alpha beta=Beta
affine_channel: X Scale Bias
affine_grid: Theta OutputShape|output_shape > Output
allclose isclose: Input Other Rtol|rtol Atol|atol
anchor_generator: Input > Anchors Variances
arg_max=argmax arg_min=argmin cumsum reverse: X axis
assign_value: values={_VALUES}
atan2: X1 X2
batch_norm sync_batch_norm: X Mean Variance Scale Bias data_format=data_layout > Y
bce_loss: X Label
bilinear_tensor_product=bilinear: X Y Weight Bias
bincount: X Weights minlength
binomial: count prob > out
box_clip: Input ImInfo > Output
box_coder: PriorBox PriorBoxVar TargetBox > OutputBox
box_decoder_and_assign: PriorBox PriorBoxVar TargetBox BoxScore > DecodeBox OutputAssignBox
cast transfer_dtype=cast: X dtype=out_dtype ~in_dtype
clip: X Min|min Max|max
collect_fpn_proposals: *MultiLevelRois *MultiLevelScores *MultiLevelRoIsNum
    post_nms_topn=post_nms_topN > FpnRois RoisNum
concat: *X AxisTensor|axis
conv2d conv3d depthwise_conv2d fused_conv2d fused_conv3d: Input Filter Bias ResidualData > Output
conv2d_transpose=conv2d_transpose_bias conv2d_transpose_bias conv3d_transpose=conv2d_transpose_bias
    depthwise_conv2d_transpose=conv2d_transpose_bias: Input Filter Bias output_size > Output
crf_decoding: Emission Transition Label Length > ViterbiPath
crop crop_tensor=crop: X Shape|*ShapeTensor|shape Offsets|*OffsetsTensor|offsets Y
cross: X Y axis=dim
cross_entropy cross_entropy2=cross_entropy: X Label > Y
ctc_align: Input InputLength > Output OutputLength
deformable_conv deformable_conv_v1=deformable_conv: Input Offset Filter Mask > Output
density_prior_box prior_box: Input Image > Boxes Variances
depend: X *Dep
dequantize_abs_max fake_dequantize_max_abs: X Scale
dequantize_linear quantize_linear: X Scale ZeroPoint InAccum InState > Y
dequantize_log: X Dict
dirichlet: Alpha
distribute_fpn_proposals: FpnRois RoisNum > *MultiFpnRois *MultiLevelRoIsNum RestoreIndex
dropout: X Seed dropout_prob mode=dropout_implementation
eig eigh: X > Eigenvalues Eigenvectors
eigvalsh: X uplo=UPLO > Eigenvalues Eigenvectors
embedding_with_scaled_gradient: x weight > out
empty gaussian_random=gaussian randint: {_SHAPE}
expand=tile: X ExpandTimes|*expand_times_tensor|expand_times
expand_as=tile_as: X target_tensor
expand_v2=expand: X Shape|*expand_shapes_tensor|shape
exponential: X lam=lambda
eye: num_rows num_columns
fake_channel_wise_dequantize_max_abs: X *Scales
fake_channel_wise_quantize_abs_max fake_channel_wise_quantize_dequantize_abs_max
    fake_quantize_abs_max fake_quantize_dequantize_abs_max: X > Out OutScale
fake_quantize_dequantize_moving_average_abs_max fake_quantize_moving_average_abs_max
    fake_quantize_range_abs_max: X InScale InAccum InState ~Iter > Out OutScale
fc: Input W Bias
fill_any=fill fill_any_like=full_like: X value
fill_constant: {_SHAPE} ValueTensor|value
flash_attn: q k v fixed_seed_offset attn_mask > out
fractional_max_pool2d fractional_max_pool3d: x > out mask
frobenius_norm: X dim ~in_dtype ~out_dtype
fused_bias_act: x bias dequant_scales shift smooth > out
fused_bias_dropout_residual_layer_norm: X Residual Bias LnScale LnBias > Y
fused_bias_residual_layernorm: x bias residual norm_weight norm_bias
    > out residual_out mean variance
fused_embedding_eltwise_layernorm: *Ids *Embs Bias Scale
fused_fc_elementwise_layernorm: X W Y Bias0 Scale Bias1
fused_gemm_epilogue: X Y Bias
fused_matmul: X Y ResidualData ~alpha ~transpose_X ~transpose_Y
fused_rms_norm_quant rms_norm=fused_rms_norm_quant: x bias residual norm_weight norm_bias
    > out residual_out
fused_rotary_position_embedding: q k v sin cos position_ids > out_q out_k out_v
fused_softmax_mask: X Mask
fusion_gru: X H0 WeightX WeightH Bias > - - - - Hidden
fusion_lstm: X WeightX WeightH Bias H0 C0 > Hidden Cell
fusion_repeated_fc_relu: X *W *Bias > - Out
fusion_seqconv_eltadd_relu: X Filter Bias {_CONTEXT}
fusion_squared_mat_sub: X Y > - - - Out
gather: X Index Axis|axis
gather_nd index_sample: X Index
gather_tree: Ids Parents
generate_proposals=legacy_generate_proposals: Scores BboxDeltas ImInfo {_PROPOSALS}
generate_proposals_v2=generate_proposals: Scores BboxDeltas ImShape {_PROPOSALS}
graph_khop_sampler: Row Col_Ptr X Eids > Out_Src Out_Dst Sample_Index Reindex_X Out_Eids
graph_reindex=reindex_graph: X Neighbors Count HashTable_Value HashTable_Index
    > Reindex_Src Reindex_Dst Out_Nodes
graph_sample_neighbors: Row Col_Ptr X Eids Perm_Buffer > Out Out_Count Out_Eids
graph_send_recv=send_u_recv: X Src_index Dst_index Out_size|out_size
graph_send_ue_recv=send_ue_recv: X Y Src_index Dst_index Out_size|out_size
graph_send_uv=send_uv: x y src_index dst_index > out
grid_sampler=grid_sample: X Grid > Output
group_norm: X Scale Bias data_format=data_layout > Y
gru: Input H0 Weight Bias > - - - Hidden
gru_unit: Input HiddenPrev Weight Bias > Gate ResetHiddenPrev Hidden
hierarchical_sigmoid=hsigmoid_loss: X Label W Bias PathTable PathCode {_TABLE}
hinge_loss: Logits Labels > Loss
histogram: X Weight
huber_loss: X Y > Out Residual
index_add: X Index AddValue
index_put: x *indices value > out
index_select: X Index axis=dim
instance_norm layer_norm: X Scale Bias > Y
interp_antialias: x out_size *size_tensor scale_tensor > output
inverse polygon_box_transform: Input > Output
kldiv_loss: X Target > Loss
label_smooth: X PriorDist
leaky_relu: X negative_slope=alpha
lerp: X Y Weight
linear_v2: input weight bias > out
linspace logspace: Start Stop Num Base
log_loss: Predicted Labels > Loss
lookup_table=embedding: Ids W squeeze! {_TABLE}
lookup_table_v2=embedding: Ids W {_TABLE}
lrn: X
lstm: Input H0 C0 Weight Bias > Hidden Cell
lstsq: X Y rcond > Solution Residuals Rank SingularValues
lu: X pivot=pivots > Out Pivots Infos
lu_solve: b lu pivots > out
lu_unpack: X Pivots > Pmat L U
margin_cross_entropy: Logits Label > Softmax Loss
masked_fill: x mask value > out
masked_select: X Mask > Y
matmul=fused_matmul: X Y trans_x=transpose_X trans_y=transpose_Y matmul_alpha=alpha
matmul_v2=fused_matmul: X Y ResidualData
matrix_nms: BBoxes Scores > Out Index RoisNum
matrix_rank: X TolTensor|tol
matrix_rank_atol_rtol: x atol rtol > out
max_pool2d_with_index max_pool3d_with_index: X ksize > Out Mask
median: x AxisTensor|*AxisTensorList|axis > out medians
moving_average_abs_max_scale: X InAccum InState
multiclass_nms: BBoxes Scores
multiclass_nms2=multiclass_nms3 multiclass_nms3: BBoxes Scores RoisNum > Out Index NmsRoisNum
multihead_matmul: Input W Bias BiasQK
    transpose_q=transpose_Q transpose_k=transpose_K transpose_v=transpose_V
multinomial: X num_samples
multiplex: *X Ids
mv: X Vec
nansum: x AxisTensor|*AxisTensorList|axis > out
nearest_interp linear_interp bilinear_interp trilinear_interp bicubic_interp: {_RESIZE}
nearest_interp_v2=nearest_interp linear_interp_v2=linear_interp bilinear_interp_v2=bilinear_interp
    trilinear_interp_v2=trilinear_interp bicubic_interp_v2=bicubic_interp: {_RESIZE}
nll_loss: X Label Weight
nms: Boxes threshold=iou_threshold > KeepBoxesIdxs
norm: X > Out Norm
one_hot: X depth_tensor|depth squeeze! ~dtype
one_hot_v2=one_hot: X depth_tensor|depth ~dtype
pad: X pad_value
pad2d=pad3d: X Paddings|paddings
pad3d: X Paddings|paddings pad_value=value
pool2d pool3d: X ksize
pow: X FactorTensor|factor
prelu: X Alpha
print: In
psroi_pool roi_align roi_pool: X ROIs RoisNum
put_along_axis: Input Index Value axis=Axis reduce=Reduce include_self=Include_self > Result
qr: X > Q R
range=arange range_v2: Start End Step
read_from_array=array_read: X I ~X_W
reduce_all=all reduce_amax=amax reduce_amin=amin reduce_any=any reduce_max=max reduce_mean=mean
    reduce_min=min reduce_prod=prod reduce_sum=sum:
    X AxisTensor|*AxisTensorList|dim dtype=out_dtype ~in_dtype
reduce_as: x target > out
repeat_interleave: X RepeatsTensor|Repeats axis=dim
reshape reshape2=reshape: X *ShapeTensor|Shape|shape
retinanet_detection_output: *BBoxes *Scores *Anchors ImInfo
rnn: Input *PreState *WeightList SequenceLength - > Out DropoutState *State
roll: X ShiftsTensor|shifts
row_conv: X Filter
rrelu: X > Out Noise
scale: X ScaleTensor|scale BiasTensor|bias
scatter: X Ids Updates
scatter_nd_add: X Index Updates
searchsorted: SortedSequence Values
segment_pool: X SegmentIds
sequence_conv: X PaddingData Filter padding_trainable=paddingTrainable {_CONTEXT}
sequence_mask: X MaxLenTensor|maxlen > Y
sequence_pad: X PadValue > Out Length
sequence_slice: X Offset Length
sequence_unpad: X Length
set_value=set_value_with_tensor: Input ValueTensor {_STARTS} *StepsTensorList|steps
    values={_VALUES} ~dtype
sigmoid_cross_entropy_with_logits: X Label pos_weight
skip_layernorm: X Y Scale Bias
slice: Input {_STARTS}
slogdet_v2: x > sign logdet
softmax_with_cross_entropy=cross_entropy_with_softmax: Logits Label > Softmax Loss
softshrink: X threshold=lambda
spectral_norm: Weight U V
split: X *SectionsTensorList|sections AxisTensor|axis > *Out
squeeze squeeze2=squeeze: X axes
stack: *X > Y
stft: X Window
strided_slice: Input {_STARTS} StridesTensor|*StridesTensorList|strides
svd: X > U S VH
svdvals: x > s
take_along_axis: Input Index axis=Axis > Result
tile: X RepeatTimes|*repeat_times_tensor|repeat_times
top_k=topk top_k_v2=topk: X K|k > Out Indices
top_p_sampling: x ps threshold topp_seed > out ids
transpose transpose2=transpose: X perm=axis ~data_format
unbind: X > *Out
uniform_random=uniform: {_SHAPE} min max
unique: X > Out Indices Index Counts
unique_consecutive: X > Out Index Counts
unique_with_counts=unique: X > Out - Index Count
unpool unpool3d: X Indices output_size
unsqueeze unsqueeze2=unsqueeze: X AxesTensor|*AxesTensorList|axes
unstack: X > *Y
viterbi_decode: Input Transition Length > Scores Path
warpctc: Logits Label LogitsLength LabelLength > Loss
warprnnt: input label input_lengths label_lengths > loss
weighted_sample_neighbors: row colptr edge_weight input_nodes eids
    > out_neighbors out_count out_eids
where: Condition X Y
where_index=nonzero: Condition
write_to_array=array_write: Out X I
yolo_box: X ImgSize > Boxes Scores
yolov3_loss=yolo_loss: X GTBox GTLabel GTScore > Loss
"""
