# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.geometric.reindex import reindex_graph as reindex_graph
from oarlock.geometric.reindex import reindex_heter_graph as reindex_heter_graph
from oarlock.geometric.sampling import sample_neighbors as sample_neighbors
from oarlock.geometric.message_passing import segment_max as segment_max
from oarlock.geometric.message_passing import segment_mean as segment_mean
from oarlock.geometric.message_passing import segment_min as segment_min
from oarlock.geometric.message_passing import segment_sum as segment_sum
from oarlock.geometric.message_passing import send_u_recv as send_u_recv
from oarlock.geometric.message_passing import send_ue_recv as send_ue_recv
from oarlock.geometric.message_passing import send_uv as send_uv
from oarlock.geometric.sampling import weighted_sample_neighbors as weighted_sample_neighbors
math: Any
message_passing: Any
sampling: Any
