"""Elementwise functions beyond arithmetic."""

import numpy as np

from oarlock._ops.arithmetic import exp
from oarlock._ops.pointwise import unary

log1p = unary("log1p", np.log1p, lambda g, x: g / (x + 1))
expm1 = unary("expm1", np.expm1, lambda g, x: g * exp(x))
