"""Probability distributions, with differentiable densities, samples and divergences."""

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
