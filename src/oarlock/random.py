"""PyTorch's home of the seed."""

from oarlock.tensor.random import initial_seed

__all__ = ["initial_seed"]
