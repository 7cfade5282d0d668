"""The initializers under the names and arguments of Paddle 1, which programs still use.

Shared arguments:
    seed: Any but 0 gives the same numbers at each call.
    loc: The centre of the normal distribution.
    scale: Its standard deviation.
    uniform: Whether the distribution is uniform, or normal.
"""

from __future__ import annotations

from oarlock._errors import Unsupported
from oarlock._typing import NumberLike
from oarlock.nn.initializer import fixed, sampled

__all__ = [
    "ConstantInitializer", "MSRAInitializer", "NormalInitializer", "NumpyArrayInitializer",
    "TruncatedNormalInitializer", "UniformInitializer", "XavierInitializer",
]  # fmt: skip

NumpyArrayInitializer = fixed.Assign


class ConstantInitializer(fixed.Constant):
    """`Constant`. `force_cpu` only tunes speed, and has no effect."""

    def __init__(self, value: NumberLike = 0.0, force_cpu: bool = False) -> None:
        super().__init__(value)


class UniformInitializer(sampled.Uniform):
    """`Uniform`, with a seed.

    Args:
        diag_num: Not supported: any value but 0 raises.
        diag_step, diag_val: Counts only with a `diag_num`.
    """

    def __init__(
        self,
        low: float = -1.0,
        high: float = 1.0,
        seed: int = 0,
        diag_num: int = 0,
        diag_step: int = 0,
        diag_val: float = 1.0,
    ) -> None:
        if diag_num:
            raise Unsupported(f"UniformInitializer: diag_num must be 0, got {diag_num}")
        super().__init__(low, high)
        self._seed = seed


class NormalInitializer(sampled.Normal):
    """`Normal`, with a seed."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0) -> None:
        super().__init__(loc, scale)
        self._seed = seed


class TruncatedNormalInitializer(sampled.TruncatedNormal):
    """`TruncatedNormal`, with a seed."""

    def __init__(
        self, loc: float = 0.0, scale: float = 1.0, seed: int = 0, a: float = -2.0, b: float = 2.0
    ) -> None:
        super().__init__(loc, scale, a, b)
        self._seed = seed


class XavierInitializer(sampled.XavierUniform):
    """`XavierUniform` or `XavierNormal`, with a seed."""

    def __init__(
        self,
        uniform: bool = True,
        fan_in: NumberLike | None = None,
        fan_out: NumberLike | None = None,
        seed: int = 0,
        gain: float = 1.0,
    ) -> None:
        super().__init__(fan_in, fan_out, gain)
        self._uniform, self._seed = uniform, seed


class MSRAInitializer(sampled.KaimingUniform):
    """`KaimingUniform` or `KaimingNormal`, with a seed."""

    def __init__(
        self,
        uniform: bool = True,
        fan_in: NumberLike | None = None,
        seed: int = 0,
        negative_slope: float = 0,
        nonlinearity: str = "relu",
        mode: str = "fan_in",
    ) -> None:
        super().__init__(fan_in, negative_slope, nonlinearity, mode)
        self._uniform, self._seed = uniform, seed
