# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.func._layers import functional_call as functional_call
from oarlock.func._reverse import grad as grad
from oarlock.func._reverse import grad_and_value as grad_and_value
from oarlock.func._reverse import hessian as hessian
from oarlock.func._forward import jacfwd as jacfwd
from oarlock.func._reverse import jacrev as jacrev
from oarlock.func._forward import jet as jet
from oarlock.func._forward import jvp as jvp
from oarlock.func._forward import laplacian as laplacian
from oarlock.func._reverse import vjp as vjp
from oarlock.func._mapping import vmap as vmap
