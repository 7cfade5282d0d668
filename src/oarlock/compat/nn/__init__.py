"""Layers with PyTorch's arguments and layouts."""

from oarlock.compat.nn import functional
from oarlock.compat.nn.attention import *
from oarlock.compat.nn.layers import *
