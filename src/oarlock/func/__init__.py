"""Transforms of functions, with the conventions of `torch.func`. Paddle has no such module.

They take and give nests of tensors, and compose with each other in any order, with `backward` and
`paddle.grad`, and with `to_static`.

Shared arguments:
    func: The function to transform. It takes and returns tensors, or nests of them in tuples, lists
        and dicts.
    argnums: The position of the argument to differentiate by, or a tuple of positions.
    has_aux: Whether `func` returns a pair, whose second part is not differentiated and is handed
        back after the other results.
    primals: The positional arguments of `func`, as a tuple.
    randomness: What a random draw in `func` gives: the "same" numbers for all samples, "different"
        ones, or an "error".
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
