"""How the first call of a traced function, and its backward, grow with the number of ops."""

import time

import paddle


def first_call(ops, backward):
    def chain(x):
        y = x
        for _ in range(ops // 4):
            y = paddle.tanh(y * x + 0.5) - x
        return y

    x = paddle.full([8], 0.5)
    x.stop_gradient = not backward
    start = time.perf_counter()
    y = paddle.jit.to_static(chain, full_graph=True)(x)
    if backward:
        y.backward()
    return time.perf_counter() - start


def main():
    first_call(4, True)  # loads the compiler
    print("| Ops | Forward, s | With backward, s |\n|---|---|---|")
    for ops in (1000, 10_000, 100_000):
        print(f"| {ops:,} | {first_call(ops, False):.2f} | {first_call(ops, True):.2f} |")


if __name__ == "__main__":
    main()
