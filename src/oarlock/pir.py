"""Paddle's names for the parts of a static Program."""

from oarlock._graph.program import Program
from oarlock._graph.values import Value

__all__ = ["Program", "Value"]
