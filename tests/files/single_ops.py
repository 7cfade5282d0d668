"""Models of one op that no public function of Paddle 3 makes: on sequences, boxes and levels.

    python single_ops.py write FOLDER

The original saves each in every format that it can, and records what its Predictor gives. Paddle
2.6 still has ops that 3.3 has dropped. Each also saves two samples as its optimizer leaves them.
"""

import multiprocessing
import os
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

rng = np.random.RandomState(0)
LOD = [0, 3, 4, 9]


class Cut(NamedTuple):
    rows: np.ndarray
    offsets: list


def floats(*shape, low=-1, high=1):
    return rng.uniform(low, high, shape).astype("float32")


def chances(*shape):
    return floats(*shape, low=0)


def ints(high, *shape):
    return rng.randint(0, high, shape).astype("int64")


def boxes(*shape):
    corner = floats(*shape, 2, low=0, high=20)
    return np.concatenate([corner, corner + floats(*shape, 2, low=4, high=20)], -1)


def steps(width, lod=LOD):
    return Cut(floats(lod[-1], width), lod)


def op(name, results="Out", **given):
    """A slot begins with a capital, and holds arrays. `Out*2` is a list; after `|` none is read."""

    def is_operand(x):
        return isinstance(x[0] if type(x) is list and x else x, np.ndarray | Cut)

    slots = {k: x if type(x) is list else [x] for k, x in given.items() if is_operand(x)}
    return name, results, slots, {k: x for k, x in given.items() if k not in slots}


def fused(name, results="Out", **given):
    return op(name, results, use_mkldnn=True, **given)


POOLS = "SUM", "AVERAGE", "SQRT", "MAX", "FIRST", "LAST"
WORDS, CONTEXT = Cut(ints(4, 9, 1), LOD), {"contextLength": 3, "contextStart": -1}
SEQUENCES = [
    *(op("sequence_pool", "Out | MaxIndex", X=steps(2), pooltype=kind) for kind in POOLS),
    op("sequence_pool", "Out | MaxIndex", X=steps(2, [0, 0, 2]), pooltype="MAX", pad_value=7.0),
    op("sequence_softmax", X=steps(1)),
    op("sequence_reverse", "Y", X=steps(2)),
    op("sequence_reshape", X=steps(4), new_dim=2),
    op("sequence_concat", X=[steps(2), steps(2, [0, 1, 3, 4])]),
    op("sequence_expand", X=floats(3, 2), Y=steps(1)),
    op("sequence_expand", X=steps(2, [0, 2, 3, 5]), Y=steps(1), ref_level=0),
    op("sequence_expand_as", X=floats(3, 2), Y=steps(1)),
    op("sequence_pad", "Out Length", X=steps(2), PadValue=floats(1)),
    op("sequence_pad", "Out Length", X=steps(2), PadValue=floats(2), padded_length=7),
    op("sequence_unpad", X=floats(2, 4, 3), Length=np.int64([3, 1])),
    op("sequence_slice", X=steps(2), Offset=np.int64([[1], [0], [2]]), Length=ints(1, 3, 1) + 1),
    op("sequence_erase", X=WORDS, tokens=[0, 2]),
    op("sequence_enumerate", X=WORDS, win_size=3, pad_value=9),
    op("sequence_conv", X=steps(2), Filter=floats(6, 4), **CONTEXT),
    op("row_conv", X=steps(2), Filter=floats(3, 2)),
    op("row_conv", X=floats(2, 5, 2), Filter=floats(3, 2)),
    op("im2sequence", X=floats(2, 2, 4, 5), kernels=[2, 3], strides=[2, 1], paddings=[1, 0, 0, 1]),
    op("lod_reset", X=floats(9, 2), target_lod=[0, 4, 9]),
    op("lod_reset", X=floats(9, 2), Y=steps(1)),
    op("ctc_align", "Output", Input=WORDS),
    op("ctc_align", "Output", Input=Cut(ints(1, 9, 1), LOD)),
    op("ctc_align", "Output OutputLength", Input=ints(3, 2, 6), InputLength=np.int64([[6], [4]])),
    op("fusion_seqpool_concat", X=[steps(2), steps(2)], pooltype="SQRT"),
    op(
        "fusion_seqconv_eltadd_relu",
        "Out | ColMat",
        **{"X": steps(2), "Filter": floats(6, 4), "Bias": floats(1, 4)} | CONTEXT,
    ),
]

