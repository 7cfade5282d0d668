"""Models of other kinds than `workloads.py` has, to show that the speed is general.

python compare.py --script other_workloads.py --peers PY unet generation embeddings float64 audio
"""

import numpy as np
import workloads
from workloads import floats, rng, training


def is_torch(fw):
    return isinstance(fw, workloads.Torch)


def layer(fw, name, *args, **kwargs):
    """A layer whose name differs only by PyTorch's spelling."""
    if is_torch(fw):
        name = name.replace("1D", "1d").replace("2DTranspose", "Transpose2d").replace("2D", "2d")
    return getattr(fw.nn, name)(*args, **kwargs)


def unet(fw, compiled, odd):
    """Image to image: group norm, leaky ReLU, skips, and both ways of enlarging."""
    nn, (base, x) = fw.nn, (24, floats(3, 3, 88, 120)) if odd else (32, floats(4, 3, 96, 96))

    def block(inputs, outputs, stride=1):
        conv = fw.Conv(inputs, outputs, 3, stride, 1)
        return nn.Sequential(conv, nn.GroupNorm(8, outputs), nn.LeakyReLU(0.2))

    model = nn.Sequential(
        block(3, base),
        block(base, 2 * base, 2),
        nn.Sequential(
            block(2 * base, 4 * base, 2),
            block(4 * base, 4 * base),
            layer(fw, "Conv2DTranspose", 4 * base, 2 * base, 4, 2, 1),
        ),
        nn.Sequential(block(4 * base, base), nn.Upsample(scale_factor=2, mode="bilinear")),
        nn.Sequential(block(2 * base, base), fw.Conv(base, 3, 3, 1, 1), nn.Tanh()),
    )

    def loss_of(x):
        fine = model[0](x)
        coarse = model[1](fine)
        up = model[3](fw.lib.concat([model[2](coarse), coarse], 1))
        return (model[4](fw.lib.concat([up, fine], 1)) - x).abs().mean()

    return training(fw, model, loss_of, (fw.tensor(x),), compiled)


def generation(fw, compiled, odd):
    """32 tokens, one at a time, from a decoder with a cache of keys and values."""
    nn, lib, (width, heads) = fw.nn, fw.lib, (216, 6) if odd else (256, 4)
    blocks = [
        [
            nn.LayerNorm(width),
            nn.Linear(width, 3 * width),
            nn.Linear(width, width),
            nn.Sequential(
                nn.LayerNorm(width),
                nn.Linear(width, 4 * width),
                nn.GELU(),
                nn.Linear(4 * width, width),
            ),
        ]
        for _ in range(4)
    ]
    embed, unembed = nn.Embedding(4000, width), nn.Linear(width, 4000)
    start, prompt = fw.tensor(np.array([[1]])), fw.tensor(floats(1, heads, 24, width // heads))

    def generate(token):
        caches = [(prompt, prompt)] * len(blocks)
        for _ in range(32):
            x = embed(token)
            for index, (norm, project, join, feed) in enumerate(blocks):
                q, k, v = project(norm(x)).reshape([1, 3 * heads, 1, -1]).chunk(3, 1)
                k, v = lib.concat([caches[index][0], k], 2), lib.concat([caches[index][1], v], 2)
                caches[index] = k, v
                weights = fw.F.softmax(q @ k.mT * (width // heads) ** -0.5, -1)
                x = x + join((weights @ v).reshape([1, 1, width]))
                x = x + feed(x)
            token = unembed(x).argmax(-1)
        return token

    generate = fw.compile(generate) if compiled else generate

    def step():
        with lib.no_grad():
            return generate(start).item()

    return step


def embeddings(fw, compiled, odd):
    """A recommender: a large table, and a small network on the mean of its rows."""
    nn, (rows, width) = fw.nn, (150_000, 40) if odd else (200_000, 64)
    head = nn.Sequential(nn.Linear(width, 128), nn.ReLU(), nn.Linear(128, 1))
    model = nn.Sequential(nn.Embedding(rows, width), head)

    def loss_of(items, clicks):
        return fw.F.binary_cross_entropy_with_logits(head(model[0](items).mean(1)), clicks)

    inputs = rng.integers(0, rows, (2048, 20)), (floats(2048, 1) > 0).astype("float32")
    return training(fw, model, loss_of, [*map(fw.tensor, inputs)], compiled)


def float64(fw, compiled, odd):
    """A regression network in double precision."""
    fw.lib.set_default_dtype(fw.lib.float64)
    nn, (points, width) = fw.nn, (1500, 100) if odd else (2048, 128)
    hidden = [part for _ in range(3) for part in (nn.Linear(width, width), nn.Tanh())]
    model = nn.Sequential(nn.Linear(3, width), nn.Softplus(), *hidden, nn.Linear(width, 1))

    def loss_of(x):
        return ((model(x) - fw.lib.sin(x).sum(1, keepdim=True)) ** 2).mean()

    return training(fw, model, loss_of, (fw.tensor(rng.standard_normal((points, 3))),), compiled)


def audio(fw, compiled, odd):
    """Gated, dilated convolutions on a waveform, and then a GRU."""
    nn, (width, x) = fw.nn, (40, floats(3, 1, 11025)) if odd else (48, floats(4, 1, 16000))
    gates = [layer(fw, "Conv1D", width, 2 * width, 3, 1, 2**i, 2**i) for i in range(4)]
    model = nn.Sequential(
        layer(fw, "Conv1D", 1, width, 16, 8),
        layer(fw, "AvgPool1D", 16),
        nn.GRU(width, 128, **({"batch_first": True} if is_torch(fw) else {})),
        nn.Linear(128, 10),
        *gates,
    )

    def loss_of(x, labels):
        x = model[0](x)
        for gate in gates:
            signal, opening = gate(x).chunk(2, 1)
            x = x + fw.lib.tanh(signal) * fw.F.sigmoid(opening)
        return fw.F.cross_entropy(model[3](model[2](model[1](x).mT)[0][:, -1]), labels)

    inputs = fw.tensor(x), fw.tensor(rng.integers(0, 10, len(x)))
    return training(fw, model, loss_of, inputs, compiled)


workloads.WORKLOADS |= {f.__name__: f for f in (unet, generation, embeddings, float64, audio)}

if __name__ == "__main__":
    workloads.main()
