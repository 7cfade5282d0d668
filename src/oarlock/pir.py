"""Paddle's names for the parts of a static Program."""

from oarlock._graph.program import Program
from oarlock._graph.values import Value

Block = Program  # a Program is its own global block

__all__ = ["Block", "Program", "Value"]
