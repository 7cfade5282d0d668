"""Derivatives of any order."""

from oarlock._core.docstrings import explain as _explain
from oarlock.autograd.grad_mode import enable_grad, is_grad_enabled, no_grad, set_grad_enabled
from oarlock.autograd.gradients import backward, grad
from oarlock.autograd.jacobians import hessian, jacobian
from oarlock.autograd.py_layer import PyLayer, PyLayerContext
from oarlock.autograd.saved_tensors import saved_tensors_hooks

Function = PyLayer

__all__ = [
    "Function",
    "PyLayer",
    "PyLayerContext",
    "backward",
    "enable_grad",
    "grad",
    "hessian",
    "is_grad_enabled",
    "jacobian",
    "no_grad",
    "saved_tensors_hooks",
    "set_grad_enabled",
]

_explain(globals())
