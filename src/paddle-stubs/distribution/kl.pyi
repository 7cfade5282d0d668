# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock._core.tensor import Tensor as Tensor
from oarlock._errors import Unsupported as Unsupported
from oarlock.distribution.kl import annotations as annotations
from oarlock.distribution.kl import kl_divergence as kl_divergence
from oarlock.distribution.kl import no_formula as no_formula
from oarlock.distribution.kl import register_kl as register_kl