LSTM, GRU = "Hidden Cell | BatchGate BatchCellPreAct", "Hidden | BatchGate BatchResetHiddenPrev"
STATES, TAGS = {"H0": floats(3, 2), "C0": floats(3, 2)}, {"Transition": floats(6, 4)}
RECURRENT = [
    op("lstm", LSTM, Input=steps(8), Weight=floats(2, 8), Bias=floats(1, 14)),
    op(
        "lstm",
        LSTM,
        **{"Input": steps(8), "Weight": floats(2, 8), "Bias": floats(1, 8)} | STATES,
        **{"use_peepholes": False, "is_reverse": True, "cell_activation": "relu"},
    ),
    op("gru", f"{GRU} BatchHidden", Input=steps(6), Weight=floats(2, 6), Bias=floats(1, 6)),
    op(
        "gru",
        f"{GRU} BatchHidden",
        **{"Input": steps(6), "Weight": floats(2, 6), "H0": floats(3, 2)},
        **{"is_reverse": True, "origin_mode": True, "activation": "relu"},
    ),
    op(
        "gru_unit",
        "Gate ResetHiddenPrev Hidden",
        **{"Input": floats(3, 6), "HiddenPrev": floats(3, 2), "Weight": floats(2, 6)},
    ),
    op(
        "fusion_gru",
        "Hidden | ReorderedH0 XX BatchedInput BatchedOut",
        **{"X": steps(3), "WeightX": floats(3, 6), "WeightH": floats(2, 6), "Bias": floats(1, 6)},
    ),
    op(
        "fusion_lstm",
        "Hidden Cell | XX BatchedInput BatchedHidden BatchedCell CheckedCell"
        " ReorderedH0 ReorderedC0",
        **{"X": steps(3), "WeightX": floats(3, 8), "WeightH": floats(2, 8), "Bias": floats(1, 14)},
        **STATES,
    ),
    op("crf_decoding", "ViterbiPath", Emission=steps(4), **TAGS),
    op("crf_decoding", "ViterbiPath", Emission=steps(4), Label=WORDS, **TAGS),
    op("crf_decoding", "ViterbiPath", Emission=floats(2, 5, 4), Length=np.int64([5, 2]), **TAGS),
]

