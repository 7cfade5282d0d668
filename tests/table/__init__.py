"""One record for each public function. `tests/test_table.py` runs every check on every record.

Each file in this folder lists its records in `CASES`.
"""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

import paddle


@dataclass
class Case:
    """`name` is the path under `paddle`, such as "nn.functional.relu".

    An input is a shape, a pair of a shape and a domain, or a NumPy array that is used as it is and
    gets no gradient. A size of "n" is 3, is unknown in a Program, and is 0 in the empty check.
    """

    name: str
    inputs: list
    reference: Callable | None = None  # the same on NumPy arrays; without one, Paddle's record
    kwargs: dict = field(default_factory=dict)
    call: Callable | None = None  # call(*tensors), where that is not function(*tensors, **kwargs)
    order: int = 3  # derivatives to check; 0 for a function that has none
    zero_dim: bool = False  # also takes inputs that are all 0-D
    empty: bool = True  # also takes n = 0
    static: bool = True  # can be added to a Program
    label: str = ""  # tells apart records of one function

    @property
    def id(self):
        options = ",".join(f"{key}={value}" for key, value in self.kwargs.items())
        return "-".join(filter(None, [self.name, self.label, options.replace(" ", "")]))

    def function(self):
        found = paddle
        for part in self.name.split("."):
            found = getattr(found, part)
        return found

    def run(self, *tensors):
        """The results, always as a list."""
        out = self.call(*tensors) if self.call else self.function()(*tensors, **self.kwargs)
        return list(out) if isinstance(out, list | tuple) else [out]

    def arrays(self, n=3, zero_dim=False, seed=0):
        rng = np.random.default_rng(seed)
        return [_draw(rng, spec, n, zero_dim) for spec in self.inputs]

    def static_shapes(self):
        return [[None if size == "n" else size for size in _shape(spec)] for spec in self.inputs]

    def differentiable(self):
        return [i for i, spec in enumerate(self.inputs) if not isinstance(spec, np.ndarray)]


# Each takes uniform numbers in [0, 1) and random signs. The default keeps clear of kinks at zero.
DOMAINS = {
    "any": lambda u, sign: sign * (0.2 + 1.1 * u),
    "positive": lambda u, sign: 0.5 + 1.5 * u,
    "above_one": lambda u, sign: 1.2 + 1.5 * u,
    "unit": lambda u, sign: sign * (0.1 + 0.6 * u),
    "probability": lambda u, sign: 0.2 + 0.6 * u,
    "regular": lambda u, sign: 0.5 * sign * u + 2 * np.eye(*u.shape[-2:]),
}


def _has_domain(spec):
    return len(spec) == 2 and isinstance(spec[0], tuple)


def _shape(spec):
    if isinstance(spec, np.ndarray):
        return spec.shape
    return spec[0] if _has_domain(spec) else spec


def _draw(rng, spec, n, zero_dim):
    if isinstance(spec, np.ndarray):
        return spec
    shape = () if zero_dim else [n if size == "n" else size for size in _shape(spec)]
    domain = DOMAINS[spec[1] if _has_domain(spec) else "any"]
    return np.asarray(domain(rng.random(shape), rng.choice([-1.0, 1.0], shape)))


def all_cases():
    modules = [importlib.import_module(f"table.{m.name}") for m in pkgutil.iter_modules(__path__)]
    return [case for module in modules for case in getattr(module, "CASES", ())]
