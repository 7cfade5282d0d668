"""How each op runs on a GPU. One that is not named here runs its NumPy kernel or its composite."""

from functools import partial

import cupy

from oarlock._kernels.arrays import Kernel
from oarlock._kernels.cuda import (
    elementwise,
    indexing,
    library,
    linear,
    memory,
    norms,
    optimizers,
    random,
    rows,
)

_STEPS = ("adam", "momentum", "sgd")

DRIVERS: dict[str, Kernel] = {
    **{name: elementwise.loop(name) for name in elementwise.LOOPS if name != "copy"},
    "bundle": elementwise.bundle,
    # Arrays from nothing
    "full": library.full,
    "arange": library.arange,
    "size": library.size,
    "from_array": library.from_array,
    "literal": lambda *, value: memory.constant(value),
    # Products and windows
    "matmul": linear.matmul,
    "conv": linear.conv,
    "conv_input_grad": linear.conv_input_grad,
    "conv_weight_grad": linear.conv_weight_grad,
    "max_pool": linear.max_pool,
    # Rows, norms and steps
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
    **{name: partial(optimizers.on_copies, name) for name in _STEPS},
    # Indices
    "gather": indexing.gather,
    "take": indexing.take,
    "scatter": indexing.scatter,
    "scatter_add": indexing.scatter_add,
    "pool_scatter": indexing.pool_scatter,
    "restride": indexing.restride,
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
    "logcumsumexp": library.logcumsumexp,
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

# The drivers of `Op.in_place`. One that returns 0 leaves the write to the pure op.
IN_PLACE: dict[str, Kernel] = {
    **{name: partial(optimizers.in_place, name) for name in _STEPS},
    "scatter": lambda *arrays: 0,
}

# Where no driver serves them, these copy their operands to the host and their results back.
THROUGH_HOST = frozenset(
    {
        "all_reduce",
        "bessel",
        "gamma_log_moment",
        "host_call",
        "host_gradient",
        "orthogonal",
        "pseudo_inverse",
        "repeat_indices",
        "scatter_extreme",
        "truncated_normal",
    }
)

# These run as they are on any device. Keys and such numbers stay on the host, to become arguments.
UNROUTED = frozenset({"draw_key", "host_number", "key_of_round", "transfer"})

# These take operands on any device, keys among them, and hand them on as they are.
CARRIERS = frozenset({"branch", "custom_gradient", "loop", "require", "taped"})
