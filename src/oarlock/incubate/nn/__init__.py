"""Paddle's fused kernels."""

from oarlock.incubate.nn.layer import *

from . import functional, layer

__all__ = layer.__all__
