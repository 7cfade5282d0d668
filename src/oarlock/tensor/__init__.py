"""The public functions on tensors, by topic. Importing a file also binds its Tensor methods.

Most also take PyTorch's keywords, such as `input`, `dim` and `out`. Those that make a new tensor
from sizes take `device`, `requires_grad` and `pin_memory`.

Shared arguments:
    keepdim: Whether each reduced axis stays, with size 1.
    out: A tensor that receives the result, and is returned.
"""

from oarlock._core.callable_modules import make_callable as _make_callable
from oarlock.tensor import (
    _methods,
    _moving,
    buffers,
    covariance,
    gradient,
    indexing,
    layout,
    sparsity,
)
from oarlock.tensor.array import *
from oarlock.tensor.attribute import *
from oarlock.tensor.complex_numbers import *
from oarlock.tensor.construction import *
from oarlock.tensor.contraction import *
from oarlock.tensor.conversion import *
from oarlock.tensor.creation import *
from oarlock.tensor.decompositions import *
from oarlock.tensor.gathers import *
from oarlock.tensor.grids import *
from oarlock.tensor.histograms import *
from oarlock.tensor.interchange import *
from oarlock.tensor.joining import *
from oarlock.tensor.logic import *
from oarlock.tensor.manipulation import *
from oarlock.tensor.math import *
from oarlock.tensor.members import *
from oarlock.tensor.norms import *
from oarlock.tensor.printing import *
from oarlock.tensor.products import *
from oarlock.tensor.random import *
from oarlock.tensor.reductions import *
from oarlock.tensor.repetition import *
from oarlock.tensor.scans import *
from oarlock.tensor.scatters import *
from oarlock.tensor.search import *
from oarlock.tensor.slicing import *
from oarlock.tensor.solvers import *
from oarlock.tensor.special_functions import *
from oarlock.tensor.stat import *
from oarlock.tensor.transcendental import *
from oarlock.tensor.views import *

globals().update(_methods.TWINS)
_make_callable(__name__, as_tensor)
