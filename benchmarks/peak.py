"""The share of this machine's FMA peak that matmul and convolution reach, on one thread.

The peak is that of a C loop of independent multiply-adds, compiled with `cc -march=native`.
A convolution counts the operations of the direct method, so Winograd's can exceed the peak.
"""

import ctypes
import os
import subprocess
import tempfile
import time
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"

import paddle
from oarlock._backends.native import INSTRUCTION_SET

LANES = {"avx512": 16, "avx2": 8}.get(INSTRUCTION_SET, 4)
SOURCE = f"""
typedef float V __attribute__((vector_size({4 * LANES})));
float spin(long rounds, float factor) {{
  V sums[12], a = factor + (V){{}};
  for (int i = 0; i < 12; ++i) sums[i] = a * (float)i;
  while (rounds--)
#pragma GCC unroll 12
    for (int i = 0; i < 12; ++i) sums[i] = sums[i] * a + a;
  for (int i = 1; i < 12; ++i) sums[0] += sums[i];
  return sums[0][0];
}}
"""
ROUNDS = 2_000_000


def fma_loop(folder):
    library = Path(folder, "spin.so")
    flags = ["-O3", "-march=native", "-ffp-contract=fast", "-shared", "-fPIC", "-xc", "-"]
    subprocess.run(["cc", *flags, "-o", library], input=SOURCE, text=True, check=True)
    spin = ctypes.CDLL(str(library)).spin
    return lambda: spin(ctypes.c_long(ROUNDS), ctypes.c_float(0.5)), 24 * LANES * ROUNDS


def product(m, k, n):
    x, y = paddle.rand([m, k]), paddle.rand([k, n])
    return lambda: x @ y, 2 * m * k * n


def convolution(batch, channels, side, size, stride):
    layer = paddle.nn.Conv2D(channels, channels, size, stride, size // 2)
    x = paddle.rand([batch, side, side, channels]).transpose([0, 3, 1, 2])
    return lambda: layer(x), 2 * batch * (side // stride * channels * size) ** 2


def main():
    with tempfile.TemporaryDirectory() as folder, paddle.no_grad():
        cases = {
            "FMA peak": fma_loop(folder),
            "matmul, 1024 x 1024 x 1024": product(1024, 1024, 1024),
            "matmul, 128 x 784 x 256": product(128, 784, 256),
            "1 x 1 convolution, 256 channels": convolution(8, 256, 16, 1, 1),
            "3 x 3 convolution, 128 channels, stride 2": convolution(8, 128, 32, 3, 2),
            "3 x 3 convolution, 128 channels, by Winograd": convolution(8, 128, 16, 3, 1),
        }
        rates = dict.fromkeys(cases, 0.0)
        for _ in range(40):  # in turns, so that all see the same noise
            for name, (run, operations) in cases.items():
                start = time.perf_counter()
                run()
                rates[name] = max(rates[name], operations / (time.perf_counter() - start))
    print("| Kernel | GFLOP/s | Share of the peak |\n|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate / 1e9:.0f} | {rate / rates['FMA peak']:.0%} |")


if __name__ == "__main__":
    main()
