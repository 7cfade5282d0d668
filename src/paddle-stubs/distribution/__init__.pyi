# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distribution.transform import AbsTransform as AbsTransform
from oarlock.distribution.transform import AffineTransform as AffineTransform
from oarlock.distribution.discrete import Bernoulli as Bernoulli
from oarlock.distribution.continuous import Beta as Beta
from oarlock.distribution.discrete import Binomial as Binomial
from oarlock.distribution.discrete import Categorical as Categorical
from oarlock.distribution.location_scale import Cauchy as Cauchy
from oarlock.distribution.transform import ChainTransform as ChainTransform
from oarlock.distribution.continuous import Chi2 as Chi2
from oarlock.distribution.continuous import ContinuousBernoulli as ContinuousBernoulli
from oarlock.distribution.continuous import Dirichlet as Dirichlet
from oarlock.distribution.distribution import Distribution as Distribution
from oarlock.distribution.transform import ExpTransform as ExpTransform
from oarlock.distribution.continuous import Exponential as Exponential
from oarlock.distribution.distribution import ExponentialFamily as ExponentialFamily
from oarlock.distribution.continuous import Gamma as Gamma
from oarlock.distribution.discrete import Geometric as Geometric
from oarlock.distribution.location_scale import Gumbel as Gumbel
from oarlock.distribution.composed import Independent as Independent
from oarlock.distribution.transform import IndependentTransform as IndependentTransform
from oarlock.distribution.multivariate import LKJCholesky as LKJCholesky
from oarlock.distribution.location_scale import Laplace as Laplace
from oarlock.distribution.location_scale import LogNormal as LogNormal
from oarlock.distribution.discrete import Multinomial as Multinomial
from oarlock.distribution.multivariate import MultivariateNormal as MultivariateNormal
from oarlock.distribution.location_scale import Normal as Normal
from oarlock.distribution.discrete import Poisson as Poisson
from oarlock.distribution.transform import PowerTransform as PowerTransform
from oarlock.distribution.transform import ReshapeTransform as ReshapeTransform
from oarlock.distribution.transform import SigmoidTransform as SigmoidTransform
from oarlock.distribution.transform import SoftmaxTransform as SoftmaxTransform
from oarlock.distribution.transform import StackTransform as StackTransform
from oarlock.distribution.transform import StickBreakingTransform as StickBreakingTransform
from oarlock.distribution.location_scale import StudentT as StudentT
from oarlock.distribution.transform import TanhTransform as TanhTransform
from oarlock.distribution.transform import Transform as Transform
from oarlock.distribution.composed import TransformedDistribution as TransformedDistribution
from oarlock.distribution.location_scale import Uniform as Uniform
from oarlock.distribution.kl import kl_divergence as kl_divergence
from oarlock.distribution.kl import register_kl as register_kl
bernoulli: Any
beta: Any
binomial: Any
categorical: Any
cauchy: Any
from . import chi2 as chi2
continuous_bernoulli: Any
dirichlet: Any
exponential: Any
exponential_family: Any
gamma: Any
geometric: Any
gumbel: Any
independent: Any
from . import kl as kl
laplace: Any
from . import lkj_cholesky as lkj_cholesky
lognormal: Any
multinomial: Any
multivariate_normal: Any
normal: Any
poisson: Any
student_t: Any
from . import transform as transform
transformed_distribution: Any
uniform: Any
