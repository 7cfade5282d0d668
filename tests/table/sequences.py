"""Attention and recurrent networks."""

import numpy as np

from oarlock import _ops as ops
from oarlock._fused import attention, recurrent
from table import Case

LENGTHS = np.array([3, 1])


def scan(name, gates, states, lengths=None, biases=True, **attrs):
    """The time is the size that a Program does not know."""

    def call(*tensors):
        absent = [None] * ((0 if biases else 2) + (lengths is None))
        return getattr(recurrent, name)(*tensors, *absent, **attrs)[: 1 + states]

    inputs = [("n", 2, 3), *[(2, 2)] * states, (2 * gates, 3), (2 * gates, 2)]
    inputs += [(2 * gates,)] * (2 * biases) + ([] if lengths is None else [lengths])
    return Case(name, inputs, kwargs=attrs, call=call)


def dropped_attention(q, k, v):
    key = ops.constant([1, 2], np.dtype("int64"))
    return attention.attention(q, k, v, None, key, scale=0.5, causal=False, p=0.3, training=True)


def reference_attention(q, k, v):
    weights = np.exp(np.einsum("bqhd,bkhd->bhqk", q, k) / q.shape[-1] ** 0.5)
    return np.einsum("bhqk,bkhd->bqhd", weights / weights.sum(-1, keepdims=True), v)


SDPA = "nn.functional.scaled_dot_product_attention"
QKV = [("n", 3, 2, 2), ("n", 4, 2, 2), ("n", 4, 2, 3)]

CASES = [
    scan("lstm", 4, 2, reverse=False),
    scan("lstm", 4, 2, LENGTHS, reverse=True),
    scan("gru", 3, 1, LENGTHS, reverse=False),
    scan("gru", 3, 1, biases=False, reverse=True),
    scan("simple_rnn", 1, 1, reverse=False, activation="tanh"),
    scan("simple_rnn", 1, 1, LENGTHS, reverse=True, activation="relu"),
    Case(SDPA, QKV, reference_attention),
    Case(SDPA, [*QKV, ("n", 1, 3, 4)], label="masked"),
    Case(SDPA, [(2, "n", 4, 2), (2, "n", 2, 2), (2, "n", 2, 2)], kwargs={"is_causal": True}),
    Case("attention", [("n", 2, 3, 2)] * 3, call=dropped_attention),
]
