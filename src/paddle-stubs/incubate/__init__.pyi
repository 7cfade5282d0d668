# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.incubate.optimizer.lookahead import LookAhead as LookAhead
from oarlock.optimizer.averages import ModelAverage as ModelAverage
from oarlock.incubate.graphs import graph_khop_sampler as graph_khop_sampler
from oarlock.incubate.graphs import graph_reindex as graph_reindex
from oarlock.incubate.graphs import graph_sample_neighbors as graph_sample_neighbors
from oarlock.incubate.graphs import graph_send_recv as graph_send_recv
from oarlock.incubate.operators import identity_loss as identity_loss
from oarlock.geometric.message_passing import segment_max as segment_max
from oarlock.geometric.message_passing import segment_mean as segment_mean
from oarlock.geometric.message_passing import segment_min as segment_min
from oarlock.geometric.message_passing import segment_sum as segment_sum
from oarlock.incubate.operators import softmax_mask_fuse as softmax_mask_fuse
from oarlock.incubate.operators import softmax_mask_fuse_upper_triangle as softmax_mask_fuse_upper_triangle
asp: Any
from . import autograd as autograd
from . import autotune as autotune
cc: Any
checkpoint: Any
distributed: Any
framework: Any
jit: Any
layers: Any
multiprocessing: Any
from . import nn as nn
operators: Any
from . import optimizer as optimizer
passes: Any
tensor: Any
xpu: Any
