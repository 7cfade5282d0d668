"""Small models that between them use the ops of Paddle's model zoos. Runs on any Paddle.

    python zoo.py write FOLDER [PATTERN]    saves each model, with inputs and what must come out
    python zoo.py run FOLDER [PATTERN]      loads those, and compares

`record.sh` keeps what Paddle 2.6 and 3.3 write. With a pattern, `vision.models` is included.
"""

import fnmatch
import inspect
import sys
from pathlib import Path

import numpy as np
import paddle.nn.functional as F
from paddle.static import InputSpec
from paddle.vision import ops as V

import paddle
from paddle import nn


class Model(nn.Layer):
    def __init__(self, function, layers):
        super().__init__()
        self.function, self.parts = function, nn.LayerList(layers())

    def forward(self, x):
        return self.function(x, *self.parts)


def activations(x):
    names = "relu relu6 gelu silu swish hardswish hardsigmoid sigmoid tanh mish elu selu celu"
    names += " leaky_relu softplus softsign hardtanh log_sigmoid softmax log_softmax tanhshrink"
    names += " hardshrink softshrink thresholded_relu"
    return [getattr(F, name)(x * 3) for name in names.split()] + [F.gelu(x, True)]


def elementwise(x):
    names = "abs exp sin cos tan floor ceil round sign square erf atan sinh cosh expm1 trunc"
    found = [getattr(paddle, name)(x) for name in names.split()]
    y = x.abs() + 0.5
    names = "log log2 log10 log1p sqrt rsqrt reciprocal"
    found += [getattr(paddle, name)(y) for name in names.split()]
    found += [x + y, x - y, x * y, x / y, y**x, y**1.5, 2 - x, -x, x % y, x.clip(-0.5, 0.2)]
    return [*found, paddle.maximum(x, y), paddle.minimum(x, -y), paddle.atan2(x, y)]


