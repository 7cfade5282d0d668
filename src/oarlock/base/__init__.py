"""Paddle's legacy and internal names, as thin adapters."""

from oarlock._backends.places import CPUPlace
from oarlock._core.storage import DenseTensor as Tensor
from oarlock._graph.program import disable_static as enable_dygraph
from oarlock._graph.program import enable_static as disable_dygraph
from oarlock.base import core, data_feeder, dygraph, framework
from oarlock.base.framework import in_dygraph_mode

__all__ = ["CPUPlace", "Tensor", "core", "dygraph", "framework", "in_dygraph_mode"]
