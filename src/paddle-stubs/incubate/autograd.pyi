# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.incubate.autograd import Hessian as Hessian
from oarlock.incubate.autograd import Jacobian as Jacobian
from oarlock.incubate.autograd import disable_prim as disable_prim
from oarlock.incubate.autograd import enable_prim as enable_prim
from oarlock.incubate.autograd import forward_grad as forward_grad
from oarlock.incubate.autograd import grad as grad
from oarlock.incubate.autograd import jvp as jvp
from oarlock.incubate.autograd import vjp as vjp
functional: Any
primapi: Any
