"""Paddle 2's raw kernels: tensors, then each attribute's name and value. See Note [Raw kernels]."""

from typing import Any

from oarlock.base import kernels as _kernels


def __getattr__(name: str) -> Any:
    return globals().setdefault(name, _kernels.old(name))
