"""Probability distributions, with differentiable densities, samples and divergences.

A parameter is a tensor, an array, a number or a list. Parameters broadcast to the `batch_shape`.

Shared arguments:
    shape: The axes of the draws, which go in front of `batch_shape` and `event_shape`.
    batch_shape: The axes along which independent distributions lie.
    event_shape: The shape of one value.
    loc: Where it is centred.
    scale: How far it is stretched, above 0.
    reinterpreted_batch_rank: How many of the last batch axes become part of one event.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.distribution.composed import *
from oarlock.distribution.continuous import *
from oarlock.distribution.discrete import *
from oarlock.distribution.distribution import Distribution as Distribution
from oarlock.distribution.distribution import ExponentialFamily as ExponentialFamily
from oarlock.distribution.kl import kl_divergence as kl_divergence
from oarlock.distribution.kl import register_kl as register_kl
from oarlock.distribution.location_scale import *
from oarlock.distribution.multivariate import *
from oarlock.distribution.transform import *

from . import constraint, transform, variable

__all__ = _exported(globals())
_explain(globals())