MAP, IMAGE = floats(2, 4, 6, 7), floats(2, 3, 40, 50)
INFO, SPREAD = np.float32([[30, 36, 1], [32, 28, 2]]), [0.1, 0.1, 0.2, 0.2]
REGIONS, POOLED = Cut(boxes(5), [0, 2, 5]), {"pooled_height": 2, "pooled_width": 2}
CHOICE = {"score_threshold": 0.3, "nms_top_k": 6, "keep_top_k": 7}
PROPOSED = {"pre_nms_topN": 50, "post_nms_topN": 20, "nms_thresh": 0.7, "min_size": 0.1, "eta": 1.0}
HEAD = {"BboxDeltas": floats(2, 12, 6, 7), "Anchors": boxes(6, 7, 3)}
HEAD |= {"Variances": chances(6, 7, 3, 4)} | PROPOSED
TIES = np.float32([0, 1e-39, 0.5, 1])[ints(4, 2, 3, 6, 7)]
CLIPPED = {"BBoxes": np.float32(ints(4, 2, 20, 4)), "Scores": chances(2, 3, 20), "keep_top_k": 50}
CLIPPED |= {"score_threshold": 0.1, "nms_top_k": 50}  # many are flat or inside out
DETECTION = [
    op(
        "anchor_generator",
        "Anchors Variances",
        **{"Input": MAP, "anchor_sizes": [16.0, 40.0], "aspect_ratios": [0.5, 1.0, 2.0]},
        **{"variances": SPREAD, "stride": [8.0, 6.0]},
    ),
    op(
        "density_prior_box",
        "Boxes Variances",
        **{"Input": MAP, "Image": IMAGE, "variances": SPREAD, "densities": [2, 1]},
        **{"fixed_sizes": [8.0, 20.0], "fixed_ratios": [1.0, 2.0]},
    ),
    op("box_clip", "Output", Input=REGIONS, ImInfo=INFO),
    op("box_coder", "OutputBox", PriorBox=boxes(3), TargetBox=REGIONS, variance=SPREAD),
    op(
        "box_decoder_and_assign",
        "DecodeBox OutputAssignBox",
        **{"PriorBox": boxes(5), "PriorBoxVar": chances(4), "TargetBox": floats(5, 12)},
        **{"BoxScore": chances(5, 3), "box_clip": 0.2},
    ),
    op("iou_similarity", X=REGIONS, Y=boxes(3), box_normalized=False),
    op("polygon_box_transform", "Output", Input=MAP),
    op("multiclass_nms", BBoxes=boxes(2, 9), Scores=chances(2, 3, 9), **CHOICE),
    op("multiclass_nms", BBoxes=boxes(2, 9), Scores=chances(2, 3, 9) / 9, **CHOICE),
    op("multiclass_nms", BBoxes=Cut(boxes(9, 3), LOD), Scores=Cut(chances(9, 3), LOD), **CHOICE),
    *(
        op("multiclass_nms3", "Out Index NmsRoisNum", **CLIPPED, normalized=x)
        for x in (True, False)
    ),
    op("multiclass_nms2", "Out Index", BBoxes=boxes(2, 9), Scores=chances(2, 3, 9), **CHOICE),
    op(
        "retinanet_detection_output",
        **{"BBoxes": [floats(2, 8, 4), floats(2, 4, 4)], "Anchors": [boxes(8), boxes(4)]},
        **{"Scores": [chances(2, 8, 3), chances(2, 4, 3)], "ImInfo": INFO},
        **{"nms_threshold": 0.3, "nms_eta": 1.0} | CHOICE,
    ),
    op("generate_proposals", "RpnRois RpnRoiProbs", Scores=TIES, ImInfo=INFO, **HEAD),
    *(
        op(
            "generate_proposals_v2",
            "RpnRois RpnRoiProbs RpnRoisNum",
            **{"Scores": TIES, "ImShape": INFO[:, :2]} | HEAD | {"pre_nms_topN": count},
        )
        for count in (90, 200)
    ),
    op(
        "collect_fpn_proposals",
        "FpnRois",
        MultiLevelRois=[Cut(boxes(20), [0, 12, 20]), REGIONS],
        MultiLevelScores=[Cut(chances(20, 1).round(), [0, 12, 20]), Cut(chances(5, 1), [0, 2, 5])],
        post_nms_topN=14,
    ),
    op(
        "distribute_fpn_proposals",
        "MultiFpnRois*2 RestoreIndex",
        **{"FpnRois": REGIONS, "min_level": 2, "max_level": 3, "refer_level": 3, "refer_scale": 12},
    ),
    op("roi_align", X=MAP, ROIs=REGIONS, spatial_scale=0.2, **POOLED),
    op("roi_pool", "Out | Argmax", X=MAP, ROIs=REGIONS, spatial_scale=0.2, **POOLED),
    op("psroi_pool", X=floats(2, 8, 6, 7), ROIs=REGIONS, output_channels=2, **POOLED),
]

LIMIT, BOTH = np.float32([0.75]), "Out OutScale"
HALVES = np.float32(np.arange(-20, 20).reshape(4, 10) / 16)  # with 3 bits, some lie between levels
LEARNED = {"X": HALVES, "InScale": LIMIT, "is_test": True, "bit_length": 3}
LINEAR = {"Scale": chances(10), "ZeroPoint": np.zeros(10, "float32"), "quant_axis": 1}
LEVELS = np.int8(ints(255, 4, 10) - 127)
QUANTIZED = [
    *(
        case
        for rounding in ({"round_type": 0}, {"round_type": 1})
        for case in [
            op("fake_quantize_abs_max", BOTH, X=HALVES, **rounding),
            op("fake_quantize_dequantize_abs_max", BOTH, X=HALVES, bit_length=3, **rounding),
            op("fake_channel_wise_quantize_abs_max", BOTH, X=floats(4, 3, 2), **rounding),
            op("fake_quantize_moving_average_abs_max", "Out | OutScale", **LEARNED, **rounding),
            op("fake_quantize_range_abs_max", "Out | OutScale", **LEARNED, **rounding),
            op("quantize_linear", "Y", X=HALVES, **LINEAR, **rounding),
        ]
    ),
    op("fake_channel_wise_quantize_dequantize_abs_max", BOTH, X=floats(4, 3), quant_axis=1),
    op("fake_quantize_dequantize_moving_average_abs_max", "Out | OutScale", **LEARNED),
    op("moving_average_abs_max_scale", "Out | OutScale", X=HALVES, is_test=True),
    op("quantize_linear", "Y", X=HALVES, Scale=LIMIT, ZeroPoint=0 * LIMIT, quant_axis=-1),
    op("quantize_linear", "Y", X=HALVES, only_observer=True, **LINEAR),
    op("dequantize_linear", "Y", X=LEVELS, **LINEAR),
    op("dequantize_abs_max", X=LEVELS, Scale=LIMIT, max_range=127.0),
    op("dequantize_log", X=LEVELS, Dict=chances(128)),
    op("fake_dequantize_max_abs", X=HALVES, Scale=LIMIT, max_range=127.0),
    op("fake_channel_wise_dequantize_max_abs", X=HALVES, Scales=[chances(4)]),
    op(
        "fake_channel_wise_dequantize_max_abs",
        **{"X": HALVES, "Scales": [chances(10), LIMIT], "quant_bits": [8, 4]},
    ),
]

