"""Transforms of functions, with the conventions of `torch.func`. Paddle has no such module.

They take and give nests of tensors, and compose with each other in any order, with `backward` and
`paddle.grad`, and with `to_static`.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.func._forward import jacfwd, jet, jvp, laplacian
from oarlock.func._layers import functional_call
from oarlock.func._mapping import vmap
from oarlock.func._reverse import grad, grad_and_value, hessian, jacrev, vjp

__all__ = [
    "functional_call",
    "grad",
    "grad_and_value",
    "hessian",
    "jacfwd",
    "jacrev",
    "jet",
    "jvp",
    "laplacian",
    "vjp",
    "vmap",
]

_explain(globals())
