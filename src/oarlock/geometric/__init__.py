"""Learning on graphs: messages along edges, reductions over segments, and sampled subgraphs."""

from oarlock._core.docstrings import explain as _explain
from oarlock.geometric import message_passing, reindex, sampling
from oarlock.geometric.message_passing import *
from oarlock.geometric.reindex import *
from oarlock.geometric.sampling import *

__all__ = [*message_passing.__all__, *reindex.__all__, *sampling.__all__]
_explain(globals())
