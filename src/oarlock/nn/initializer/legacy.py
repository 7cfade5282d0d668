"""The initializers under the names and arguments of Paddle 1, which programs still use."""

from typing import Any

from oarlock._errors import Unsupported
from oarlock.nn.initializer import fixed, sampled

__all__ = [
    "ConstantInitializer", "MSRAInitializer", "NormalInitializer", "NumpyArrayInitializer",
    "TruncatedNormalInitializer", "UniformInitializer", "XavierInitializer",
]  # fmt: skip

NumpyArrayInitializer = fixed.Assign


class ConstantInitializer(fixed.Constant):
    """`Constant`. `force_cpu` only tunes speed, and has no effect."""

    def __init__(self, value: float = 0.0, force_cpu: bool = False) -> None:
        super().__init__(value)


class UniformInitializer(sampled.Uniform):
    """`Uniform`. A `seed` other than 0 gives the same numbers at each call."""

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
        fan_in: Any = None,
        fan_out: Any = None,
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
        fan_in: Any = None,
        seed: int = 0,
        negative_slope: float = 0,
        nonlinearity: str = "relu",
        mode: str = "fan_in",
    ) -> None:
        super().__init__(fan_in, negative_slope, nonlinearity, mode)
        self._uniform, self._seed = uniform, seed
