"""CUDA as a back end. An op that is not named here runs its NumPy kernel or its composite."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import cupy
import numpy as np

from oarlock._backends.arrays import Array, Kernel
from oarlock._backends.base import Backend
from oarlock._backends.cuda import (
    attention,
    elementwise,
    faults,
    indexing,
    library,
    memory,
    norms,
    optimizers,
    products,
    random,
    recurrent,
    rows,
    streams,
    windows,
)

DRIVERS: dict[str, Kernel] = {
    **{name: elementwise.loop(name) for name in elementwise.LOOPS if name != "copy"},
    **{name: elementwise.dividing(name) for name in ("floor_divide", "remainder")},
    "nextafter": elementwise.nextafter,
    "convert": library.convert,
    "bundle": elementwise.bundle,
    # Arrays from nothing
    "full": library.full,
    "arange": library.arange,
    "size": library.size,
    "from_array": library.from_array,
    "literal": lambda *, value: memory.constant(value),
    # Products and windows
    "matmul": products.matmul,
    "conv": windows.conv,
    "conv_input_grad": windows.conv_input_grad,
    "conv_weight_grad": windows.conv_weight_grad,
    "max_pool": windows.max_pool,
    "avg_pool": windows.avg_pool,
    "avg_pool_grad": windows.avg_pool,
    # Sequences
    "attention": attention.attention,
    "attention_grad": attention.attention_grad,
    "lstm": recurrent.recur,
    "gru": recurrent.recur,
    "recur_grad": recurrent.recur_grad,
    # Rows and norms
    "softmax": partial(rows.along, "softmax", False),
    "log_softmax": partial(rows.along, "softmax", True),
    "softmax_grad": partial(rows.along, "softmax_grad", False),
    "log_softmax_grad": partial(rows.along, "softmax_grad", True),
    "cross_entropy": rows.cross_entropy,
    "cross_entropy_grad": rows.cross_entropy_grad,
    "batch_norm": norms.batch_norm,
    "batch_norm_grad": norms.batch_norm_grad,
    "group_norm": norms.group_norm,
    "group_norm_grad": norms.group_norm_grad,
    "layer_norm": norms.layer_norm,
    "layer_norm_grad": norms.layer_norm_grad,
    "rms_norm": norms.rms_norm,
    # Indices
    "gather": indexing.gather,
    "take": indexing.take,
    "scatter": indexing.scatter,
    "scatter_add": indexing.scatter_add,
    "pool_scatter": indexing.pool_scatter,
    "restride": indexing.restride,
    "searchsorted": indexing.searchsorted,
    "check_classes": indexing.check_classes,
    "check_range": indexing.check_range,
    # Random numbers
    "uniform": random.uniform,
    "normal": random.normal,
    "random_integers": random.integers,
    "permutation": random.permutation,
    "dropout": random.dropout,
    "bernoulli": random.bernoulli,
    "binomial": random.binomial,
    "multinomial": random.multinomial,
    "poisson": random.poisson,
    "standard_gamma": random.gamma,
    # CuPy's libraries
    "sum": library.total,
    "sum_to": library.sum_to,
    "running_argmax": library.running_argmax,
    "argtopk": library.argtopk,
    "cholesky": library.raising(cupy.linalg.cholesky),
    "inverse": library.raising(cupy.linalg.inv),
    "solve": library.solve,
    "erfinv": partial(library.special, "erfinv"),
    "lgamma": partial(library.special, "gammaln"),
    "gammaincc": partial(library.special, "gammaincc"),
    "polygamma": library.polygamma,
    "bessel": library.bessel,
    "gamma_log_moment": library.gamma_log_moment,
}

# CuPy cannot run the NumPy kernels of these.
THROUGH_HOST = frozenset(
    """bessel gamma_log_moment orthogonal pseudo_inverse repeat_indices scatter_extreme
    truncated_normal""".split()  # noqa: SIM905
)


class Cuda(Backend):
    kind, array, module = "gpu", cupy.ndarray, cupy
    upload = copy = staticmethod(memory.upload)
    download, write = staticmethod(memory.download), staticmethod(memory.write)
    constant = staticmethod(memory.constant)

    def __init__(self) -> None:
        super().__init__()
        self.drivers.add(DRIVERS)
        self.drivers.add({"logcumsumexp": library.logcumsumexp}, ["float32", "float64"])
        self.in_place.add({name: partial(optimizers.step, name) for name in optimizers.STEPS})
        self.in_place.add({"set_slice": memory.write_slice})
        memory.set_allocator()

    def zeros(self, shape: Sequence[int], dtype: np.dtype) -> Array:
        return library.full(shape=tuple(shape), value=0, dtype=dtype)

    def count(self) -> int:
        return cupy.cuda.runtime.getDeviceCount()

    def index_of(self, array: Array) -> int:
        return array.device.id

    def selected(self, index: int) -> Any:
        return cupy.cuda.Device(index)

    def synchronize(self) -> None:
        cupy.cuda.Device().synchronize()
        streams.release()
        faults.check()

    def runs_numpy_kernel(self, name: str) -> bool:
        return name not in THROUGH_HOST
