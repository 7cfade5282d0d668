"""What is done to each model, alike on both frameworks.

A family is a generator of its stages: "step" gives a loss and the norm of its gradient, "infer" the
outputs after that step, and "export" those of the exported model, run by `paddle.inference`.
"""

import random
import zlib

import numpy as np
from stages import predict

import paddle

_NOISE = np.random.RandomState(0).standard_normal(1_000_003).astype("float32")


def floats(*shape):
    return paddle.to_tensor(np.resize(_NOISE, shape))


def ints(*rows):
    return paddle.to_tensor(rows, "int64")


def draw_from_numpy():
    """The frameworks' generators differ, so the libraries get NumPy's numbers, and no dropout."""
    rng = np.random.RandomState(0)

    def sizes(shape):
        return [int(n) for n in shape]

    def made(array, dtype):
        return paddle.to_tensor(np.asarray(array)).astype(dtype or paddle.get_default_dtype())

    def uniform(shape, dtype=None, min=-1.0, max=1.0, **_):
        return made(rng.uniform(min, max, sizes(shape)), dtype)

    def randint(low=0, high=None, shape=(1,), dtype="int64", **_):
        return made(rng.randint(low, high, sizes(shape)), dtype)

    def kept(x, *args, **kwargs):
        return x

    def passed(self, input):
        return input

    def seed(a=None, own=random.seed):  # PaddleOCR's datasets seed Python anew from the system
        own(0 if a is None else a)

    random.seed = seed
    paddle.distribution.Normal.sample = lambda self, shape=(): (
        self.loc + self.scale * paddle.randn([*shape, *self.batch_shape])
    )
    paddle.uniform, paddle.randint = uniform, randint
    paddle.rand = lambda shape, dtype=None: uniform(shape, dtype, 0.0)
    paddle.randn = lambda shape, dtype=None: made(rng.standard_normal(sizes(shape)), dtype)
    paddle.randint_like = lambda x, low, high, dtype=None: randint(
        low, high, x.shape, dtype or x.dtype
    )
    paddle.randperm = lambda n, dtype="int64": made(rng.permutation(int(n)), dtype)
    paddle.bernoulli = lambda x: (paddle.rand(x.shape) < x).astype(x.dtype)
    paddle.nn.functional.dropout = paddle.nn.functional.dropout2d = kept
    paddle.nn.Dropout.forward = paddle.nn.Dropout2D.forward = passed


def break_ties_alike():
    """Paddle's `topk` takes any of equal elements, and detectors pick their anchors among zeros."""
    own = paddle.topk

    def topk(x, k, axis=None, largest=True, **options):
        values, places = own(x, k, axis, largest, **options)
        if not paddle.in_dynamic_mode() or not x.ndim:
            return values, places
        axis, keys = -1 if axis is None else axis, x.numpy()
        order = np.argsort(-keys if largest else keys, axis, kind="stable")
        return values, paddle.to_tensor(order.take(range(int(k)), axis))

    paddle.topk = topk


def seeded(model):
    """Weights by name and shape alone. Batch norm keeps its statistics: a tiny batch has none."""
    for name, p in model.named_parameters():
        if name.endswith(("_mean", "_variance")) or not p.is_floating_point():
            continue
        shape = tuple(p.shape)
        value = np.resize(_NOISE[zlib.crc32(name.encode()) % 500_000 :], shape)
        if len(shape) >= 2:
            value /= np.sqrt(shape[0] if len(shape) == 2 else np.prod(shape[1:]))
        else:
            value = 0.1 * value + np.float32(name.endswith("weight"))
        p.set_value(paddle.to_tensor(value).astype(p.dtype))
    for name, vector in model.named_buffers():
        if name.endswith(("weight_u", "weight_v")):  # `spectral_norm` draws them
            vector.set_value(floats(*vector.shape) / floats(*vector.shape).norm())
    for layer in model.sublayers(include_self=True):
        if isinstance(getattr(layer, "dropout", None), float):
            layer.dropout = 0.0
        if hasattr(layer, "_variance"):
            layer._use_global_stats = True
    return model


def arrays_in(tree):
    if isinstance(tree, dict):
        tree = [tree[key] for key in sorted(tree)]
    if isinstance(tree, list | tuple):
        return [x for item in tree for x in arrays_in(item)]
    return [tree] if isinstance(tree, paddle.Tensor | np.ndarray) else []


def digest(tree):
    """For each output, its shape and its mean magnitude and quantiles, which ties do not change."""
    rows = []
    for x in arrays_in(tree)[:8]:
        array = np.asarray(x if isinstance(x, np.ndarray) else x.numpy(), "float64")
        flat = np.nan_to_num(array.ravel(), posinf=0, neginf=0) if array.size else np.zeros(1)
        values = [abs(flat).mean(), *np.quantile(flat, [0, 0.3, 0.7, 1])]
        rows.append({"shape": list(array.shape), "values": values})
    return rows


def grad_norm(parameters):
    grads = (p.grad for p in parameters if p.grad is not None)
    return sum(float(g.astype("float64").square().sum()) for g in grads) ** 0.5


def distance(outputs):
    """A loss for any outputs, which depends on the place of each element."""
    found = [y for y in arrays_in(outputs) if not getattr(y, "stop_gradient", True)]
    return sum((y - floats(*y.shape).astype(y.dtype)).abs().square().mean() for y in found)


def step(model, loss_of):
    seeded(model).train()
    clip = paddle.nn.ClipGradByGlobalNorm(1.0)
    optimizer = paddle.optimizer.SGD(1e-2, model.parameters(), grad_clip=clip)
    loss = loss_of()
    loss.backward()
    norm = grad_norm(model.parameters())
    optimizer.step()
    model.eval()
    return {"loss": float(loss), "gradient": norm}


def spec_of(x, free):
    if isinstance(x, dict):
        return {key: spec_of(value, free) for key, value in x.items()}
    if isinstance(x, list):
        return [spec_of(item, free) for item in x]
    if not isinstance(x, paddle.Tensor):
        return x
    shape = [None if axis in free else n for axis, n in enumerate(x.shape)]
    return paddle.static.InputSpec(shape, x.dtype)


def life(model, inputs, loss_of=None, free=(0,)):
    """The stages of a layer that takes `inputs`, whose `free` axes the export leaves open."""
    yield "step", step(model, loss_of or (lambda: distance(model(*inputs))))
    with paddle.no_grad():
        outputs = model(*inputs)
    yield "infer", digest(outputs)
    specs = [spec_of(x, free) for x in inputs]
    paddle.jit.save(paddle.jit.to_static(model, input_spec=specs), "export/model")
    yield "export", digest(predict("export/model", [x.numpy() for x in arrays_in(inputs)]))
