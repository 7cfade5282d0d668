"""A few functions under the names that PyTorch gives them."""

from oarlock.tensor.reductions import logsumexp
from oarlock.tensor.transcendental import expm1, softmax

__all__ = ["expm1", "logsumexp", "softmax"]
