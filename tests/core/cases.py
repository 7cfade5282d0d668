"""Questions whose answers `tests/recording.py` takes from the original."""

import numpy as np

import paddle


def block():
    return paddle.arange(24.0).reshape([2, 3, 4])


def printed(data, dtype=None, **options):
    def run():
        paddle.set_printoptions(**options)
        try:
            return str(paddle.to_tensor(data, dtype))
        finally:
            paddle.set_printoptions(8, 1000, 3, False, 80)

    return run


def shares(make):
    def run():
        x = block()
        make(x).fill_(-1.0)
        return int((x < 0).sum())

    return run


def layout(make):
    return lambda: [(y := make(block())).strides, y.offset, y.is_contiguous()]


def indexed(index):
    return lambda: block()[index].tolist()


VIEWS = {
    "slice": lambda x: x[1:, ::2],
    "reshape": lambda x: x.reshape([6, 4]),
    "transpose": lambda x: x.transpose([2, 0, 1]),
    "flatten": lambda x: x.flatten(1),
    "unbind": lambda x: x.unbind(1)[2],
    "diagonal": lambda x: x.diagonal(1, 1, 2),
    "unfold": lambda x: x.unfold(2, 2, 2),
    "as_strided": lambda x: x.as_strided([2, 2], [5, 2], 8),
    "narrow": lambda x: x.narrow(2, 1, 2),
    "tensor_split": lambda x: x.tensor_split(2, 1)[1],
    "split": lambda x: x.split(2, 2)[1],
    "unstack": lambda x: x.unstack(1)[1],
    "expand": lambda x: x.expand([2, 2, 3, 4]),
    "flip": lambda x: x.flip([0]),
    "gather": lambda x: x[:, [0, 2]],
    "reshape of a transpose": lambda x: x.transpose([2, 1, 0]).reshape([24]),
}

RUNS = {
    "print signed floats": printed([1.5, -2.25, 100.0]),
    "print signed integers": printed([[1, -20], [300, 4]]),
    "print bools": printed([True, False]),
    "print complex numbers": printed([1 + 2j, -1 - 3.5j]),
    "print NaN and infinity": printed([np.nan, np.inf, 0.1]),
    "print 0-D": printed(3.0),
    "print bfloat16": printed([0.1, 1e10], "bfloat16"),
    "print nothing": printed(np.zeros((0, 3))),
    "print a summary": printed(np.arange(2000).reshape(2, 10, 100)),
    "print long rows": printed(np.arange(30.0).reshape(2, 15) / 7),
    "print with an exponent": printed([1.5, -200.0], precision=2, sci_mode=True),
    "print one edge item": printed(np.arange(8).reshape(2, 4), threshold=5, edgeitems=1),
    **{f"elements shared by {name}": shares(make) for name, make in VIEWS.items()},
    **{f"layout of {name}": layout(make) for name, make in VIEWS.items()},
    "an int is taken before a list": indexed(np.s_[0, :, [1, 2]]),
    "an int between two lists": indexed(np.s_[[0, 1], 2, [1, 2]]),
    "a slice between two lists": indexed(np.s_[[0, 1], :, [1, 2]]),
    "an empty ellipsis between two lists": indexed(np.s_[:, [0], ..., [1]]),
    "a bool as an index": indexed(np.s_[:, True, :, 0]),
}