ACTIVATIONS = """relu relu6 leaky_relu gelu gelu_tanh gelu_erf hard_swish hard_sigmoid swish mish
    sigmoid tanh abs clip"""
CONV = {"Input": 4 * MAP, "Filter": floats(3, 4, 3, 3), "Bias": floats(3)}
FUSED = [
    *(
        fused("fused_conv2d", "Output", fuse_activation=name, fuse_alpha=a, fuse_beta=b, **CONV)
        for name in ACTIVATIONS.split()
        for a, b in [{"hard_swish": (1 / 6, 0.5), "relu6": (0.0, 6.0)}.get(name, (0.25, 0.5))]
    ),
    fused(
        "fused_conv2d",
        "Output",
        **CONV | {"ResidualData": floats(2, 3, 4, 5), "fuse_residual_connection": True},
        fuse_activation="relu",
    ),
    op("fc", Input=MAP, W=floats(42, 3), Bias=floats(3), in_num_col_dims=2, activation_type="relu"),
    op(
        "fusion_repeated_fc_relu",
        "Out | ReluOut",
        **{"X": floats(3, 4), "W": [floats(4, 5), floats(5, 2)]},
        Bias=[floats(1, 5), floats(1, 2)],
    ),
    op(
        "fusion_squared_mat_sub",
        "Out | SquaredX SquaredY SquaredXY",
        **{"X": floats(3, 4), "Y": floats(4, 2), "scalar": 0.5},
    ),
    op("self_dp_attention", X=floats(2, 5, 3, 2, 16), alpha=0.5, head_number=2),
]

IN_PADDLE_1 = [
    op("add_position_encoding", X=floats(2, 5, 6), alpha=0.5, beta=2.0),
    op("affine_channel", X=MAP, Scale=floats(7), Bias=floats(7), data_layout="NHWC"),
    op("bilinear_interp", X=MAP, scale=1.7, align_corners=False, align_mode=0),
    op("nearest_interp", X=MAP, scale=1.7, align_corners=False, interp_method="nearest"),
    op("nearest_interp", X=MAP, out_h=9, out_w=4, interp_method="nearest"),
    op("crop", X=MAP, Y=floats(1, 2, 3, 4), offsets=[1, 0, 2, 1]),
    op("elementwise_add", X=MAP, Y=floats(4, 6), axis=1),
    op("expand", X=floats(2, 3), expand_times=[2, 3]),
    op("lookup_table", Ids=WORDS, W=floats(4, 3), padding_idx=2),
    op("lrn", "Out | MidOut", X=MAP, n=3, alpha=0.5),
    op("mul", X=MAP, Y=floats(6, 7, 2), x_num_col_dims=2, y_num_col_dims=2),
    op("partial_concat", X=[floats(2, 5), floats(2, 5)], start_index=-3, length=2),
    op("partial_sum", X=[floats(2, 5), floats(2, 5)], start_index=1),
    op("unique_with_counts", "Out Index Count", X=ints(5, 9), dtype=2),
]

MODELS = {
    f"{case[0]}-{sum(other[0] == case[0] for other in topic[:at])}": case
    for topic in (SEQUENCES, RECURRENT, DETECTION, QUANTIZED, FUSED, IN_PADDLE_1)
    for at, case in enumerate(topic)
}


