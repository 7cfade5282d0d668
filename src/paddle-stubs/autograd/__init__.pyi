# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.autograd import Function as Function
from oarlock.autograd.py_layer import PyLayer as PyLayer
from oarlock.autograd.py_layer import PyLayerContext as PyLayerContext
from oarlock.autograd.gradients import backward as backward
from oarlock.autograd.grad_mode import enable_grad as enable_grad
from oarlock.autograd.gradients import grad as grad
from oarlock.autograd.jacobians import hessian as hessian
from oarlock.autograd.grad_mode import is_grad_enabled as is_grad_enabled
from oarlock.autograd.jacobians import jacobian as jacobian
from oarlock.autograd.grad_mode import no_grad as no_grad
from oarlock.autograd.saved_tensors import saved_tensors_hooks as saved_tensors_hooks
from oarlock.autograd.grad_mode import set_grad_enabled as set_grad_enabled
autograd: Any
backward_mode: Any
from . import ir_backward as ir_backward
py_layer: Any
