"""Paddle's fused kernels."""

from . import functional
