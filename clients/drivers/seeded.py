"""Weights from a NumPy seed and the final JSON line, for the drivers in this folder."""

import json
import os
import zlib

import numpy as np

PERTURB = float(os.environ.get("PERTURB", 0))


def seed_weights(layer, gain=1.0):
    """Set every trainable parameter from its state_dict name and shape alone."""
    for name, p in layer.named_parameters():
        if p.stop_gradient:
            continue
        shape = tuple(p.shape)
        rng = np.random.RandomState(zlib.crc32(name.encode()))
        value = rng.standard_normal(shape)
        if len(shape) >= 2:
            value *= gain / np.sqrt(shape[0] if len(shape) == 2 else np.prod(shape[1:]))
        else:  # a 1-D "weight" is the scale of a normalisation layer
            value = 0.1 * value + name.endswith("weight")
        p.set_value(np.asarray(value * (1 + PERTURB * rng.standard_normal(shape)), p.numpy().dtype))
    return layer


def sample(tensor, count=6):
    flat = tensor.numpy().ravel()
    return flat[np.linspace(0, flat.size - 1, count).astype(int)]


def grad_norm(layer):
    return np.sqrt(
        sum(
            np.square(p.grad.numpy(), dtype="float64").sum()
            for p in layer.parameters()
            if p.grad is not None
        )
    )


def report(**results):
    print(json.dumps(results, default=lambda value: value.tolist()))
