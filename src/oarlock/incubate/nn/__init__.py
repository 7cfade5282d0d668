"""Paddle's fused kernels."""

from oarlock.incubate.nn import functional