def logic(x):
    y, n = x.flip([1]), (x * 9).astype("int64")
    a, b = x > y, x <= 0.3
    found = [x < y, x >= y, n == 1, n != 2, a & b, a | b, a ^ b, ~a, paddle.logical_and(a, b)]
    found += [paddle.logical_or(a, b), paddle.logical_not(a), paddle.logical_xor(a, b)]
    found += [a.any(1), b.all(0), paddle.isnan(x), paddle.isinf(x), paddle.isfinite(x)]
    return [*found, paddle.where(a, x, y), n.abs() // 4, n % 4, n * 3 + 1, a.astype("int32")]


def reductions(x):
    found = [x.sum(), x.sum(1), x.mean([0, 2], keepdim=True), x.max(-1), x.min(1), x.prod(2)]
    found += [x.argmax(1), x.argmin(), x.cumsum(1), x.logsumexp(-1), x.std(2), x.mean()]
    found += [paddle.linalg.norm(x, 2, -1), F.normalize(x, axis=2), x.argsort(-1), x.sort(1)]
    return [*found, *x.topk(3), paddle.cumprod(x, 2), paddle.add_n([x, x, x])]


def shapes(x):
    batch, length = paddle.shape(x)[0], paddle.shape(x)[1]
    found = [x.reshape([0, -1]), x.reshape([batch, length * 2, 4]), x.transpose([2, 0, 1])]
    found += [x.flatten(0, 1), x.unsqueeze([0, -1]).squeeze(0), paddle.concat([x, x * 2], 1)]
    found += [paddle.stack([x, x], -1), *x.split([3, -1], 2), *x.chunk(2, -1), x.tile([2, 1, 1])]
    found += [x[:, :1].expand([batch, 4, 8]), x[:1].expand_as(x), paddle.roll(x, [1, -2], [1, 2])]
    found += [*x[:, :, :2].unbind(2), *paddle.unstack(x[:, :, :2], 2), x.tril(), x.triu(1)]
    return [*found, paddle.repeat_interleave(x, 2, 1), F.pad(x, [0, 0, 1, 2, 0, 1], value=0.5)]


def creation(x):
    length = paddle.shape(x)[1]
    steps = paddle.arange(length).astype("float32")
    found = [paddle.zeros_like(x), paddle.full([length, 2], 1.5), paddle.ones([2], "int32"), steps]
    found += [paddle.to_tensor([[1.5, 2.0], [3.0, -4.0]]) * x.mean(), paddle.linspace(0, 1, 5)]
    found += [paddle.eye(3), *paddle.meshgrid(steps, paddle.arange(0.0, 2.0, 0.5))]
    return [*found, F.one_hot(x.argmax(2), 8), x.numel(), paddle.full_like(x, float("-inf"))]


def indexing(x):
    order, length = x[0, 0].argsort(), paddle.shape(x)[1]
    found = [x[:, 1], x[..., 1:-1:2], x[:, ::-1], x[:, length - 1], x[:, : length - 1], x[-1, None]]
    found += [paddle.gather(x, order[:3], 2), paddle.index_select(x, order, 2), x[x > 0.5]]
    places = paddle.nonzero(x > 0.5)
    found += [places, paddle.gather_nd(x, places), paddle.masked_select(x, x < 0)]
    found += [paddle.take_along_axis(x, x.argsort(2), 2), paddle.index_sample(x[0], x[0].argsort())]
    rows = x[0].T
    found += [paddle.scatter(rows, order[:2], rows[:2] * 2), rows[order[:3]]]
    found += [paddle.scatter_nd_add(x, places, paddle.gather_nd(x, places))]
    found += [paddle.put_along_axis(x, x.argmax(2, keepdim=True), x[:, :, :1], 2, broadcast=False)]
    y = x * 2
    y[:, 0] = 1.0
    y[:, :, 2:4] = x[:, :, :2]
    return [*found, y]


def products(x, linear):
    found = [linear(x), paddle.matmul(x, x, transpose_y=True), paddle.matmul(x, x[0, 0])]
    return [*found, paddle.bmm(x.transpose([0, 2, 1]), x), paddle.einsum("bik,bjk->bij", x, x)]


def _convolutions():
    return [
        nn.Conv2D(4, 6, 3, 2, 1),
        nn.Conv2D(4, 4, 3, padding="SAME", stride=2, groups=4, bias_attr=False),
        nn.Conv2D(4, 2, (1, 3), padding=[0, 1, 2, 1], dilation=2, groups=2),
        nn.Conv2DTranspose(4, 3, 2, 2),
        nn.Conv2DTranspose(4, 4, 3, 2, 1, 1, groups=4),
        nn.Conv2D(4, 3, 3, data_format="NHWC"),
        nn.Conv1D(4, 3, 3, padding=1),
        nn.Conv3D(4, 2, (1, 3, 3)),
    ]


def convolutions(x, a, b, c, d, e, last, line, volume):
    found = [a(x), b(x), c(x), d(x), e(x), last(x.transpose([0, 2, 3, 1]))]
    return [*found, line(x[:, :, 0]), volume(x.unsqueeze(2))]


def pooling(x):
    found = [F.max_pool2d(x, 3, 2, 1), F.max_pool2d(x, 3, 2, ceil_mode=True), F.avg_pool2d(x, 2)]
    found += [F.avg_pool2d(x, 3, 1, 1), F.avg_pool2d(x, 3, 2, 1, exclusive=False)]
    found += [F.adaptive_avg_pool2d(x, 1), F.max_pool1d(x[:, :, 0], 2), F.avg_pool1d(x[:, 0], 2)]
    return [*found, F.max_pool2d(x, 2, 2, "SAME"), F.max_pool3d(x.unsqueeze(1), 2)]


def adaptive_pooling(x):
    return F.adaptive_avg_pool2d(x, (3, 2)), F.adaptive_max_pool2d(x, 2)


def _norms():
    found = [nn.BatchNorm2D(4), nn.GroupNorm(2, 4), nn.InstanceNorm2D(4), nn.PReLU(4)]
    return [*found, nn.Dropout(0.3), nn.Dropout(0.3, mode="downscale_in_infer"), nn.LayerNorm(4)]


def norms(x, batch, group, instance, prelu, drop, scaled, layer):
    found = [batch(x), group(x), instance(x), prelu(x), drop(x), scaled(x)]
    return [*found, layer(x.transpose([0, 2, 3, 1]))]


def segmentation(x, down, classify):
    coarse = F.interpolate(F.relu(down(x)), paddle.shape(x)[2:], mode="bilinear")
    logits = classify(paddle.concat([x, coarse], 1))
    found = [logits.argmax(1, dtype="int32"), F.interpolate(logits, scale_factor=2)]
    found += [F.interpolate(x, [5, 7], mode="bilinear", align_corners=True), F.pixel_shuffle(x, 2)]
    found += [F.interpolate(x, scale_factor=1.5, mode="bilinear", align_mode=1)]
    found += [F.interpolate(x, [9, 9], mode="bicubic"), F.pad(x, [1, 2, 0, 1])]
    return [*found, F.pad(x, [1, 2, 2, 1], "reflect"), F.pad(x, [1, 0, 2, 1], "replicate")]


def warping(x):
    grid = x[:, :2].transpose([0, 2, 3, 1]).tanh()
    return F.grid_sample(x, grid), F.unfold(x, 3, 2, 1), F.channel_shuffle(x, 2)


def _recurrent():
    return [nn.LSTM(8, 4, 2, "bidirect"), nn.GRU(8, 4, time_major=True), nn.SimpleRNN(8, 4)]


def recurrent(x, lstm, gru, simple):
    y, (h, c) = lstm(x)
    lengths = (x[:, 0, 0] > 0).astype("int64") + 2
    return y, h, c, *gru(x), *simple(x), lstm(x, sequence_length=lengths)[0]


def _transformer():
    return [nn.Embedding(9, 8, padding_idx=0), nn.Transformer(8, 2, 1, 1, 16, activation="gelu")]


def transformer(ids, embed, net):
    mask = (ids == 0).astype("float32").unsqueeze([1, 2]) * -1e4
    length = paddle.shape(ids)[1]
    causal = paddle.full([length, length], -1e4).triu(1)
    return net(embed(ids), embed(ids.flip([1])), mask, causal)


def branches(x, linear):
    if paddle.shape(x)[0] > 2:  # noqa: SIM108
        y = linear(x)
    else:
        y = x * 2 + 1
    return y


def loops(x, linear):
    count = paddle.zeros([], "int32")
    while count < paddle.shape(x)[0]:
        if count % 2 == 0:  # noqa: SIM108
            x = linear(x).tanh()
        else:
            x = x + 1
        count += 1
    return x, count


def decoding(x, cell):
    h, outputs = paddle.zeros([paddle.shape(x)[0], 4]), []
    for step in range(paddle.shape(x)[1]):
        h, _ = cell(x[:, step], h)
        outputs.append(h)
    return paddle.stack(outputs, 1)


def yolo_head(x):
    sizes = paddle.full([paddle.shape(x)[0], 2], 64, "int32")
    boxes, scores = V.yolo_box(x, sizes, [10, 13, 16, 30], 2, 0.1, 16)
    kept, counts, _ = V.matrix_nms(boxes, scores.transpose([0, 2, 1]), 0.3, 0.2, 20, 10)
    return boxes, scores, kept, counts


def ssd_head(x):
    priors, spread = V.prior_box(x, x.tile([1, 1, 4, 4]), [4.0], [8.0], [2.0], flip=True)
    priors, spread = priors.reshape([-1, 4]), spread.reshape([-1, 4])
    offsets = x.reshape([1, 16, 4]).tile([1, 4, 1])
    boxes = V.box_coder(priors, spread, offsets, "decode_center_size")
    return boxes, V.nms(boxes[0], 0.3)


def region_head(x, deform):
    corners = x[0, 0, :, :2].abs()
    boxes, counts = paddle.concat([corners, corners + 2], 1), paddle.full([1], 6, "int32")
    found = [V.roi_align(x, boxes, counts, 2), V.roi_pool(x, boxes, counts, 2)]
    return [*found, deform(x, x[:, :, 1:, 1:], F.sigmoid(x[:, :4, 1:, 1:]))]


def proposal_head(x):
    priors = x[0, :4].transpose([1, 2, 0]).abs().unsqueeze(2).cumsum(3) * 20
    sizes = paddle.full([1, 2], 90.0)
    boxes, scores, counts = V.generate_proposals(
        x[:, :1], x[:, 4:] * 0.2, sizes, priors, paddle.ones_like(priors), return_rois_num=True
    )
    levels, order, level_counts = V.distribute_fpn_proposals(boxes, 2, 3, 3, 20, rois_num=counts)
    kinds = paddle.unique(boxes.astype("int64"))
    return [kinds, boxes, scores, counts, *levels, order, *level_counts]


def _old_op(kind, inputs, results=("Out",), dtypes=None, **attrs):
    """An op of Paddle 2 that has no public function."""
    helper = paddle.base.layer_helper.LayerHelper(kind)
    found = [helper.create_variable_for_type_inference(d) for d in dtypes or ["float32"]]
    outputs = {key: found[at] for at, key in enumerate(results)}
    helper.append_op(type=kind, inputs=inputs, outputs=outputs, attrs=attrs)
    return found


def class_head(x, linear):
    x = linear(x)
    corners = x[:, :, :2].abs()
    boxes, scores = paddle.concat([corners, corners + 1], 2), x[:, :, 4:].transpose([0, 2, 1])
    limits = {"score_threshold": 0.1, "nms_top_k": 9, "keep_top_k": 7, "nms_threshold": 0.3}
    limits |= {"normalized": True, "nms_eta": 1.0, "background_label": 1}
    if paddle.__version__ >= "3":
        return paddle._C_ops.multiclass_nms3(boxes, scores, None, *limits.values())
    results = ["Out", "Index", "NmsRoisNum"], ["float32", "int32", "int32"]
    found = _old_op("multiclass_nms3", {"BBoxes": boxes, "Scores": scores}, *results, **limits)
    image = x.unsqueeze(1)
    found += _old_op("elementwise_add", {"X": image, "Y": x[0, :, 0]}, axis=2)
    found += _old_op("mul", {"X": x, "Y": x[0, :8]}, x_num_col_dims=2)
    found += _old_op("matmul", {"X": x, "Y": x}, transpose_Y=True, alpha=0.5)
    found += _old_op(
        "nearest_interp_v2",
        {"X": image},
        out_h=5,
        out_w=11,
        interp_method="nearest",
        align_corners=True,
    )
    return found + _old_op(
        "bilinear_interp_v2", {"X": image}, scale=[2.0, 2.0], align_corners=False
    )


def rarities(x):
    rows, ids = x[0], (x[:, :, 0] * 2).astype("int64")
    square = paddle.outer(rows[0], rows[1])
    found = [paddle.addmm(square, square, square, 0.5, 2.0), paddle.lerp(x, x.flip([2]), 0.3)]
    found += [paddle.searchsorted(rows[0].sort(), x), paddle.logit(F.sigmoid(x), 1e-3)]
    found += [paddle.diag(rows[0]), paddle.cross(x[..., :3], x[..., 3:6], 2), paddle.stanh(x)]
    found += [paddle.linalg.norm(x), paddle.linalg.norm(x, "fro", [1, 2]), x.amax(1), x.var(-1)]
    found += [paddle.masked_fill(x, x > 0, 2.0), paddle.diagonal(x, 0, 1, 2)]
    found += [F.sequence_mask(ids.abs(), 4), F.maxout(x.unsqueeze(1), 2, -1), F.glu(x)]
    found += [paddle.kron(rows, rows), paddle.mv(rows, rows[0])]
    y = x * 1
    y[x > 0.5] = 0.0
    y[:, None, 1:] = x[:, None, :1]
    y[[0, 1], [1, 0]] = rows[:2]
    return [*found, y, x[[1, 0], [0, 2]], x[:, -1], x[:, 2:0:-1], F.cosine_similarity(x, y, 2)]


def model(function, small, large=None, layers=list, dtype="float32"):
    """Sizes that differ between the two sample shapes are left free."""
    return function.__name__, (lambda: Model(function, layers), (small, large or small), dtype)


ROWS, STEPS = ((2, 6), (3, 6)), ((2, 3, 8), (3, 5, 8))
IMAGES = (1, 4, 8, 12), (2, 4, 13, 10)
_MODELS = [
    model(activations, *ROWS),
    model(elementwise, *ROWS),
    model(logic, *ROWS),
    model(reductions, *STEPS),
    model(shapes, *STEPS),
    model(creation, *STEPS),
    model(indexing, *STEPS),
    model(products, *STEPS, layers=lambda: [nn.Linear(8, 5)]),
    model(convolutions, *IMAGES, layers=_convolutions),
    model(pooling, *IMAGES),
    model(adaptive_pooling, *IMAGES),
    model(norms, *IMAGES, layers=_norms),
    model(segmentation, *IMAGES, layers=lambda: [nn.Conv2D(4, 4, 3, 2, 1), nn.Conv2D(8, 3, 1)]),
    model(warping, *IMAGES),
    model(recurrent, *STEPS, layers=_recurrent),
    model(transformer, (2, 3), (3, 5), layers=_transformer, dtype="int64"),
    model(branches, *ROWS, layers=lambda: [nn.Linear(6, 6)]),
    model(loops, *ROWS, layers=lambda: [nn.Linear(6, 6)]),
    model(decoding, *STEPS, layers=lambda: [nn.GRUCell(8, 4)]),
    model(rarities, *STEPS),
    model(proposal_head, (1, 8, 3, 3)),
    model(class_head, (1, 12, 8), (2, 12, 8), lambda: [nn.Linear(8, 8)]),
    model(yolo_head, (1, 14, 4, 4), (2, 14, 4, 4)),
    model(ssd_head, (1, 4, 4, 4)),
    model(region_head, (1, 8, 6, 6), layers=lambda: [V.DeformConv2D(8, 3, 2)]),
]
MODELS = dict(_MODELS)


def _networks():
    """Every network of `vision.models`."""
    found = {}
    for name, make in vars(paddle.vision.models).items():
        if inspect.isfunction(make) and "pretrained" in inspect.signature(make).parameters:
            side = 28 if name == "lenet" else 224 if name in ("alexnet", "googlenet") else 96
            shapes = (1, 3, side, side), (2, 3, side, side)
            found[f"vision_{name}"] = make, shapes, "float32"
    found["vision_lenet"] = paddle.vision.models.LeNet, ((1, 1, 28, 28), (2, 1, 28, 28)), "float32"
    return found


def build(name):
    """The model in eval mode, its input spec and two sample inputs."""
    make, shapes, dtype = MODELS.get(name) or _networks()[name]
    paddle.seed(0)
    net, rng = make(), np.random.RandomState(0)
    for x in net.state_dict().values():
        if x.ndim == 1:  # biases and statistics start out too plain to show a mistake
            x.set_value(x.numpy() + rng.uniform(0, 0.1, x.shape).astype("float32"))
    net.eval()
    samples = [
        rng.randn(*shape) if dtype == "float32" else rng.randint(0, 9, shape) for shape in shapes
    ]
    spec = InputSpec([m if m == n else None for m, n in zip(*shapes, strict=True)], dtype, "x")
    return net, [spec], [x.astype(dtype) for x in samples]


def results(net, x):
    with paddle.no_grad():
        out = net(paddle.to_tensor(x))
    return [y.numpy() for y in (out if isinstance(out, list | tuple) else [out])]


def predict(prefix, x):
    program = next(p for p in (f"{prefix}.json", f"{prefix}.pdmodel") if Path(p).exists())
    config = paddle.inference.Config(program, f"{prefix}.pdiparams")
    config.disable_glog_info()
    config.disable_mkldnn()
    predictor = paddle.inference.create_predictor(config)
    predictor.get_input_handle("x").copy_from_cpu(x)
    predictor.run()
    return [predictor.get_output_handle(n).copy_to_cpu() for n in predictor.get_output_names()]


def compare(found, expected):
    assert len(found) == len(expected)
    for index, (a, b) in enumerate(zip(found, expected, strict=True)):
        assert (a.shape, a.dtype) == (b.shape, b.dtype), f"result {index}: {a.dtype}{a.shape}"
        scale = np.abs(b[np.isfinite(b)] * 1.0).max(initial=1)
        np.testing.assert_allclose(a, b, 1e-4, 2e-5 * scale, err_msg=f"result {index}")


def without_call_stacks(data):
    """Paddle 2 notes the files and lines that made each op."""
    from paddle.base.proto import framework_pb2

    program = framework_pb2.ProgramDesc.FromString(data)
    for op in (op for block in program.blocks for op in block.ops):
        for attr in [attr for attr in op.attrs if attr.name == "op_callstack"]:
            op.attrs.remove(attr)
    return program.SerializeToString()


def write(folder, name):
    net, spec, samples = build(name)
    cases = {}
    paddle.jit.save(net, f"{folder}/{name}", spec)
    for case, x in enumerate(samples):
        found = predict(f"{folder}/{name}", x) if name == "class_head" else results(net, x)
        cases |= {f"{case}/{at}": y for at, y in enumerate([x, *found])}
    if (old := Path(folder, f"{name}.pdmodel")).exists():
        old.write_bytes(without_call_stacks(old.read_bytes()))
    np.savez(f"{folder}/{name}.npz", **cases)


def run(folder, name):
    with np.load(f"{folder}/{name}.npz") as cases:
        loaded = paddle.jit.load(f"{folder}/{name}")
        for case in "01":
            x, *expected = (cases[key] for key in cases if key.startswith(case))
            compare(results(loaded, x), expected)
            compare(predict(f"{folder}/{name}", x), expected)


if __name__ == "__main__":
    action, folder, *pattern = sys.argv[1:]
    saved = sorted(path.stem for path in Path(folder).glob("*.npz"))
    names = saved if action == "run" else [*MODELS, *_networks()] if pattern else list(MODELS)
    chosen = fnmatch.filter(names, *pattern or "*")
    failed = 0
    for name in chosen:
        try:
            {"write": write, "run": run}[action](folder, name)
        except Exception as error:
            failed += 1
            print(f"FAILED {name}: {type(error).__name__}: {str(error).strip()[-600:]}", flush=True)
    print(f"{len(chosen) - failed} of {len(chosen)} passed")
    sys.exit(bool(failed))
