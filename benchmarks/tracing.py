"""`to_static` where it has the least to gain, against eager mode. Run it on an idle machine."""

import random
import statistics
import time

import paddle.nn.functional as F

import paddle
from paddle import nn

LENGTHS = range(16, 64)


def varying_lengths(convert):
    """A training step of a small Transformer on each of 48 lengths."""
    model = nn.TransformerEncoder(nn.TransformerEncoderLayer(64, 4, 256), 2)
    optimizer = paddle.optimizer.AdamW(parameters=model.parameters())
    loss_of = convert(lambda x: model(x).square().mean())
    batches = [paddle.rand([8, length, 64]) for length in LENGTHS]

    def run():
        for x in batches:
            loss_of(x).backward()
            optimizer.step()
            optimizer.clear_grad()

    return run


def never_replayed(convert, scale):
    model = nn.Sequential(nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 10))
    x, labels = paddle.rand([32, 64]), paddle.zeros([32], "int64")
    loss_of = convert(lambda x: F.cross_entropy(model(x) * scale(x), labels))
    return lambda: [loss_of(x).backward() for _ in range(500)]


CASES = {
    "48 lengths in turn": varying_lengths,
    "draws from random": lambda convert: never_replayed(convert, lambda _: random.random()),
    "reads a value": lambda convert: never_replayed(convert, lambda x: x[0, 0].item()),
}


def timed(run):
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def main():
    print(f"{'to_static / eager':20} first round  later")
    for name, case in CASES.items():
        case(lambda function: function)()  # imports and buffers
        pair = case(lambda function: function), case(paddle.jit.to_static)
        first, *later = [timed(pair[1]) / timed(pair[0]) for _ in range(16)]
        print(f"{name:20} {first:11.2f} {statistics.median(later):6.2f}")


if __name__ == "__main__":
    main()