def feeds_of(name):
    return {f"{slot}{at}": x for slot, xs in MODELS[name][2].items() for at, x in enumerate(xs)}


def predict(program, name):
    """Each result, and then each result's LoD."""
    from paddle import inference

    config = inference.Config(str(program), f"{program}.params")
    config.switch_ir_optim(False)
    (config.enable_mkldnn if "use_mkldnn" in MODELS[name][3] else config.disable_mkldnn)()
    predictor = inference.create_predictor(config)
    for feed, x in feeds_of(name).items():
        handle = predictor.get_input_handle(feed)
        handle.copy_from_cpu(np.ascontiguousarray(x.rows if isinstance(x, Cut) else x))
        if isinstance(x, Cut):
            handle.set_lod([x.offsets])
    predictor.run()
    handles = list(map(predictor.get_output_handle, predictor.get_output_names()))
    return [y.copy_to_cpu() for y in handles] + [np.int64(y.lod()) for y in handles]


def _program(name):
    from paddle.static.io import append_fetch_ops, prepend_feed_ops

    import paddle

    kind, results, slots, attrs = MODELS[name]
    block = (program := paddle.static.Program()).global_block()
    for feed, x in feeds_of(name).items():
        cut = isinstance(x, Cut)
        shape, dtype = ([-1, *x.rows.shape[1:]], x.rows.dtype) if cut else (x.shape, x.dtype)
        block.create_var(name=feed, shape=shape, dtype=dtype, lod_level=int(cut))
    block.create_var(name="idle", shape=[1], dtype="float32", persistable=True)  # 2.6 needs one
    inputs = {slot: [f"{slot}{at}" for at in range(len(xs))] for slot, xs in slots.items()}
    outputs, fetches = {}, []
    for read, words in zip((True, False), results.split("|"), strict=False):
        for slot, _, count in (word.partition("*") for word in words.split()):
            names = [f"result_{slot}{at}" for at in range(int(count or 1))]
            outputs[slot] = [block.create_var(name=own, dtype="float32") for own in names]
            fetches += names if read else []
    block.append_op(type=kind, inputs=inputs, outputs=outputs, attrs=attrs)
    prepend_feed_ops(program, list(feeds_of(name)))
    append_fetch_ops(program, fetches)
    for step in block.ops:
        step.desc.remove_attr("op_callstack")
    return program


def _record(folder, name, suffix):
    import paddle

    path = Path(folder, f"{name}{suffix}")
    if suffix == ".pdmodel":
        paddle.save(paddle.ones([1]), f"{path}.params", use_binary_format=True)
    paddle.enable_static()
    program = _program(name)
    if suffix == ".json":
        translated = paddle.pir.translate_to_pir(program.desc)
        paddle.base.core.serialize_pir_program(translated, str(path))
        paddle.set_flags({"FLAGS_enable_pir_api": True})
    else:
        path.write_bytes(program.desc.serialize_to_string())
    np.savez(f"{path}.npz", *predict(path, name))


def _optimize(folder, name):
    """Its Predictor saves a sample again, with the ops that it has fused for oneDNN."""
    from zoo import without_call_stacks

    from paddle import inference

    prefix, target = Path(__file__).parent / "programs/v2" / name, Path(folder, name)
    config = inference.Config(f"{prefix}.pdmodel", f"{prefix}.pdiparams")
    config.enable_mkldnn()
    config.set_optim_cache_dir(str(target))
    config.enable_save_optim_model(True)
    inference.create_predictor(config)
    program = target / "_optimized.pdmodel"
    program.write_bytes(without_call_stacks(program.read_bytes()))


if __name__ == "__main__":
    os.environ.update(FLAGS_enable_pir_api="0")
    import paddle

    _, folder = sys.argv[1:]
    for name in MODELS:
        for suffix in (".pdmodel", ".json")[: 1 + (paddle.__version__ >= "3")]:
            # The original lacks some of the ops, or a kernel for them, and some end its process.
            child = multiprocessing.Process(target=_record, args=(folder, name, suffix))
            child.start()
            child.join()
            if child.exitcode:
                print("could not record", name + suffix, flush=True)
                for path in Path(folder).glob(f"{name}{suffix}*"):
                    path.unlink()
    for name in ("cnn_jit", "transformer_jit"):
        _optimize(folder, name)
