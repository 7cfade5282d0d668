"""Control flow and layers for static Programs."""

from oarlock.static.nn.control_flow import cond

__all__ = ["cond"]
