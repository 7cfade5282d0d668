"""Paddle's legacy and internal names, as thin adapters."""

from oarlock._backends.places import CPUPlace
from oarlock._core.storage import DenseTensor as Tensor
from oarlock._graph.program import disable_static as enable_dygraph
from oarlock._graph.program import enable_static as disable_dygraph
from oarlock.base import core, data_feeder, dygraph, framework
from oarlock.base.data_feeder import DataFeeder as DataFeeder
from oarlock.base.data_feeder import create_lod_tensor as create_lod_tensor
from oarlock.base.framework import in_dygraph_mode

DenseTensor, enable_imperative, disable_imperative = Tensor, enable_dygraph, disable_dygraph

__all__ = ["CPUPlace", "Tensor", "core", "dygraph", "framework", "in_dygraph_mode"]
