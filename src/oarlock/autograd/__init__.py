"""Derivatives of any order."""

from oarlock.autograd.grad_mode import enable_grad, is_grad_enabled, no_grad, set_grad_enabled
from oarlock.autograd.gradients import backward, grad
from oarlock.autograd.py_layer import PyLayer, PyLayerContext

__all__ = [
    "PyLayer",
    "PyLayerContext",
    "backward",
    "enable_grad",
    "grad",
    "is_grad_enabled",
    "no_grad",
    "set_grad_enabled",
]
